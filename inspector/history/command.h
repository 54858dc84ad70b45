/* What the user asks for. Panels only read the world and leave a command, which runs once all are drawn. So
 * no pointer that a panel holds is spoilt by an edit or its hooks. */
#ifndef MORTISE_INSPECTOR_COMMAND_H
#define MORTISE_INSPECTOR_COMMAND_H

#include "timeline.h"

namespace mrti_inspector
{

enum class Verb {
    none,
    // These change one value, and can be undone in place.
    set,
    reset,
    add,
    remove,
    insert_element, ///< Before the position `number`.
    erase_element,
    // The rest are undone by going back in time.
    create, ///< An entity of the prefab `text`, or an empty one. It becomes a child of `other`.
    clone,
    destroy,
    reparent,      ///< Under `other`.
    insert_before, ///< Before the sibling `other`.
    pin,
    link,
    unlink,
    insert_key,
    erase_key,
    drop_events, ///< The oldest `number`.
};

struct Command {
    Verb verb = Verb::none;
    Target target = {MRT_NO_ID, MRT_NULL, MRT_NULL};
    Line path;
    /// How much of the path names all that a `set` may change. It is less than all for a count or a tag.
    size_t scope = 0;
    bool transient = false; ///< The path leads through a transient field.
    Text text;
    size_t number = 0;
    int hierarchy = -1;
    bool keeps_local = false; ///< A move keeps the local transform rather than the world's.
};

/// Carries out a command as an edit, and clears its verb. A `set` joins the last edit if that is still open
/// and is to the same place. Returns what it created, or MRT_NULL.
MrtEntity run_command(Timeline &timeline, MrtWorld *w, Command &command);

} // namespace mrti_inspector

#endif
