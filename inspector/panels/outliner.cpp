/* The list or the tree of entities, with its search. */
#include "widgets.h"

namespace mrti_inspector
{

/* ---- Above the rows ---- */

// The items of a menu that creates an entity, under `parent` unless that is null.
static void creation_items(const Frame &f, MrtEntity parent)
{
    const MrtPrefab *prefab = nullptr;
    for (int number = 0; number == 0 || prefab; prefab = mrt_world_prefab(f.world, number++)) {
        if (ImGui::MenuItem(prefab ? prefab->name : "Empty entity")) {
            Command &command = f.ask(Verb::create, MRT_NULL, parent);
            if (!command.text.assign(prefab ? prefab->name : ""))
                command.verb = Verb::none;
        }
        explain(prefab ? prefab->doc : nullptr);
    }
}

static void choose_hierarchy(const Frame &f)
{
    Listing &listing = f.state.outliner;
    const MrtHierarchy *current = mrt_world_hierarchy(f.world, listing.hierarchy);
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##hierarchy", current ? Line().add("By ").add(current->name).text : "Flat list"))
        return;
    const MrtHierarchy *choice = nullptr;
    for (int h = NO_HIERARCHY; h == NO_HIERARCHY || choice; choice = mrt_world_hierarchy(f.world, ++h)) {
        if (ImGui::Selectable(choice ? choice->name : "Flat list", choice == current)) {
            listing.hierarchy = h;
            listing.restart();
            f.state.reveals = true;
        }
        explain(choice ? choice->doc : nullptr);
    }
    ImGui::Separator();
    if (ImGui::Selectable("Expand all"))
        listing.set_all_open(true);
    if (ImGui::Selectable("Collapse all"))
        listing.set_all_open(false);
    ImGui::EndCombo();
}

// Offers the types, queries and prefabs that the last word of the search may be a part of.
static void suggest_names(const Frame &f)
{
    char *search = f.state.outliner.search, *space = strrchr(search, ' ');
    char *word = space ? space + 1 : search;
    word += *word == '!';
    int left = 6;
    bool any = false;
    auto offer = [&](const char *name, const char *doc) {
        if (*word == '\0' || left == 0 || !contains(name, word) || strcmp(name, word) == 0)
            return;
        if (any)
            same_line_if_room(name);
        any = true;
        left--;
        if (ImGui::Button(name)) {
            mrt_text_copy(word, SEARCH_SIZE - static_cast<size_t>(word - search), name);
            f.state.outliner.restart();
            left = 0;
        }
        explain(doc);
    };
    for (MrtId id = 0; const MrtType *type = mrt_world_type(f.world, id); id++)
        if (is_entity_type(type) || type->role == MRT_ROLE_RELATION)
            offer(type->name, type->doc);
    for (int number = 0; const MrtDeclaredQuery *query = mrt_world_query(f.world, number); number++)
        offer(query->name, query->doc);
    for (int number = 0; const MrtPrefab *prefab = mrt_world_prefab(f.world, number); number++)
        offer(prefab->name, prefab->doc);
}

static void draw_outliner_controls(const Frame &f)
{
    Listing &listing = f.state.outliner;
    if (ImGui::Button("New"))
        ImGui::OpenPopup("new");
    if (ImGui::BeginPopup("new")) {
        creation_items(f, MRT_NULL);
        ImGui::EndPopup();
    }
    if (mrt_world_hierarchy(f.world, 0)) {
        ImGui::SameLine();
        choose_hierarchy(f);
    }
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##search", "Search by name, type or query", listing.search, SEARCH_SIZE))
        listing.restart();
    explain(
        "Each word must hold. Spell a type, a query or a prefab as the schema does, and put ! before a type "
        "that must be absent. 12:1 is a handle. Any other word, or one in quotes, is part of a name.");
    suggest_names(f);
}

/* ---- The rows ---- */

static void draw_row_menu(const Frame &f, MrtEntity e)
{
    if (!ImGui::BeginPopupContextItem("menu"))
        return;
    int h = f.state.outliner.hierarchy;
    if (h != NO_HIERARCHY && ImGui::BeginMenu("New child")) {
        creation_items(f, e);
        ImGui::EndMenu();
    }
    if (h != NO_HIERARCHY &&
        ImGui::MenuItem("Make a root", nullptr, false, !mrt_is_null(mrt_hierarchy_parent(f.world, h, e))))
        f.ask(Verb::reparent, e);
    if (ImGui::MenuItem("Clone"))
        f.ask(Verb::clone, e);
    if (ImGui::MenuItem("Destroy", "Delete"))
        f.ask(Verb::destroy, e);
    ImGui::EndPopup();
}

// The top quarter of a row stands for the gap above it. Roots have no order, so a drop there makes a root.
static void accept_move(const Frame &f, Row row)
{
    ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    bool above = f.state.outliner.is_tree && ImGui::GetMousePos().y < low.y + (high.y - low.y) / 4;
    MrtEntity dragged;
    if (!accept_entity(dragged, ImGuiDragDropFlags_AcceptPeekOnly))
        return;
    ImGui::GetWindowDrawList()->AddRect(low, ImVec2(high.x, above ? low.y + 2 : high.y),
                                        ImGui::GetColorU32(ImGuiCol_DragDropTarget));
    if (!ImGui::GetDragDropPayload() || ImGui::GetDragDropPayload()->IsDelivery()) {
        Verb verb = above && row.depth != 0 ? Verb::insert_before : Verb::reparent;
        f.ask(verb, dragged, above && row.depth == 0 ? MRT_NULL : row.entity).keeps_local =
            ImGui::GetIO().KeyShift;
    }
}

static void paint_arrow(ImVec2 middle, bool open)
{
    float r = em(0.27f);
    ImVec2 a(middle.x - r, middle.y - r * (open ? 0.7f : 1));
    ImVec2 b = open ? ImVec2(middle.x + r, a.y) : ImVec2(middle.x + r * 0.8f, middle.y);
    ImVec2 c(open ? middle.x : a.x, middle.y + r);
    ImGui::GetWindowDrawList()->AddTriangleFilled(a, b, c, ink_color(Ink::plain));
}

static void draw_row(const Frame &f, Row row, uint32_t hidden_depth)
{
    Listing &listing = f.state.outliner;
    MrtEntity e = row.entity;
    bool alive = mrt_entity_alive(f.world, e), linked = alive && listing.hierarchy != NO_HIERARCHY;
    bool has_children =
        linked && listing.is_tree && mrt_hierarchy_child_count(f.world, listing.hierarchy, e) != 0;
    if (!alive)
        listing.hurry();
    ImVec2 corner = ImGui::GetCursorScreenPos();
    float indent = em(static_cast<float>(row.depth - smaller(row.depth, hidden_depth)));
    float arrow = corner.x + smaller(indent, ImGui::GetContentRegionAvail().x / 2);
    float left = arrow + (listing.is_tree ? em(1.1f) : 0);

    ImGui::PushID(static_cast<int>(e.index));
    if (ImGui::Selectable("##row", mrt_same(e, f.state.selected))) {
        float x = ImGui::GetMousePos().x;
        if (has_children && ImGui::IsItemHovered() && x >= arrow - em(0.3f) && x < left)
            listing.set_open(e, !listing.is_open(e));
        else
            select_entity(f.state, e);
    }
    if (has_children && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) &&
        ImGui::GetMousePos().x >= left)
        listing.set_open(e, !listing.is_open(e));
    if (has_children)
        paint_arrow(ImVec2(arrow + em(0.45f), corner.y + em(0.5f)), listing.is_open(e));
    paint_entity(f, e, left);
    if (linked)
        accept_move(f, row);
    if (alive) {
        offer_entity(f, e);
        draw_row_menu(f, e);
    }
    ImGui::PopID();
}

