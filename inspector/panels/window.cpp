/* The public calls, the window's layout, and carrying out what its panels ask for. */
#include "widgets.h"

#include <new>

namespace mrti_inspector
{

/* ---- The world ---- */

// After a hot reload the old schema is gone, so nothing here may read the old world or a copy of it.
static void attach(MrtInspector &state, const MrtWorld *w)
{
    if (w == state.last_world && mrt_world_type(w, 0) == state.last_types &&
        state.timeline.recording.suits(w))
        return;
    bool first = !state.last_world;
    state.last_world = w;
    state.last_types = mrt_world_type(w, 0);
    state.timeline.forget();
    state.typed.verb = Verb::none;
    state.pool = state.queue = MRT_NO_ID;
    state.usage.count = 0;
    if (first || !mrt_world_hierarchy(w, state.outliner.hierarchy))
        state.outliner.hierarchy = mrt_world_hierarchy(w, 0) ? 0 : NO_HIERARCHY;
    if (first)
        state.outliner.set_all_open(mrt_entity_count(w) <= 200);
    state.outliner.restart();
    state.picker.restart();
}

static bool has_previous_moment(const Timeline &timeline)
{
    return timeline.paused && timeline.at_cursor && timeline.recording.cursor != 0;
}

static const MrtWorld *previous_world(MrtInspector &state, const MrtWorld *w)
{
    Recording &recording = state.timeline.recording;
    if (!state.shows_changes || !has_previous_moment(state.timeline))
        return nullptr;
    const MrtWorld *previous = recording.rebuild(w, recording.moments[recording.cursor - 1]);
    if (!previous) {
        state.timeline.notice = Line().format("Cannot show the changes: %s.", recording.problem.text);
        state.shows_changes = false;
    }
    return previous;
}

/* ---- The window ---- */

static void draw_entities(const Frame &f)
{
    ImVec2 size(0, ImGui::GetContentRegionAvail().y - 2 * ImGui::GetStyle().CellPadding.y);
    if (!begin_split("entities", 0.38f))
        return;
    ImGui::TableNextColumn();
    if (begin_pane("outliner", size))
        draw_outliner(f);
    bool outliner_has_keys =
        ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && !ImGui::IsAnyItemActive();
    if (outliner_has_keys && key_pressed(ImGuiKey_Delete) && mrt_entity_alive(f.world, f.state.selected))
        f.ask(Verb::destroy, f.state.selected);
    ImGui::EndChild();
    ImGui::TableNextColumn();
    if (begin_pane("entity", size))
        draw_entity(f);
    ImGui::EndChild();
    ImGui::EndTable();
}

static bool has_role(const MrtWorld *w, MrtRole role)
{
    for (MrtId id = 0; const MrtType *type = mrt_world_type(w, id); id++)
        if (type->role == role)
            return true;
    return false;
}

static void draw_tabs(const Frame &f, float height_below)
{
    const struct {
        const char *label;
        Tab tab;
        void (*draw)(const Frame &f);
        bool offered;
    } tabs[] = {
        {"Entities", Tab::entities, draw_entities, true},
        {"Singletons", Tab::singletons, draw_singletons, has_role(f.world, MRT_ROLE_SINGLETON)},
        {"Pools", Tab::pools, draw_pools, has_role(f.world, MRT_ROLE_POOL)},
        {"Events", Tab::events, draw_events, has_role(f.world, MRT_ROLE_EVENT)},
        {"Memory", Tab::memory, draw_memory, true},
    };
    if (!ImGui::BeginTabBar("tabs"))
        return;
    Tab wanted = f.state.wanted_tab;
    f.state.wanted_tab = Tab::none;
    for (const auto &tab : tabs) {
        if (!tab.offered ||
            !ImGui::BeginTabItem(tab.label, nullptr, tab.tab == wanted ? ImGuiTabItemFlags_SetSelected : 0))
            continue;
        if (begin_pane("tab", ImVec2(0, -height_below)))
            tab.draw(f);
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

static void read_shortcuts(const Frame &f)
{
    const ImGuiIO &io = ImGui::GetIO();
    if (!ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows) || ImGui::IsAnyItemActive() ||
        !(io.KeyCtrl || io.KeySuper))
        return;
    if (key_pressed(ImGuiKey_Z))
        f.ask(io.KeyShift ? Travel::redo : Travel::undo);
    else if (key_pressed(ImGuiKey_Y))
        f.ask(Travel::redo);
}

static void draw_contents(const Frame &f)
{
    Line &notice = f.state.timeline.notice;
    bool has_changes = has_previous_moment(f.state.timeline);
    draw_toolbar(f);

    float spacing = ImGui::GetStyle().ItemSpacing.y, changes_height = 0, notice_height = 0;
    if (has_changes)
        changes_height =
            f.previous ? 0.3f * ImGui::GetContentRegionAvail().y : ImGui::GetFrameHeightWithSpacing();
    if (notice.length != 0)
        notice_height =
            ImGui::CalcTextSize(notice.text, nullptr, false, ImGui::GetContentRegionAvail().x).y + spacing;
    draw_tabs(f, changes_height + notice_height);
    if (notice_height != 0) {
        ImGui::PushTextWrapPos();
        show_text(notice.text, Ink::removed);
        ImGui::PopTextWrapPos();
        if (ImGui::IsItemClicked())
            notice = Line();
    }
    if (has_changes)
        draw_changes(f);
    read_shortcuts(f);
}

/* ---- What was asked for ---- */

static void run_commands(MrtInspector &state, MrtWorld *w)
{
    if (!state.still_typing && state.typed.verb != Verb::none) {
        run_command(state.timeline, w, state.typed);
        state.timeline.end_edit(w);
        state.outliner.hurry();
    }
    state.still_typing = false;

    Verb verb = state.command.verb;
    MrtEntity created = run_command(state.timeline, w, state.command);
    if (verb == Verb::insert_key)
        state.key = created;
    else if (!mrt_is_null(created))
        mrt_inspector_select(&state, created);
    if (verb == Verb::reparent)
        state.outliner.set_open(state.command.target.other, true);
    if (verb != Verb::none && verb != Verb::set)
        state.outliner.restart();

    // A drag is one edit, which ends when the user lets go.
    if (!ImGui::IsAnyItemActive()) {
        state.timeline.end_edit(w);
        state.held_rotation = 0;
    }
}

static void run_travel(MrtInspector &state, MrtWorld *w)
{
    Timeline &timeline = state.timeline;
    switch (state.travel) {
    case Travel::none: return;
    case Travel::undo: timeline.undo(w); break;
    case Travel::redo: timeline.redo(w); break;
    case Travel::go_to: timeline.go_to(w, state.travel_argument); break;
    case Travel::pause: timeline.paused = state.travel_argument != 0; break;
    case Travel::record:
    case Travel::stop_recording: timeline.set_recording(w, state.travel == Travel::record); break;
    case Travel::forget: timeline.forget(); break;
    case Travel::set_budget: timeline.set_budget(static_cast<size_t>(state.travel_argument)); break;
    }
    state.travel = Travel::none;
    state.outliner.restart();
}

} // namespace mrti_inspector

MrtInspector *mrt_inspector_create(const MrtInspectorDesc *desc)
{
    void *memory = malloc(sizeof(MrtInspector));
    if (!memory)
        return nullptr;
    MrtInspector *state = new (memory) MrtInspector;
    state->title.add(desc && desc->title && *desc->title != '\0' ? desc->title : "Inspector");
    state->timeline.recording.budget = desc && desc->budget != 0 ? desc->budget : size_t(512) << 20;
    state->timeline.records = desc && desc->record;
    return state;
}

void mrt_inspector_destroy(MrtInspector *inspector)
{
    if (inspector)
        inspector->~MrtInspector();
    free(inspector);
}

bool mrt_inspector_should_step(MrtInspector *inspector, MrtWorld *w)
{
    if (!inspector || !w)
        return true;
    mrti_inspector::attach(*inspector, w);
    return inspector->timeline.should_step(w);
}

void mrt_inspector_draw(MrtInspector *inspector, MrtWorld *w)
{
    using namespace mrti_inspector;
    // Reading what may have died is no mistake of the game's, so the world's on_error is not to hear of it.
    MrtCapture unheard;
    if (!inspector || !w || mrt_capture_begin(w, &unheard) != MRT_OK)
        return;
    attach(*inspector, w);
    if (inspector->timeline.paused)
        inspector->timeline.record_step(w);
    if (ImGui::Begin(inspector->title.text)) {
        ImGui::SetWindowSize(ImVec2(em(58), em(48)), ImGuiCond_FirstUseEver);
        draw_contents({*inspector, w, previous_world(*inspector, w), Names(w)});
    }
    ImGui::End();
    run_commands(*inspector, w);
    run_travel(*inspector, w);
    mrt_capture_end(w, &unheard);
}

void mrt_inspector_set_paused(MrtInspector *inspector, bool paused)
{
    if (inspector)
        inspector->timeline.paused = paused;
}

void mrt_inspector_select(MrtInspector *inspector, MrtEntity e)
{
    if (!inspector)
        return;
    mrti_inspector::select_entity(*inspector, e);
    inspector->reveals = true;
    inspector->wanted_tab = mrti_inspector::Tab::entities;
}

MrtEntity mrt_inspector_selected(const MrtInspector *inspector)
{
    return inspector ? inspector->selected : MRT_NULL;
}

size_t mrt_inspector_bytes(const MrtInspector *inspector)
{
    return inspector ? inspector->timeline.recording.bytes() : 0;
}
