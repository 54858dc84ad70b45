/* What belongs to no entity: singletons, pools and event queues. */
#include "editor.h"

namespace mrti_inspector
{

void draw_singletons(const Frame &f)
{
    for (MrtId id = 0; const MrtType *type = mrt_world_type(f.world, id); id++) {
        if (type->role != MRT_ROLE_SINGLETON)
            continue;
        ImGui::PushID(type->name);
        bool open = ImGui::CollapsingHeader(type->name, ImGuiTreeNodeFlags_DefaultOpen);
        explain_type(type);
        if (open)
            draw_value(f, {id, MRT_NULL, MRT_NULL});
        ImGui::PopID();
    }
}

// Lists the types of a role with their counts. Afterwards `chosen` is one of them, given that there is any.
static void choose_type(const Frame &f, MrtRole role, MrtId &chosen)
{
    bool any = false;
    for (MrtId id = 0; const MrtType *type = mrt_world_type(f.world, id); id++) {
        if (type->role != role)
            continue;
        Line label = Line().add(type->name).add(" (").add_count(mrt_world_count(f.world, id));
        if (any)
            same_line_if_room(Line().add(label.text).add("    ").text);
        any = true;
        ImGui::PushID(id);
        if (ImGui::RadioButton(label.add(")###type").text, id == chosen) || chosen == MRT_NO_ID)
            chosen = id;
        ImGui::PopID();
        explain_type(type);
    }
}

// A list on the left, and the value that is chosen in it on the right.
template <typename List> static void draw_list_and_value(const Frame &f, Target target, List list)
{
    ImVec2 size(0, ImGui::GetContentRegionAvail().y - 2 * ImGui::GetStyle().CellPadding.y);
    if (!begin_split("split", 0.45f))
        return;
    ImGui::TableNextColumn();
    if (begin_pane("list", size))
        list();
    ImGui::EndChild();
    ImGui::TableNextColumn();
    if (begin_pane("value", size))
        draw_value(f, target);
    ImGui::EndChild();
    ImGui::EndTable();
}

void draw_pools(const Frame &f)
{
    MrtInspector &state = f.state;
    choose_type(f, MRT_ROLE_POOL, state.pool);
    Target target = {state.pool, state.key, MRT_NULL};
    if (ImGui::Button("Insert"))
        f.ask(Verb::insert_key, Target{state.pool, MRT_NULL, MRT_NULL});
    ImGui::SameLine();
    if (button_if(target_value(f.world, target) != nullptr, "Erase"))
        f.ask(Verb::erase_key, target);
    draw_list_and_value(f, target, [&] { key_list(f, state.pool, state.key); });
}

static void event_list(const Frame &f, MrtId queue)
{
    if (mrt_world_count(f.world, queue) == 0)
        show_text("The queue is empty.", Ink::faint);
    ImGuiListClipper clipper;
    for (clipper.Begin(row_count(mrt_world_count(f.world, queue))); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            uint32_t position = static_cast<uint32_t>(i);
            char text[sizeof(Line::text)];
            target_text(f.world, {queue, {position, 0}, MRT_NULL}, "", text, sizeof text);
            ImGui::PushID(i);
            if (text_selectable(Line().format("[%d] ", i).add(text).text, position == f.state.event))
                f.state.event = position;
            ImGui::PopID();
        }
    }
}

void draw_events(const Frame &f)
{
    choose_type(f, MRT_ROLE_EVENT, f.state.queue);
    Target queue = {f.state.queue, MRT_NULL, MRT_NULL};
    size_t count = mrt_world_count(f.world, queue.id);
    bool transient = mrt_world_type(f.world, queue.id)->transient;
    const char *why_not = transient ? "The queue is transient, so this could not be undone." : nullptr;
    if (button_if(count != 0 && !transient, "Drop the oldest"))
        f.ask(Verb::drop_events, queue).number = 1;
    explain(why_not);
    ImGui::SameLine();
    if (button_if(count != 0 && !transient, "Drop all"))
        f.ask(Verb::drop_events, queue).number = count;
    explain(why_not);
    draw_list_and_value(f, {queue.id, {f.state.event, 0}, MRT_NULL}, [&] { event_list(f, queue.id); });
}

} // namespace mrti_inspector
