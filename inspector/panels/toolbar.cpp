/* Undo and redo, pausing, recording, and the timeline's slider. */
#include "widgets.h"

namespace mrti_inspector
{

static void draw_undo_buttons(const Frame &f)
{
    const Edit *undone = f.state.timeline.next_undo(), *redone = f.state.timeline.next_redo();
    if (button_if(undone != nullptr, "Undo"))
        f.ask(Travel::undo);
    if (undone)
        explain(Line().add("Ctrl+Z: undo ").add(undone->name).text,
                undone->in_place ? nullptr
                                 : "If the game has moved on, it goes back to just before, and pauses.");
    ImGui::SameLine();
    if (button_if(redone != nullptr, "Redo"))
        f.ask(Travel::redo);
    if (redone)
        explain(Line().add("Ctrl+Y: redo ").add(redone->name).text);
}

static void draw_transport(const Frame &f)
{
    Timeline &timeline = f.state.timeline;
    const Recording &recording = timeline.recording;
    if (button_if(recording.cursor != 0, "<"))
        f.ask(Travel::go_to, recording.moments[recording.cursor - 1].number);
    explain("Go back a frame.");
    ImGui::SameLine();
    if (ImGui::Button(timeline.paused ? "Resume###pause" : "Pause###pause", ImVec2(em(4.5f), 0)))
        f.ask(Travel::pause, !timeline.paused);
    explain(timeline.paused && recording.has_future() ? "Go on from here. The later frames are dropped."
                                                      : nullptr);
    ImGui::SameLine();
    if (ImGui::Button(">")) {
        if (recording.has_future())
            f.ask(Travel::go_to, recording.moments[recording.cursor + 1].number);
        else
            timeline.paused = timeline.step_wanted = true;
    }
    explain(recording.has_future() ? "Go forward a frame." : "Let the game take one step.");
    ImGui::SameLine();
    bool records = timeline.records;
    ImGui::PushStyleColor(ImGuiCol_CheckMark, ink_color(Ink::removed));
    if (ImGui::Checkbox("Record", &records))
        f.ask(records ? Travel::record : Travel::stop_recording);
    ImGui::PopStyleColor();
}

static void draw_budget(const Frame &f)
{
    const Recording &recording = f.state.timeline.recording;
    Line label = Line().add_bytes(recording.bytes()).add(" of ").add_bytes(recording.budget);
    same_line_if_room(label.text);
    float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(label.text).x - em(0.7f);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + larger(spare, 0.0f));
    if (ImGui::Button(label.add("###budget").text))
        ImGui::OpenPopup("budget");
    explain("The memory of undo and the timeline. At the budget, the oldest frames are dropped.");
    if (!ImGui::BeginPopup("budget"))
        return;
    if (ImGui::MenuItem("Double the budget", nullptr, false, recording.budget <= SIZE_MAX / 2))
        f.ask(Travel::set_budget, 2 * recording.budget);
    if (ImGui::MenuItem("Halve the budget", nullptr, false, recording.budget > 1))
        f.ask(Travel::set_budget, recording.budget / 2);
    if (ImGui::MenuItem("Forget all history"))
        f.ask(Travel::forget);
    ImGui::EndPopup();
}

static void paint_edit_marks(const Timeline &timeline, ImVec2 low, ImVec2 high)
{
    const Recording &recording = timeline.recording;
    float inset = ImGui::GetStyle().GrabMinSize / 2 + 2;
    float step =
        (high.x - low.x - 2 * inset) / static_cast<float>(larger<size_t>(recording.moments.count, 2) - 1);
    for (size_t i = timeline.edits.count - smaller<size_t>(timeline.edits.count, 256);
         i < timeline.edits.count; i++) {
        const Moment *moment = recording.find(timeline.edits[i].after);
        if (!moment)
            continue;
        float x = low.x + inset + step * static_cast<float>(moment - recording.moments.items);
        ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(x - 1, high.y - em(0.4f)), ImVec2(x + 1, high.y),
                                                  ink_color(Ink::changed));
    }
}

static void draw_slider(const Frame &f)
{
    const Timeline &timeline = f.state.timeline;
    const Recording &recording = timeline.recording;
    bool empty = recording.moments.count < 2;
    ImU64 position = recording.cursor, first = 0, last = empty ? 1 : recording.moments.count - 1;
    Line text = Line().add("frame ").add_count(timeline.frame);
    if (!empty) {
        text.add(", recorded ").add_count(recording.moments[0].frame);
        text.add(" to ").add_count(recording.moments.last().frame);
    }
    ImGui::BeginDisabled(empty);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##timeline", ImGuiDataType_U64, &position, &first, &last, "",
                            ImGuiSliderFlags_NoInput))
        f.ask(Travel::go_to, recording.moments[static_cast<size_t>(position)].number);
    ImGui::EndDisabled();
    ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax(),
           size = ImGui::CalcTextSize(text.text);
    paint_edit_marks(timeline, low, high);
    paint_text(ImVec2((low.x + high.x - size.x) / 2, (low.y + high.y - size.y) / 2), text.text,
               empty ? Ink::faint : Ink::plain);
    explain(empty ? "Turn on Record to drag back in time." : nullptr);
}

void draw_toolbar(const Frame &f)
{
    draw_undo_buttons(f);
    ImGui::SameLine(0, em(1.5f));
    draw_transport(f);
    draw_budget(f);
    draw_slider(f);
}

} // namespace mrti_inspector
