/* Carries the unsaved fields of one value over, by the steps of a plan. */
#include "extras/adopt/carry.h"
#include "extras/fields/live.h"

// The same struct, array or element in the old value, the new one, and the new one's defaults.
typedef struct SamePart {
    const unsigned char *from; ///< NULL if the old value does not have it.
    unsigned char *to;
    const unsigned char *defaults; ///< NULL for a named union that is not live there.
} SamePart;

static void carry_struct(const MrtiCarry *carry, MrtiCarryStep *step, SamePart holder);

static void report_once(const MrtiCarry *carry, MrtiCarryStep *step, const char *why)
{
    if (!step->reported)
        mrti_load_drop(carry->in, step->type, step->path, why);
    step->reported = true;
}

static const MrtEnumValue *value_numbered(const MrtEnum *enumeration, uint32_t number)
{
    for (size_t i = 0; i < enumeration->value_count; i++)
        if ((uint32_t)enumeration->values[i].value == number)
            return &enumeration->values[i];
    return NULL;
}

// False if the value is gone. As in a load, a number with no name is a set of flags if each bit has a name.
static bool renumber_enum(const MrtiCarry *carry, MrtiCarryStep *step, uint32_t *number)
{
    const MrtEnum *from = step->from->enumeration, *to = step->to->enumeration;
    const MrtEnumValue *named = value_numbered(from, *number);
    uint32_t renumbered = 0;
    bool lost = false;
    for (uint64_t rest = named ? 1 : *number; rest != 0;) {
        uint32_t bit = 1u << mrti_pop_bit(&rest);
        const MrtEnumValue *old = named ? named : value_numbered(from, bit);
        if (!old)
            return true;
        const MrtEnumValue *successor = mrti_enum_successor(to, old);
        renumbered |= successor ? (uint32_t)successor->value : 0;
        lost |= !successor;
    }
    if (lost)
        report_once(carry, step, "a value of its enum is gone");
    *number = renumbered;
    return !(named && lost);
}

static void carry_number(const MrtiCarry *carry, MrtiCarryStep *step, SamePart element)
{
    MrtiNumber number = mrti_number_at(step->from, element.from);
    if (step->renumbers) {
        uint32_t bits = (uint32_t)number.bits;
        if (!renumber_enum(carry, step, &bits))
            return;
        number = mrti_number_of(MRT_KIND_ENUM, sizeof bits, bits);
    }
    if (!mrti_number_store(step->to, element.to, number))
        report_once(carry, step, "the field cannot hold a value that it had");
}

static bool points_into_world(const MrtiWorld *w, const void *element)
{
    const void *pointer;
    memcpy(&pointer, element, sizeof pointer);
    return (uintptr_t)pointer - (uintptr_t)w->block < w->block_size;
}

static void carry_leaf(const MrtiCarry *carry, MrtiCarryStep *step, SamePart element)
{
    MrtKind kind = step->to->kind;
    if (kind != step->from->kind || step->renumbers) {
        carry_number(carry, step, element);
    } else if (kind == MRT_KIND_STRING) {
        MrtString string;
        memcpy(&string, element.from, sizeof string);
        string = string <= carry->in->string_count ? carry->in->strings[string] : 0;
        memcpy(element.to, &string, sizeof string);
    } else if (kind == MRT_KIND_POINTER && points_into_world(carry->old, element.from)) {
        report_once(carry, step, "it pointed into the old world");
    } else {
        memcpy(element.to, element.from, step->to->size);
    }
}

static SamePart part_at(SamePart whole, size_t from_offset, size_t to_offset)
{
    return (SamePart){whole.from ? whole.from + from_offset : NULL, whole.to + to_offset,
                      whole.defaults ? whole.defaults + to_offset : NULL};
}

// Where the element at an old position is now, or SIZE_MAX. As in a load, it keeps its index in each
// dimension, and a dimension that only one side has counts as having a length of one on the other.
static size_t position_now(const MrtField *from, const MrtField *to, size_t old_position)
{
    size_t position = 0, old_stride = from->count;
    for (size_t i = 0; i < from->rank || i < to->rank; i++) {
        size_t length = i < to->rank ? to->dimensions[i] : 1;
        old_stride /= i < from->rank ? from->dimensions[i] : 1;
        if (old_position / old_stride >= length)
            return SIZE_MAX;
        position = position * length + old_position / old_stride;
        old_position %= old_stride;
    }
    return position;
}

static void carry_field(const MrtiCarry *carry, MrtiCarryStep *step, SamePart holder)
{
    const MrtField *from = step->from, *to = step->to;
    size_t count = from && holder.from ? mrt_field_live_count(from, holder.from) : 0;
    SamePart field = part_at(holder, from ? from->offset : 0, to->offset);
    if (!holder.defaults || !mrti_is_selected(to, holder.defaults))
        field.defaults = to->defaults;
    if (step->whole && to->tag && field.defaults && !mrti_is_union(to))
        memcpy(field.to, field.defaults, to->count * to->size);
    if (step->whole && to->counter)
        mrti_set_count(to, holder.to, step->lost ? 0 : mrti_live_length(to, holder.to));
    if (count == 0 && mrti_is_union(to))
        carry_struct(carry, step->inner, (SamePart){NULL, field.to, field.defaults});
    for (size_t i = 0; i < count; i++) {
        size_t position = to->kind == MRT_KIND_STRUCT ? position_now(from, to, i) : i;
        if (to->kind != MRT_KIND_STRUCT)
            carry_leaf(carry, step, part_at(field, i * from->size, i * to->size));
        else if (position != SIZE_MAX)
            carry_struct(carry, step->inner, part_at(field, i * from->size, position * to->size));
    }
}

static void carry_struct(const MrtiCarry *carry, MrtiCarryStep *step, SamePart holder)
{
    for (; step; step = step->next)
        if (mrti_is_selected(step->to, holder.to))
            carry_field(carry, step, holder);
}

void mrti_carry_value(const MrtiCarry *carry, const void *from, void *to)
{
    carry_struct(carry, carry->steps, (SamePart){from, to, carry->defaults});
}
