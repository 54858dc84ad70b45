/* The widgets for numbers, vectors, colours and rotations. */
#include "editor.h"

#include <float.h>
#include <limits.h>
#include <math.h>

namespace mrti_inspector
{

// Every digit that a double needs, with a point whatever the locale.
static Line real_text(double value)
{
    Line local = Line().format("%.17g", value), text;
    for (const char *next = local.text; *next != '\0'; next++) {
        if (strchr("0123456789+-einfa", *next))
            text.add(next, 1);
        else if (text.length == 0 || text.text[text.length - 1] != '.')
            text.add(".");
    }
    return text;
}

static double read_real(const void *data, size_t size)
{
    return size == sizeof(float) ? read_as<float>(data) : read_as<double>(data);
}

// `hints` is the field whose range applies, which for a part of a vector is the vector.
static bool drag_real(double &value, const MrtField *hints, float least_speed, bool narrow)
{
    const char *format = narrow ? "%.4g" : "%.7g";
    double low = hints->has_min ? hints->min : -DBL_MAX, high = hints->has_max ? hints->max : DBL_MAX;
    ImGuiSliderFlags flags = ImGuiSliderFlags_NoRoundToFormat;
    if (hints->has_min && hints->has_max && low >= -FLT_MAX && high <= FLT_MAX)
        return ImGui::SliderScalar("##real", ImGuiDataType_Double, &value, &low, &high, format, flags);
    float speed = larger(least_speed, fabs(value) <= FLT_MAX ? static_cast<float>(fabs(value) / 1000) : 0);
    return ImGui::DragScalar("##real", ImGuiDataType_Double, &value, speed, &low, &high, format, flags);
}

template <typename T> static T within(double hint, T low, T high)
{
    return hint <= static_cast<double>(low)    ? low
           : hint >= static_cast<double>(high) ? high
                                               : static_cast<T>(hint);
}

template <typename T>
static bool drag_integer(ImGuiDataType type, T &value, T low, T high, const MrtField *hints)
{
    T least = hints->has_min ? within(hints->min, low, high) : low;
    T most = hints->has_max ? within(hints->max, low, high) : high;
    if (hints->has_min && hints->has_max && hints->min > -1e18 && hints->max < 1e18) // As far as sliders go.
        return ImGui::SliderScalar("##integer", type, &value, &least, &most);
    return ImGui::DragScalar("##integer", type, &value, 0.25f, &least, &most);
}

// Every integer is edited in 64 bits, so that a number which is typed reaches the world, and is judged there.
void draw_number(const Cursor &at, Place number)
{
    const MrtField *field = number.field;
    if (field->kind == MRT_KIND_FLOAT) {
        double value = read_real(number.data, field->size);
        if (drag_real(value, field, 0.01f, false))
            at.set(real_text(value).text);
        return;
    }
    ImU64 bits = read_bits(number.data, field->size), top = ImU64(1) << (8 * field->size - 1);
    bool is_signed = field->kind == MRT_KIND_INT || (field->kind == MRT_KIND_CHAR && CHAR_MIN < 0);
    if (!is_signed && field->size == 8) {
        if (drag_integer<ImU64>(ImGuiDataType_U64, bits, 0, UINT64_MAX, field))
            at.set(Line().format("%llu", bits).text);
        return;
    }
    ImS64 value = static_cast<ImS64>(is_signed ? (bits ^ top) - top : bits);
    ImS64 high = static_cast<ImS64>(is_signed ? top - 1 : 2 * top - 1);
    if (drag_integer<ImS64>(ImGuiDataType_S64, value, is_signed ? -high - 1 : 0, high, field))
        at.set(Line().format("%lld", value).text);
}

/* ---- Vectors ---- */

static void set_parts(const Cursor &at, const double *parts, size_t count)
{
    Line text;
    for (size_t i = 0; i < count; i++)
        text.add(i == 0 ? "{" : ", ").add(real_text(parts[i]).text);
    at.set(text.add("}").text);
}

// Draws `count` boxes side by side. Returns which was changed, or `count`.
static size_t drag_parts(double *parts, size_t count, const MrtField *hints, float least_speed)
{
    static const ImU32 axes[] = {IM_COL32(225, 90, 85, 255), IM_COL32(110, 195, 95, 255),
                                 IM_COL32(85, 140, 235, 255), IM_COL32(170, 170, 170, 255)};
    float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
    size_t changed = count;
    for (size_t i = 0; i < count; i++) {
        ImGui::PushID(static_cast<int>(i));
        if (i != 0)
            ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(larger(width, 1.0f));
        changed = drag_real(parts[i], hints, least_speed, width < em(7)) ? i : changed;
        ImVec2 low = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(low, ImVec2(low.x + 2, ImGui::GetItemRectMax().y),
                                                  ImGui::GetColorU32(axes[i]));
        ImGui::PopID();
    }
    return changed;
}

// The angles are kept while they are dragged, because those of the result may be others for the same
// rotation.
static void draw_rotation(const Cursor &at, const double *parts)
{
    MrtInspector &state = at.frame.state;
    ImGuiID id = ImGui::GetID("rotation");
    MrtDEuler euler = state.held_rotation == id
                          ? state.held_angles
                          : mrt_dquat_to_euler({parts[0], parts[1], parts[2], parts[3]});
    double angles[] = {euler.pitch, euler.yaw, euler.roll};
    for (double &angle : angles)
        angle = fabs(angle) < 1e-9 ? 0 : angle;
    MrtField unbounded = MrtField();
    ImGui::BeginGroup();
    bool changed = drag_parts(angles, 3, &unbounded, 0.5f) != 3;
    ImGui::EndGroup();
    explain("Pitch, yaw and roll, in degrees.",
            Line().format("{%g, %g, %g, %g}", parts[0], parts[1], parts[2], parts[3]).text);
    if (changed) {
        state.held_rotation = id;
        state.held_angles = {angles[1], angles[0], angles[2]};
        MrtDQuat q = mrt_dquat_from_euler(state.held_angles);
        const double turned[] = {q.x, q.y, q.z, q.w};
        set_parts(at, turned, 4);
    }
}

static void draw_color_button(const Cursor &at, const double *parts, size_t count)
{
    float color[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < count; i++)
        color[i] = static_cast<float>(parts[i]);
    ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR;
    if (ImGui::ColorEdit4("##color", color, flags | (count == 3 ? ImGuiColorEditFlags_NoAlpha : 0))) {
        const double chosen[] = {color[0], color[1], color[2], color[3]};
        set_parts(at, chosen, count);
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
}

void draw_vector(const Cursor &at, Place vector)
{
    const MrtType *type = vector.field->type;
    size_t count = type->field_count;
    double parts[4] = {0, 0, 0, 0};
    for (size_t i = 0; i < count; i++)
        parts[i] = read_real(vector.data + type->fields[i].offset, type->fields[i].size);
    if (type->role == MRT_ROLE_BUILTIN && contains(type->name, "quat")) {
        draw_rotation(at, parts);
        return;
    }
    const char *name = vector.field->name;
    if (count >= 3 && (contains(name, "color") || contains(name, "colour") || *type->fields->name == 'r'))
        draw_color_button(at, parts, count);
    size_t changed = drag_parts(parts, count, vector.field, 0.01f);
    if (changed != count)
        at.set(real_text(parts[changed]).text, type->fields[changed].name);
}

} // namespace mrti_inspector
