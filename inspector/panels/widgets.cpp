#include "widgets.h"

#include <limits.h>

namespace mrti_inspector
{

ImU32 ink_color(Ink ink)
{
    ImVec4 color = ImGui::GetStyleColorVec4(ImGuiCol_Text);
    float shade = color.x + color.y + color.z > 1.5f ? 1 : 0.6f;
    switch (ink) {
    case Ink::plain: return ImGui::GetColorU32(ImGuiCol_Text);
    case Ink::faint: return ImGui::GetColorU32(ImGuiCol_Text, 0.55f);
    case Ink::link: color = ImVec4(0.45f, 0.72f, 1, 1); break;
    case Ink::changed: color = ImVec4(1, 0.78f, 0.3f, 1); break;
    case Ink::added: color = ImVec4(0.45f, 0.85f, 0.5f, 1); break;
    case Ink::removed: color = ImVec4(1, 0.45f, 0.42f, 1); break;
    }
    return ImGui::GetColorU32(ImVec4(color.x * shade, color.y * shade, color.z * shade, 1));
}

void show_text(const char *text, Ink ink)
{
    ImGui::PushStyleColor(ImGuiCol_Text, ink_color(ink));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

float paint_text(ImVec2 at, const char *text, Ink ink)
{
    ImGui::GetWindowDrawList()->AddText(at, ink_color(ink), text);
    return at.x + ImGui::CalcTextSize(text).x;
}

void explain(const char *text, const char *more)
{
    if ((!text && !more) || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(36));
    if (text)
        show_text(text);
    if (more)
        show_text(more, Ink::faint);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void explain_type(const MrtType *type)
{
    explain(type->doc, type->transient ? "It is transient, so the timeline does not record it." : nullptr);
}

bool link_button(const char *text)
{
    ImVec2 size = ImGui::CalcTextSize(text);
    // A text item lines up with the widgets beside it, and the button then lies over it.
    show_text(text, Ink::link);
    ImVec2 corner = ImGui::GetItemRectMin();
    bool hovered = ImGui::IsItemHovered();
    if (hovered) {
        ImGui::GetWindowDrawList()->AddLine(ImVec2(corner.x, corner.y + size.y),
                                            ImVec2(corner.x + size.x, corner.y + size.y),
                                            ink_color(Ink::link));
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    ImGui::SameLine(0, 0);
    ImVec2 beside = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos(ImVec2(corner.x, beside.y));
    return ImGui::InvisibleButton("link", ImVec2(larger(size.x, 1.0f), corner.y - beside.y + size.y));
}

bool button_if(bool enabled, const char *label)
{
    ImGui::BeginDisabled(!enabled);
    bool clicked = ImGui::Button(label);
    ImGui::EndDisabled();
    return clicked;
}

bool text_selectable(const char *text, bool selected)
{
    ImVec2 at = ImGui::GetCursorScreenPos();
    bool clicked = ImGui::Selectable("##row", selected);
    paint_text(at, text, Ink::plain);
    return clicked;
}

void same_line_if_room(const char *text)
{
    float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (ImGui::GetItemRectMax().x + ImGui::CalcTextSize(text).x + em(1.5f) < right)
        ImGui::SameLine();
}

bool begin_pane(const char *id, ImVec2 size)
{
    return ImGui::BeginChild(id, size);
}

bool begin_split(const char *id, float left_share)
{
    if (!ImGui::BeginTable(id, 2, ImGuiTableFlags_Resizable | ImGuiTableFlags_BordersInnerV))
        return false;
    ImGui::TableSetupColumn("left", ImGuiTableColumnFlags_WidthStretch, left_share);
    ImGui::TableSetupColumn("right", ImGuiTableColumnFlags_WidthStretch, 1 - left_share);
    return true;
}

bool key_pressed(ImGuiKey key)
{
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#else
    return ImGui::IsKeyPressed(key);
#endif
}

float em(float count)
{
    return count * ImGui::GetFontSize();
}

int row_count(size_t count)
{
    return static_cast<int>(smaller<size_t>(count, INT_MAX));
}

Page choose_page(size_t count)
{
    if (count <= PAGE_SIZE_IN_ROWS)
        return {0, count};
    ImGuiID id = ImGui::GetID("page");
    int pages = row_count((count - 1) / PAGE_SIZE_IN_ROWS + 1);
    int page = smaller(ImGui::GetStateStorage()->GetInt(id, 1), pages);
    page -= button_if(page > 1, "<");
    ImGui::SameLine();
    page += button_if(page < pages, ">");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderInt("##page", &page, 1, pages, Line().format("page %%d of %d", pages).text,
                     ImGuiSliderFlags_AlwaysClamp);
    ImGui::GetStateStorage()->SetInt(id, page);
    size_t first = static_cast<size_t>(page - 1) * PAGE_SIZE_IN_ROWS;
    return {first, smaller(first + PAGE_SIZE_IN_ROWS, count)};
}

} // namespace mrti_inspector
