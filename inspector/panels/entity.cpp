/* The selected entity: its parents, tags, values and links. */
#include "editor.h"

namespace mrti_inspector
{

static bool is_new(const Frame &f, const MrtType *type, Target target)
{
    return f.previous && !type->transient && !mrt_entity_has_own(f.previous, target.owner, target.id);
}

static void draw_add_menu(const Frame &f, MrtEntity e)
{
    char *filter = f.state.type_filter;
    if (ImGui::Button("Add type")) {
        ImGui::OpenPopup("add");
        *filter = '\0';
    }
    ImGui::SetNextWindowSizeConstraints(ImVec2(0, 0), ImVec2(em(40), em(30)));
    if (!ImGui::BeginPopup("add"))
        return;
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(14));
    bool entered = ImGui::InputTextWithHint("##filter", "Filter", filter, sizeof f.state.type_filter,
                                            ImGuiInputTextFlags_EnterReturnsTrue);
    for (MrtId id = 0; is_entity_type(mrt_world_type(f.world, id)); id++) {
        const MrtType *type = mrt_world_type(f.world, id);
        if (mrt_entity_has_own(f.world, e, id) || !contains(type->name, filter))
            continue;
        if (ImGui::Selectable(type->name) || entered) {
            f.ask(Verb::add, Target{id, e, MRT_NULL});
            ImGui::CloseCurrentPopup();
            entered = false;
        }
        explain_type(type);
    }
    ImGui::EndPopup();
}

static void draw_heading(const Frame &f, MrtEntity e)
{
    Array<MrtEntity> &visited = f.state.visited;
    if (button_if(visited.count != 0, "Back")) {
        f.state.selected = visited[--visited.count];
        f.state.reveals = true;
    }
    ImGui::SameLine();
    if (!mrt_entity_alive(f.world, e)) {
        show_text(Line().add("Entity ").add(handle_text(e).text).add(" is not alive.").text, Ink::faint);
        return;
    }
    draw_add_menu(f, e);
    same_line_if_room("Clone");
    if (ImGui::Button("Clone"))
        f.ask(Verb::clone, e);
    same_line_if_room("Destroy");
    if (ImGui::Button("Destroy"))
        f.ask(Verb::destroy, e);
    explain("Destroy it, with its descendants in hierarchies that cascade.");
    ImGui::Separator();
    show_text(f.names.describe(e).text);
}

static void draw_parents(const Frame &f, MrtEntity e)
{
    for (int h = 0; const MrtHierarchy *hierarchy = mrt_world_hierarchy(f.world, h); h++) {
        ImGui::PushID(hierarchy->name);
        ImGui::AlignTextToFramePadding();
        show_text(Line().add("Parent in ").add(hierarchy->name).text, Ink::faint);
        explain(hierarchy->doc);
        ImGui::SameLine();
        MrtEntity parent = mrt_hierarchy_parent(f.world, h, e), chosen;
        if (pick_entity(f, "...", true, chosen) && !mrt_same(chosen, parent))
            f.ask(Verb::reparent, e, chosen).hierarchy = h;
        ImGui::SameLine();
        entity_link(f, parent);
        MrtEntity suspended =
            hierarchy->reports_loops ? mrt_hierarchy_suspended_parent(f.world, h, e) : MRT_NULL;
        if (!mrt_is_null(suspended))
            show_text(Line().add("A cycle suspends its link to ").add(f.names.describe(suspended).text).text,
                      Ink::removed);
        ImGui::PopID();
    }
}

static void draw_tags(const Frame &f, MrtEntity e)
{
    bool any = false;
    for (MrtId id = 0; is_entity_type(mrt_world_type(f.world, id)); id++) {
        const MrtType *type = mrt_world_type(f.world, id);
        if (type->role != MRT_ROLE_TAG || !mrt_entity_has(f.world, e, id))
            continue;
        Target target = {id, e, MRT_NULL};
        bool own = mrt_entity_has_own(f.world, e, id);
        Line label = Line().add(type->name).add(own ? " x" : "");
        if (any)
            same_line_if_room(label.text);
        any = true;
        ImGui::PushStyleColor(ImGuiCol_Text,
                              ink_color(own && is_new(f, type, target) ? Ink::added : Ink::plain));
        if (button_if(own, label.text))
            f.ask(Verb::remove, target);
        ImGui::PopStyleColor();
        explain(type->doc, own ? "Click to remove the tag." : "It inherits the tag from an ancestor.");
    }
}

