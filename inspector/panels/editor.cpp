/* The rows of structs, unions, arrays and lists. */
#include "editor.h"

namespace mrti_inspector
{

void Cursor::fill(Command &command, const char *text, const char *member) const
{
    command.target = target;
    command.path = path;
    if (member)
        command.path.add(".").add(member);
    command.scope = smaller(scope, command.path.length);
    command.transient = transient;
    bool whole = command.path.length + 1 < sizeof command.path.text;
    command.verb = whole && command.text.assign(text) ? Verb::set : Verb::none;
    if (command.verb == Verb::none)
        frame.state.timeline.notice =
            Line().add(whole ? "There is not enough memory for an edit." : "The field's path is too long.");
}

void Cursor::set(const char *text, const char *member) const
{
    fill(frame.state.command, text, member);
}

/// A place, and what it held in the previous moment. `old.data` is NULL if that is not known.
struct Shown {
    Place now, old;
};

static void draw_place(const Cursor &at, const char *label, Shown shown);

static void draw_fields(const Cursor &at, const MrtType *record, const void *now, const void *old)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const MrtField *field = &record->fields[i];
        if (!is_selected(field, now))
            continue;
        Cursor inner = at;
        add_to_path(inner.path, field);
        inner.transient = at.transient || field->transient;
        inner.scope = is_selector(record, field) ? at.path.length : SIZE_MAX;
        bool compares = old && is_saved(field) && is_selected(field, old);
        draw_place(inner, field->name,
                   {field_place(field, now), compares ? field_place(field, old) : Place()});
    }
}

static void next_row()
{
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
}

static Page page_row(size_t count)
{
    if (count > PAGE_SIZE_IN_ROWS) {
        next_row();
        ImGui::TableNextColumn();
    }
    return choose_page(count);
}

static void draw_element(const Cursor &at, size_t i, Shown element)
{
    Cursor inner = at;
    Line label = Line().format("[%zu]", i);
    inner.path.add(label.text);
    inner.scope = SIZE_MAX;
    draw_place(inner, label.text, element);
}

static void draw_array(const Cursor &at, Shown array)
{
    Page page = page_row(place_length(array.now));
    for (size_t i = page.first; i < page.end; i++) {
        bool compares = array.old.data && i < place_length(array.old);
        draw_element(at, i, {element_place(array.now, i), compares ? element_place(array.old, i) : Place()});
    }
}

static Line text_at(const MrtWorld *w, const Cursor &at)
{
    char text[sizeof(Line::text)];
    target_text(w, at.target, at.path.text, text, sizeof text);
    return Line().add(text);
}

static void explain_field(const Cursor &at, const MrtField *field, bool changed)
{
    if (!ImGui::IsItemHovered())
        return;
    Line more;
    if (field->has_min)
        more.format("At least %g. ", field->min);
    if (field->has_max)
        more.format("At most %g. ", field->max);
    more.add(field->unique ? "Unique. " : "").add(field->indexed ? "Indexed. " : "");
    more.add(is_saved(field) ? "" : "Not saved. ");
    if (changed)
        more.add("It was ").add(text_at(at.frame.previous, at).text);
    explain(field->doc, more.length != 0 ? more.text : nullptr);
}

// The menu of an element of a list, which is the whole path.
static void offer_element_menu(const Cursor &at)
{
    if (at.path.text[0] != '[' || strchr(at.path.text, ']')[1] != '\0' ||
        !ImGui::BeginPopupContextItem("element"))
        return;
    size_t position = static_cast<size_t>(strtoull(at.path.text + 1, nullptr, 10));
    if (ImGui::MenuItem("Insert before"))
        at.frame.ask(Verb::insert_element, at.target).number = position;
    if (ImGui::MenuItem("Erase"))
        at.frame.ask(Verb::erase_element, at.target).number = position;
    ImGui::EndPopup();
}

static void draw_place(const Cursor &at, const char *label, Shown shown)
{
    Place place = shown.now;
    bool leaf = is_leaf(place);
    bool changed = shown.old.data && (leaf ? !same_leaf(at.frame.world, place, at.frame.previous, shown.old)
                                           : place.count != shown.old.count);
    // What is large or repeated starts closed, so that one value does not hide the others.
    bool starts_open = place.rank == 0 ? *label != '[' || place.field->type == nullptr : place.count <= 4;
    next_row();
    ImGui::PushID(label);
    ImGui::PushStyleColor(ImGuiCol_Text, ink_color(changed ? Ink::changed : Ink::plain));
    bool open = false;
    if (leaf)
        ImGui::TextUnformatted(label);
    else
        open = ImGui::TreeNodeEx(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    explain_field(at, place.field, changed);
    offer_element_menu(at);

    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    if (leaf)
        draw_leaf(at, place);
    else if (place.rank != 0)
        show_text(Line()
                      .add_count(place_length(place))
                      .add(place_length(place) == 1 ? " element" : " elements")
                      .text,
                  Ink::faint);
    else if (!open && at.target.id != MRT_NO_ID && !place.field->type->is_union && place.field->size <= 256)
        show_text(text_at(at.frame.world, at).text, Ink::faint);

    if (open && place.rank != 0)
        draw_array(at, shown);
    else if (open)
        draw_fields(at, place.field->type, place.data, shown.old.data);
    if (open)
        ImGui::TreePop();
    ImGui::PopID();
}

static void draw_list(const Cursor &at, const MrtType *type, MrtListView now, MrtListView old)
{
    next_row();
    show_text(Line().add_count(now.count).add(now.count == 1 ? " element" : " elements").text, Ink::faint);
    ImGui::TableNextColumn();
    if (ImGui::Button("Push"))
        at.frame.ask(Verb::insert_element, at.target).number = now.count;
    explain("Add an element at the end. Right-click an index to insert or erase there.");
    ImGui::SameLine();
    if (button_if(now.count != 0, "Pop"))
        at.frame.ask(Verb::erase_element, at.target).number = now.count - 1;
    Page page = page_row(now.count);
    for (size_t i = page.first; i < page.end; i++)
        draw_element(
            at, i,
            {list_element_place(type, now, i), i < old.count ? list_element_place(type, old, i) : Place()});
}

static bool begin_fields()
{
    if (!ImGui::BeginTable("fields", 2, ImGuiTableFlags_NoSavedSettings))
        return false;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 0.36f);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 0.64f);
    return true;
}

void draw_value(const Frame &f, Target target)
{
    const MrtType *type = mrt_world_type(f.world, target.id);
    const void *now = target_value(f.world, target);
    if (!now || !begin_fields())
        return;
    bool is_event = type->role == MRT_ROLE_EVENT;
    const void *old =
        f.previous && !type->transient && !is_event ? target_value(f.previous, target) : nullptr;
    Cursor at = {f, target, Line(), SIZE_MAX, false, is_event};
    if (type->element)
        draw_list(at, type, read_as<MrtListView>(now), old ? read_as<MrtListView>(old) : MrtListView());
    else
        draw_fields(at, type, now, old);
    ImGui::EndTable();
}

void draw_constant(const Frame &f, const MrtType *type, const void *value)
{
    if (!value || !begin_fields())
        return;
    draw_fields({f, {MRT_NO_ID, MRT_NULL, MRT_NULL}, Line(), SIZE_MAX, false, true}, type, value, nullptr);
    ImGui::EndTable();
}

} // namespace mrti_inspector
