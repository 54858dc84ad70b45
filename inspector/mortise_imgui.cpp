/* The whole inspector. Compile this one file, as C++11 or later, with the include path and the configuration
 * of your own Dear ImGui. Its interface is <mortise/inspector.h>.
 *
 * Each folder uses only those before it. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "base/text.cpp"

#include "model/changes.cpp"
#include "model/listing.cpp"
#include "model/names.cpp"
#include "model/place.cpp"
#include "model/search.cpp"
#include "model/target.cpp"

#include "history/command.cpp"
#include "history/recording.cpp"
#include "history/timeline.cpp"
#include "history/undo.cpp"

#include "panels/changes_table.cpp"
#include "panels/editor.cpp"
#include "panels/entity.cpp"
#include "panels/frame.cpp"
#include "panels/globals.cpp"
#include "panels/leaves.cpp"
#include "panels/memory.cpp"
#include "panels/numbers.cpp"
#include "panels/outliner.cpp"
#include "panels/references.cpp"
#include "panels/toolbar.cpp"
#include "panels/widgets.cpp"
#include "panels/window.cpp"
// NOLINTEND(bugprone-suspicious-include)