static void draw_world_transform(const Frame &f, Target target)
{
    if (!ImGui::TreeNode("In the world"))
        return;
    bool pinned = mrt_transform_pinned(f.world, target.owner, target.id);
    if (ImGui::Checkbox("Pinned", &pinned))
        f.ask(Verb::pin, target);
    explain("A pinned entity ignores the transforms of its ancestors.");
    draw_constant(f, mrt_transform_world_type(f.world, target.id),
                  mrt_transform_world(f.world, target.owner, target.id));
    ImGui::TreePop();
}

static void draw_component(const Frame &f, const MrtType *type, Target target)
{
    bool kept = true;
    ImGui::PushStyleColor(ImGuiCol_Text, ink_color(is_new(f, type, target) ? Ink::added : Ink::plain));
    bool open = ImGui::CollapsingHeader(type->name, &kept, ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    explain_type(type);
    if (ImGui::BeginPopupContextItem()) {
        if (!type->element && ImGui::MenuItem("Reset to defaults"))
            f.ask(Verb::reset, target);
        kept = !ImGui::MenuItem("Remove");
        ImGui::EndPopup();
    }
    if (!kept)
        f.ask(Verb::remove, target);
    if (open)
        draw_value(f, target);
    if (open && type->role == MRT_ROLE_TRANSFORM)
        draw_world_transform(f, target);
}

// A page of the links from an entity, or to it.
static void draw_links(const Frame &f, MrtId id, MrtEntity e, bool outgoing, size_t count)
{
    ImGui::PushID(outgoing);
    Page page = choose_page(count);
    MrtIter it = outgoing ? mrt_relation_from(f.world, id, e) : mrt_relation_to(f.world, id, e);
    for (size_t i = 0; i < page.end && mrt_iter_next(&it); i++) {
        if (i < page.first)
            continue;
        Target link = {id, outgoing ? e : it.entity, outgoing ? it.entity : e};
        ImGui::PushID(static_cast<int>(it.entity.index));
        if (ImGui::SmallButton("Unlink"))
            f.ask(Verb::unlink, link);
        ImGui::SameLine();
        show_text(mrt_world_type(f.world, id)->symmetric ? "with" : outgoing ? "to" : "from", Ink::faint);
        ImGui::SameLine();
        entity_link(f, it.entity);
        if (it.value)
            draw_value(f, link);
        ImGui::PopID();
    }
    ImGui::PopID();
}

static size_t incoming_count(const Frame &f, const MrtType *type, MrtId id, MrtEntity e)
{
    return type->symmetric ? 0 : mrt_relation_count_to(f.world, id, e);
}

// Relations in which the entity has no links share one header at the end.
static void draw_relations(const Frame &f, MrtEntity e, bool linked)
{
    bool has_header = false;
    for (MrtId id = 0; const MrtType *type = mrt_world_type(f.world, id); id++) {
        if (type->role != MRT_ROLE_RELATION)
            continue;
        size_t from = mrt_relation_count_from(f.world, id, e), to = incoming_count(f, type, id, e);
        if (linked != (from + to != 0))
            continue;
        if (!linked && !has_header && !(has_header = ImGui::CollapsingHeader("Other relations")))
            return;
        ImGui::PushID(type->name);
        Line header = Line().add(type->name).add(" (").add_count(from + to).add(")###header");
        bool open = !linked || ImGui::CollapsingHeader(header.text, ImGuiTreeNodeFlags_DefaultOpen);
        explain(linked ? type->doc : nullptr);
        MrtEntity other;
        if (open) {
            draw_links(f, id, e, true, from);
            draw_links(f, id, e, false, to);
            if (pick_entity(f, Line().add("Link by ").add(type->name).text, false, other))
                f.ask(Verb::link, Target{id, e, other});
        }
        ImGui::PopID();
    }
}

void draw_entity(const Frame &f)
{
    MrtEntity e = f.state.selected;
    if (mrt_is_null(e)) {
        show_text("Select an entity.", Ink::faint);
        return;
    }
    draw_heading(f, e);
    if (begin_pane("values") && mrt_entity_alive(f.world, e)) {
        draw_parents(f, e);
        draw_tags(f, e);
        for (MrtId id = 0; is_entity_type(mrt_world_type(f.world, id)); id++) {
            const MrtType *type = mrt_world_type(f.world, id);
            ImGui::PushID(type->name);
            if (type->role != MRT_ROLE_TAG && mrt_entity_has(f.world, e, id))
                draw_component(f, type, {id, e, MRT_NULL});
            ImGui::PopID();
        }
        draw_relations(f, e, true);
        draw_relations(f, e, false);
    }
    ImGui::EndChild();
}

} // namespace mrti_inspector
