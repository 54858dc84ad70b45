/* Showing, following, dragging and choosing entities and keys. */
#include "widgets.h"

namespace mrti_inspector
{

static const char ENTITY_PAYLOAD[] = "MrtEntity";

void offer_entity(const Frame &f, MrtEntity e)
{
    if (!ImGui::BeginDragDropSource())
        return;
    ImGui::SetDragDropPayload(ENTITY_PAYLOAD, &e, sizeof e, ImGuiCond_Once);
    show_text(f.names.describe(e).text);
    ImGui::EndDragDropSource();
}

bool accept_entity(MrtEntity &dropped, ImGuiDragDropFlags flags)
{
    if (!ImGui::BeginDragDropTarget())
        return false;
    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(ENTITY_PAYLOAD, flags);
    if (payload)
        dropped = read_as<MrtEntity>(payload->Data);
    ImGui::EndDragDropTarget();
    return payload != nullptr;
}

void entity_link(const Frame &f, MrtEntity e)
{
    if (!mrt_entity_alive(f.world, e))
        show_text(f.names.describe(e).text, Ink::faint);
    else if (link_button(f.names.describe(e).text))
        f.follow(e);
}

void key_link(const Frame &f, MrtId pool, MrtKey key)
{
    if (!mrt_pool_get(f.world, pool, key))
        show_text(f.names.describe_key(pool, key).text, Ink::faint);
    else if (link_button(f.names.describe_key(pool, key).text))
        f.follow(Target{pool, key, MRT_NULL});
}

void paint_entity(const Frame &f, MrtEntity e, float left)
{
    ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    float top = (low.y + high.y - ImGui::GetFontSize()) / 2;
    Line handle = handle_text(e), name = f.names.name_of(e), kind = f.names.kind_of(e);
    float right = high.x - ImGui::CalcTextSize(handle.text).x - em(0.5f);
    paint_text(ImVec2(right, top), handle.text, Ink::faint);

    ImGui::PushClipRect(low, ImVec2(right - em(0.5f), high.y), true);
    if (!mrt_entity_alive(f.world, e))
        paint_text(ImVec2(left, top), "dead", Ink::faint);
    else if (name.length == 0)
        paint_text(ImVec2(left, top), kind.length != 0 ? kind.text : "entity", Ink::plain);
    else
        paint_text(ImVec2(paint_text(ImVec2(left, top), name.text, Ink::plain) + em(0.6f), top), kind.text,
                   Ink::faint);
    ImGui::PopClipRect();
}

static bool entity_list(const Frame &f, const Array<Row> &rows, MrtEntity &chosen)
{
    bool clicked = false;
    ImGuiListClipper clipper;
    for (clipper.Begin(row_count(rows.count)); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            MrtEntity e = rows[static_cast<size_t>(i)].entity;
            ImGui::PushID(static_cast<int>(e.index));
            float left = ImGui::GetCursorScreenPos().x;
            if (ImGui::Selectable("##row")) {
                chosen = e;
                clicked = true;
            }
            paint_entity(f, e, left);
            ImGui::PopID();
        }
    }
    return clicked;
}

// Draws the null choice, if it is offered, and then a pane with `list`. It ends the popup.
template <typename List> static bool finish_picker(bool offers_null, MrtEntity &chosen, List list)
{
    bool picked = offers_null && ImGui::Selectable("None");
    chosen = MRT_NULL;
    if (begin_pane("choices", ImVec2(em(22), em(18))))
        picked = list() || picked;
    ImGui::EndChild();
    if (picked)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return picked;
}

bool pick_entity(const Frame &f, const char *label, bool offers_null, MrtEntity &chosen)
{
    Listing &picker = f.state.picker;
    if (ImGui::Button(label)) {
        ImGui::OpenPopup("picker");
        picker.search[0] = '\0';
        picker.restart();
    }
    explain("Choose an entity, or drop one here.");
    if (accept_entity(chosen))
        return true;
    if (!ImGui::BeginPopup("picker"))
        return false;
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(22));
    if (ImGui::InputTextWithHint("##search", "Name, type or query", picker.search, sizeof picker.search))
        picker.restart();
    picker.update(f.names, Search(f.world, picker.search));
    return finish_picker(offers_null, chosen, [&] { return entity_list(f, picker.rows(), chosen); });
}

bool key_list(const Frame &f, MrtId pool, MrtKey &chosen)
{
    bool clicked = false;
    ImGuiListClipper clipper;
    for (clipper.Begin(row_count(mrt_world_count(f.world, pool))); clipper.Step();) {
        MrtIter it = mrt_pool_begin_after(f.world, pool, static_cast<size_t>(clipper.DisplayStart));
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd && mrt_iter_next(&it); i++) {
            ImGui::PushID(static_cast<int>(it.entity.index));
            if (text_selectable(f.names.describe_key(pool, it.entity).text, mrt_same(it.entity, chosen))) {
                chosen = it.entity;
                clicked = true;
            }
            ImGui::PopID();
        }
    }
    return clicked;
}

bool pick_key(const Frame &f, MrtId pool, MrtKey &chosen)
{
    if (ImGui::Button("..."))
        ImGui::OpenPopup("picker");
    return ImGui::BeginPopup("picker") &&
           finish_picker(true, chosen, [&] { return key_list(f, pool, chosen); });
}

} // namespace mrti_inspector
