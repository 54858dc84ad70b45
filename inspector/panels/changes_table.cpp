/* What changed between the previous moment and this one. */
#include "widgets.h"

namespace mrti_inspector
{
namespace
{

struct ChangeText {
    Line what, before, after;
    Ink ink;
};

} // namespace

static Line value_text(const Names &names, Target target, const char *path)
{
    const void *value = target_value(names.world, target);
    if (value && *path == '\0' && mrt_world_type(names.world, target.id)->element)
        return Line().add_count(read_as<MrtListView>(value).count).add(" elements");
    char text[sizeof(Line::text)];
    target_text(names.world, target, path, text, sizeof text);
    return Line().add(text);
}

static ChangeText describe_change(const Frame &f, const Names &old_names, const Change &change)
{
    Target target = change.target;
    int h = static_cast<int>(change.number);
    Line path = change.kind == ChangeKind::field ? changed_path(f.previous, f.world, change) : Line();
    Line what = target.id != MRT_NO_ID ? describe_path(f.world, target.id, path.text) : Line();
    if (!mrt_is_null(target.other))
        what.add(" to ").add(
            (mrt_entity_alive(f.world, target.other) ? f.names : old_names).describe(target.other).text);
    switch (change.kind) {
    case ChangeKind::created: return {what.add("created"), Line(), Line(), Ink::added};
    case ChangeKind::destroyed: return {what.add("destroyed"), Line(), Line(), Ink::removed};
    case ChangeKind::added:
        return {Line().add("+ ").add(what.text), Line(), value_text(f.names, target, ""), Ink::added};
    case ChangeKind::removed:
        return {Line().add("- ").add(what.text), value_text(old_names, target, ""), Line(), Ink::removed};
    case ChangeKind::parent:
        return {what.add("parent in ").add(mrt_world_hierarchy(f.world, h)->name),
                old_names.describe(mrt_hierarchy_parent(f.previous, h, target.owner)),
                f.names.describe(mrt_hierarchy_parent(f.world, h, target.owner)), Ink::changed};
    case ChangeKind::events:
        return {what, Line().add_count(mrt_world_count(f.previous, target.id)).add(" queued"),
                Line().add_count(mrt_world_count(f.world, target.id)).add(" queued"), Ink::changed};
    case ChangeKind::field: break;
    }
    return {what, value_text(old_names, target, path.text), value_text(f.names, target, path.text),
            Ink::changed};
}

// Rounds each fraction to a few digits, so that a vector fits in its cell.
static Line shortened(const Line &text)
{
    static const char digits[] = "0123456789";
    if (!strchr("{-0123456789", text.text[0]) || strchr(text.text, '"'))
        return text;
    Line result;
    for (const char *next = text.text; *next != '\0';) {
        size_t whole = strspn(next, digits),
               decimals = next[whole] == '.' ? strspn(next + whole + 1, digits) : 0;
        size_t length = decimals > 4 ? whole + 1 + decimals : larger<size_t>(whole, 1);
        double value = 0, scale = 1; // strtod would go by the locale.
        for (size_t i = 0; i < length; i++) {
            value = i != whole ? 10 * value + (next[i] - '0') : value;
            scale *= i > whole ? 10 : 1;
        }
        if (decimals > 4)
            result.format("%.*g", static_cast<int>(whole) + 3, value / scale);
        else
            result.add(next, length);
        next += length;
    }
    return result;
}

static void draw_change(const Frame &f, const Names &old_names, const Change &change)
{
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const MrtType *type = mrt_world_type(f.world, change.target.id);
    bool gone = change.kind == ChangeKind::destroyed ||
                (change.kind == ChangeKind::removed && type->role == MRT_ROLE_POOL);
    Line owner = (gone ? old_names : f.names).describe_owner(change.target);
    if (gone)
        show_text(owner.text, Ink::faint);
    else if (link_button(owner.length != 0 ? owner.text : type->name))
        f.follow(change.target);
    ChangeText text = describe_change(f, old_names, change);
    const Line *whole[] = {&text.what, &text.before, &text.after};
    const Line brief[] = {text.what, shortened(text.before), shortened(text.after)};
    const Ink inks[] = {text.ink, Ink::faint, Ink::plain};
    for (int i = 0; i < 3; i++) {
        ImGui::TableNextColumn();
        const Line &shown = strcmp(brief[1].text, brief[2].text) != 0 ? brief[i] : *whole[i];
        bool cut = shown.length != whole[i]->length ||
                   ImGui::CalcTextSize(shown.text).x > ImGui::GetContentRegionAvail().x;
        show_text(shown.text, inks[i]);
        explain(cut ? whole[i]->text : nullptr);
    }
}

static void draw_change_rows(const Frame &f)
{
    const Changes &changes = f.state.changes;
    ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable;
    if (!ImGui::BeginTable("changes", 4, flags))
        return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Of", ImGuiTableColumnFlags_WidthStretch, 0.18f);
    ImGui::TableSetupColumn("What", ImGuiTableColumnFlags_WidthStretch, 0.26f);
    ImGui::TableSetupColumn("Before", ImGuiTableColumnFlags_WidthStretch, 0.28f);
    ImGui::TableSetupColumn("After", ImGuiTableColumnFlags_WidthStretch, 0.28f);
    ImGui::TableHeadersRow();
    Names old_names(f.previous);
    ImGuiListClipper clipper;
    for (clipper.Begin(row_count(changes.kept.count)); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            ImGui::PushID(i);
            draw_change(f, old_names, changes.kept[static_cast<size_t>(i)]);
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

static Line changes_heading(const Timeline &timeline)
{
    const Moment &now = timeline.recording.moments[timeline.recording.cursor];
    const Moment &previous = timeline.recording.moments[timeline.recording.cursor - 1];
    const Edit *edit = timeline.done != 0 ? &timeline.edits[timeline.done - 1] : nullptr;
    if (edit && edit->after == now.number && previous.frame == now.frame)
        return Line().add("Changes by the edit: ").add(edit->name);
    if (now.frame > previous.frame + 1)
        return Line()
            .add("Changes in frames ")
            .add_count(previous.frame + 1)
            .add(" to ")
            .add_count(now.frame);
    return Line().add("Changes in frame ").add_count(now.frame);
}

void draw_changes(const Frame &f)
{
    MrtInspector &state = f.state;
    ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemOpen(state.shows_changes);
    state.shows_changes = ImGui::CollapsingHeader("##changes");
    paint_text(ImVec2(corner.x + em(2), corner.y + ImGui::GetStyle().FramePadding.y),
               changes_heading(state.timeline).text, Ink::plain);
    if (!f.previous)
        return;

    uint64_t moment = state.timeline.recording.moments[state.timeline.recording.cursor].number;
    ImGui::Checkbox("Only the selected entity", &state.only_selected_changes);
    MrtEntity only = state.only_selected_changes ? state.selected : MRT_NULL;
    if (state.changes_moment != moment || !mrt_same(state.changes_entity, only))
        state.changes.find(f.previous, f.world, only);
    state.changes_moment = moment;
    state.changes_entity = only;

    Line count = Line().add_count(state.changes.count).add(state.changes.count == 1 ? " change" : " changes");
    if (state.changes.kept.count != state.changes.count)
        count.add(", of which the first ").add_count(state.changes.kept.count).add(" are listed");
    ImGui::SameLine(0, em(1.5f));
    show_text(count.text, Ink::faint);
    draw_change_rows(f);
}

} // namespace mrti_inspector
