/* The widgets for text, enums, references and what cannot be edited. */
#include "editor.h"

namespace mrti_inspector
{

/* ---- Text ---- */

// What is typed waits in `typed` until the user leaves the box.
static void draw_text_box(const Cursor &at, TextView text)
{
    MrtInspector &state = at.frame.state;
    Text &box = state.text_box;
    if (!box.reserve(larger(text.length, state.typed.text.room) + 4096) ||
        !box.assign(text.chars, text.length)) {
        show_text("There is no memory to show it.", Ink::removed);
        return;
    }
    bool edited = memchr(text.chars, '\n', text.length)
                      ? ImGui::InputTextMultiline("##text", box.items, box.room, ImVec2(-1, em(5)))
                      : ImGui::InputText("##text", box.items, box.room);
    if (edited) {
        at.fill(state.typed, box.items, nullptr);
        if (strlen(box.items) == text.length && memcmp(box.items, text.chars, text.length) == 0)
            state.typed.verb = Verb::none;
    }
    if (ImGui::IsItemDeactivated() && key_pressed(ImGuiKey_Escape))
        state.typed.verb = Verb::none;
    if (ImGui::IsItemActive() && state.typed.target == at.target &&
        strcmp(state.typed.path.text, at.path.text) == 0)
        state.still_typing = true;
}

// For what ImGui has no widget: a long double.
static void draw_as_text(const Cursor &at, Place leaf)
{
    char text[128];
    if (at.target.id != MRT_NO_ID)
        target_text(at.frame.world, at.target, at.path.text, text, sizeof text);
    else
        mrt_text_copy(text, sizeof text, Line().format("%Lg", read_as<long double>(leaf.data)).text);
    draw_text_box(at, {text, strlen(text)});
}

/* ---- Enums ---- */

static uint32_t named_bits(const MrtEnum *type)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < type->value_count; i++) {
        uint32_t value = static_cast<uint32_t>(type->values[i].value);
        bits |= (value & (value - 1)) == 0 ? value : 0;
    }
    return bits;
}

// A schema does not say which enums are flags. Those whose values just count up are taken not to be.
static bool looks_like_flags(const MrtEnum *type)
{
    uint32_t bits = named_bits(type);
    bool counts_up = true, made_of_bits = (bits & (bits - 1)) != 0;
    for (size_t i = 0; i < type->value_count; i++) {
        uint32_t value = static_cast<uint32_t>(type->values[i].value);
        counts_up = counts_up && value == static_cast<uint32_t>(type->values[0].value) + i;
        made_of_bits = made_of_bits && (value & ~bits) == 0;
    }
    return made_of_bits && !counts_up;
}

static Line enum_text(const MrtEnum *type, uint32_t value)
{
    Line text;
    uint32_t left = value;
    for (size_t i = 0; i < type->value_count; i++) {
        uint32_t named = static_cast<uint32_t>(type->values[i].value);
        if (named == value)
            return Line().add(type->values[i].name);
        if ((named & (named - 1)) == 0 && (named & left) != 0) {
            text.add(text.length != 0 ? " | " : "").add(type->values[i].name);
            left ^= named;
        }
    }
    return left == 0 && value != 0 ? text
                                   : Line().format("%ld", static_cast<long>(static_cast<int32_t>(value)));
}

static void draw_enum(const Cursor &at, Place leaf)
{
    const MrtEnum *type = leaf.field->enumeration;
    uint32_t value = static_cast<uint32_t>(read_bits(leaf.data, leaf.field->size));
    for (size_t i = 0; leaf.field->size < 4 && i < type->value_count; i++) // A short enum may be signed.
        if (type->values[i].value + (1 << 8 * leaf.field->size) == static_cast<int>(value))
            value = static_cast<uint32_t>(type->values[i].value);
    if (!ImGui::BeginCombo("##enum", enum_text(type, value).text, ImGuiComboFlags_HeightLarge)) {
        explain(type->doc);
        return;
    }
    bool flags = looks_like_flags(type) && at.scope == SIZE_MAX;
    for (size_t i = 0; i < type->value_count; i++) {
        const MrtEnumValue &choice = type->values[i];
        uint32_t bits = static_cast<uint32_t>(choice.value);
        bool on = (value & bits) == bits;
        if (!flags || bits == 0) {
            if (ImGui::Selectable(choice.name, bits == value) && bits != value)
                at.set(choice.name);
        } else if (ImGui::Checkbox(choice.name, &on)) {
            at.set(
                Line()
                    .format("%ld", static_cast<long>(static_cast<int32_t>(on ? value | bits : value & ~bits)))
                    .text);
        }
        explain(choice.doc);
    }
    ImGui::EndCombo();
}

/* ---- References ---- */

static void draw_reference(const Cursor &at, Place leaf)
{
    const Frame &f = at.frame;
    MrtEntity handle = read_as<MrtEntity>(leaf.data), chosen = handle;
    bool is_key = leaf.field->kind == MRT_KIND_KEY;
    MrtId pool = is_key ? mrt_world_find_type(f.world, leaf.field->type->name) : MRT_NO_ID;
    bool picked = false;
    if (!at.read_only) {
        picked = is_key ? pick_key(f, pool, chosen) : pick_entity(f, "...", true, chosen);
        ImGui::SameLine();
    }
    if (is_key)
        key_link(f, pool, handle);
    else
        entity_link(f, handle);
    picked = picked || (!is_key && !at.read_only && accept_entity(chosen));
    if (picked && !mrt_same(chosen, handle))
        at.set(handle_text(chosen).text);
}

static void draw_opaque(Place leaf)
{
    Line text;
    if (leaf.field->kind == MRT_KIND_POINTER) {
        uint64_t address = read_bits(leaf.data, smaller(leaf.field->size, sizeof address));
        text.format(address != 0 ? "0x%llx" : "NULL", static_cast<unsigned long long>(address));
    }
    for (size_t i = 0; leaf.field->kind == MRT_KIND_EXTERN && i < smaller<size_t>(leaf.field->size, 64); i++)
        text.format("%02x ", leaf.data[i]);
    show_text(text.text, Ink::faint);
}

static void draw_plain_leaf(const Cursor &at, Place leaf)
{
    if (is_text(leaf)) {
        draw_text_box(at, place_text(at.frame.world, leaf));
    } else if (is_vector(leaf)) {
        draw_vector(at, leaf);
    } else if (leaf.field->kind == MRT_KIND_ENUM) {
        draw_enum(at, leaf);
    } else if (leaf.field->kind == MRT_KIND_BOOL) {
        bool on = read_bits(leaf.data, leaf.field->size) != 0;
        if (ImGui::Checkbox("##bool", &on))
            at.set(on ? "true" : "false");
    } else if (leaf.field->size > sizeof(double)) {
        draw_as_text(at, leaf);
    } else {
        draw_number(at, leaf);
    }
}

void draw_leaf(const Cursor &at, Place leaf)
{
    MrtKind kind = leaf.field->kind;
    if (kind == MRT_KIND_ENTITY || kind == MRT_KIND_KEY) {
        draw_reference(at, leaf);
    } else if (kind == MRT_KIND_POINTER || kind == MRT_KIND_EXTERN) {
        draw_opaque(leaf);
    } else {
        ImGui::BeginDisabled(at.read_only);
        ImGui::PushItemWidth(-1);
        draw_plain_leaf(at, leaf);
        ImGui::PopItemWidth();
        ImGui::EndDisabled();
    }
}

} // namespace mrti_inspector
