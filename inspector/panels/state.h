/* All that the inspector keeps between frames, and the panels that draw it.
 *
 * Nothing here points into a world or its schema, which may be replaced or unloaded between two calls. */
#ifndef MORTISE_INSPECTOR_STATE_H
#define MORTISE_INSPECTOR_STATE_H

#include "../history/command.h"
#include "../model/changes.h"
#include "../model/listing.h"

#include <mortise/inspector.h>

namespace mrti_inspector
{

enum class Tab { none, entities, singletons, pools, events, memory };

/// A row of the Memory tab: a type by its id, or a query by its number.
struct UsageRow {
    bool is_query;
    int number;
    MrtUsage usage;
};

/// What is asked of the timeline. Like a command, it waits until all is drawn.
enum class Travel { none, undo, redo, go_to, pause, record, stop_recording, forget, set_budget };

} // namespace mrti_inspector

struct MrtInspector {
    mrti_inspector::Line title;
    // These tell when the world is another one. They are only compared.
    const MrtWorld *last_world = nullptr;
    const MrtType *last_types = nullptr;

    mrti_inspector::Timeline timeline;
    mrti_inspector::Command command;
    mrti_inspector::Travel travel = mrti_inspector::Travel::none;
    uint64_t travel_argument = 0;

    // Text is set only when the user leaves its box.
    mrti_inspector::Command typed;
    bool still_typing = false;
    mrti_inspector::Text text_box;
    MrtDEuler held_angles = {0, 0, 0}; ///< Those of the rotation that is being dragged.
    ImGuiID held_rotation = 0;

    mrti_inspector::Tab wanted_tab = mrti_inspector::Tab::none;
    mrti_inspector::Listing outliner, picker;
    MrtEntity selected = MRT_NULL;
    mrti_inspector::Array<MrtEntity> visited; ///< What Back returns to.
    bool reveals = false, scrolls = false;    ///< The outliner has yet to open the way to it, and to scroll.
    char type_filter[64] = "";

    MrtId pool = MRT_NO_ID, queue = MRT_NO_ID;
    MrtKey key = MRT_NULL;
    uint32_t event = 0;

    mrti_inspector::Array<mrti_inspector::UsageRow> usage;
    size_t next_measured = 0;

    mrti_inspector::Changes changes;
    bool shows_changes = true, only_selected_changes = false;
    uint64_t changes_moment = 0; ///< What `changes` was found for, or zero.
    MrtEntity changes_entity = MRT_NULL;
};

namespace mrti_inspector
{

/// What a panel is given.
struct Frame {
    MrtInspector &state;
    MrtWorld *world;
    const MrtWorld *previous; ///< The moment before this one, while the game is paused. Otherwise NULL.
    Names names;

    /// Leaves a command to be run. The caller fills in what else its verb needs.
    Command &ask(Verb verb, Target target) const;
    Command &ask(Verb verb, MrtEntity e, MrtEntity other = MRT_NULL) const;
    void ask(Travel travel, uint64_t argument = 0) const;

    /// These go to the tab that shows something.
    void follow(MrtEntity e) const;
    void follow(Target target) const;
    void search_for(const char *text) const;
};

/// Selects an entity, and remembers the last one for Back.
void select_entity(MrtInspector &state, MrtEntity e);

void draw_toolbar(const Frame &f);
void draw_outliner(const Frame &f);
void draw_entity(const Frame &f);
void draw_singletons(const Frame &f);
void draw_pools(const Frame &f);
void draw_events(const Frame &f);
void draw_memory(const Frame &f);
void draw_changes(const Frame &f);

} // namespace mrti_inspector

#endif