static void draw_rows(const Frame &f)
{
    const Array<Row> &rows = f.state.outliner.rows();
    float height = ImGui::GetTextLineHeightWithSpacing();
    if (f.state.scrolls && !f.state.outliner.awaited) {
        f.state.scrolls = false;
        for (size_t i = 0; i < rows.count; i++) {
            float top = static_cast<float>(i) * height - ImGui::GetScrollY();
            if (mrt_same(rows[i].entity, f.state.selected) &&
                (top < 0 || top + height > ImGui::GetWindowHeight()))
                ImGui::SetScrollY(static_cast<float>(i) * height - ImGui::GetWindowHeight() / 2);
        }
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(row_count(rows.count), height); clipper.Step();) {
        // Deep in a tree, the levels that all the rows in view share take no room.
        uint32_t least = UINT32_MAX;
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            least = smaller(least, rows[static_cast<size_t>(i)].depth);
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            draw_row(f, rows[static_cast<size_t>(i)], least > 4 ? least - 4 : 0);
    }
    MrtEntity dragged;
    ImVec2 rest = ImGui::GetContentRegionAvail();
    ImGui::Dummy(ImVec2(rest.x, larger(rest.y, height)));
    if (f.state.outliner.is_tree && accept_entity(dragged))
        f.ask(Verb::reparent, dragged).keeps_local = ImGui::GetIO().KeyShift;
}

static void open_way_to_selection(const Frame &f)
{
    Listing &listing = f.state.outliner;
    MrtEntity e = f.state.selected;
    while (listing.hierarchy != NO_HIERARCHY && mrt_entity_alive(f.world, e) &&
           !mrt_is_null(e = mrt_hierarchy_parent(f.world, listing.hierarchy, e)))
        listing.set_open(e, true);
    listing.restart();
    f.state.reveals = false;
    f.state.scrolls = true;
}

void draw_outliner(const Frame &f)
{
    Listing &listing = f.state.outliner;
    draw_outliner_controls(f);
    if (f.state.reveals)
        open_way_to_selection(f);
    Search search(f.world, listing.search);
    listing.update(f.names, search);

    if (begin_pane("rows", ImVec2(0, -ImGui::GetFrameHeightWithSpacing())))
        draw_rows(f);
    ImGui::EndChild();
    ImGui::AlignTextToFramePadding();
    Line count;
    if (!search.is_empty())
        (listing.awaited ? count.add("?") : count.add_count(listing.rows().count)).add(" of ");
    count.add_count(mrt_entity_count(f.world)).add(mrt_entity_count(f.world) == 1 ? " entity" : " entities");
    const char *problem = listing.out_of_memory ? "There is no memory for more rows." : search.problem.text;
    show_text(*problem != '\0' ? problem : count.text, *problem != '\0' ? Ink::removed : Ink::faint);
    explain(*problem != '\0' ? problem : nullptr);
}

} // namespace mrti_inspector
