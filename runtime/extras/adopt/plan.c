/* Matches the unsaved fields of an old type to those of today's. */
#include <stdio.h>

#include "extras/adopt/carry.h"
#include "extras/fields/walk.h"

// A struct in both schemas.
typedef struct StructPair {
    MrtiLoader *in;
    const char *type, *path;
    const MrtType *from, *to; ///< `from` is NULL for a union that is new.
    bool whole;
} StructPair;

static MrtiCarryStep *plan_struct(const StructPair *pair);

const MrtEnumValue *mrti_enum_successor(const MrtEnum *enumeration, const MrtEnumValue *old)
{
    for (size_t i = 0; i < enumeration->value_count; i++)
        if (mrti_was_named(enumeration->values[i].name, enumeration->values[i].was, old->name))
            return &enumeration->values[i];
    return NULL;
}

static bool keeps_its_numbers(const MrtEnum *from, const MrtEnum *to)
{
    for (size_t i = 0; i < from->value_count; i++) {
        const MrtEnumValue *successor = mrti_enum_successor(to, &from->values[i]);
        if (!successor || successor->value != from->values[i].value)
            return false;
    }
    return true;
}

static const MrtField *old_field(const StructPair *pair, const MrtField *field)
{
    const MrtField *namesake = mrt_type_field(pair->from, field->name);
    return namesake ? namesake : mrt_type_field(pair->from, field->was);
}

// As a load spells it: "[]" follows the name for each dimension that is entered.
static const char *path_of(const StructPair *pair, const char *name, size_t rank)
{
    char path[256];
    (void)snprintf(path, sizeof path, "%s%s%s", pair->path, *pair->path ? "." : "", name);
    for (size_t used = strlen(path); rank-- > 0 && used + 2 < sizeof path; used += 2)
        memcpy(path + used, "[]", 3);
    return mrti_load_keep(pair->in, path);
}

// The load has reported what was saved, and nobody expects the rest of a library to come along.
static void report_lost(const StructPair *pair, const MrtField *from, const char *why)
{
    if ((pair->whole || !mrti_is_saved(from)) && !from->points_into_code)
        mrti_load_drop(pair->in, pair->type, path_of(pair, from->name, 0), why);
}

static bool is_selector_in(const MrtType *type, const MrtField *selector)
{
    for (const MrtField *field = type->fields; field != type->fields + type->field_count; field++)
        if (field->tag == selector || field->counter == selector ||
            (mrti_is_union(field) && is_selector_in(field->type, selector)))
            return true;
    return false;
}

static bool types_agree(const MrtField *from, const MrtField *to)
{
    if (from->kind == MRT_KIND_STRUCT && to->kind == MRT_KIND_STRUCT)
        return from->type->is_union == to->type->is_union;
    if (from->size != to->size || from->count != to->count || from->points_into_code || to->points_into_code)
        return false;
    if (from->kind == MRT_KIND_KEY && to->kind == MRT_KIND_KEY)
        return mrti_was_named(to->type->name, to->type->was, from->type->name);
    return from->kind == to->kind || (mrti_is_number(from->kind) && mrti_is_number(to->kind));
}

static const char *why_lost(const StructPair *pair, const MrtField *from, const MrtField *to)
{
    // The load has built indexes, and filled in unions and arrays, by the default of such a field.
    if (!pair->whole && (to->unique || to->indexed || is_selector_in(pair->to, to)))
        return "it is a key, a count or a tag now, and was not saved";
    return types_agree(from, to) ? NULL : "the field has another type or size now";
}

// Returns whether there is anything to do.
static bool plan_field(const StructPair *pair, MrtiCarryStep *step)
{
    const MrtField *to = step->to, *from = old_field(pair, to);
    bool carried = pair->whole || !mrti_is_saved(to) || (from && !mrti_is_saved(from));
    const char *why = from && carried ? why_lost(pair, from, to) : NULL;
    step->lost = why != NULL;
    if (step->lost)
        report_lost(pair, from, why);
    else if (from && (carried || (from->kind == MRT_KIND_STRUCT && to->kind == MRT_KIND_STRUCT)))
        step->from = from;
    if (step->from && carried && mrti_is_saved(from))
        mrti_take_drop(pair->in, pair->type, path_of(pair, from->name, 0));
    if (step->from && to->kind == MRT_KIND_ENUM && from->kind == MRT_KIND_ENUM)
        step->renumbers = !keeps_its_numbers(from->enumeration, to->enumeration);

    if (to->kind == MRT_KIND_STRUCT && (step->from || (pair->whole && mrti_is_union(to))))
        step->inner = plan_struct(&(StructPair){pair->in, pair->type, path_of(pair, to->name, to->rank),
                                                step->from ? from->type : NULL, to->type, carried});
    if (step->from && carried && from->count > to->count)
        mrti_load_drop(pair->in, pair->type, path_of(pair, to->name, 0), "the array is shorter now");
    return step->inner || (step->from && to->kind != MRT_KIND_STRUCT) ||
           (pair->whole && mrti_is_dependent(to));
}

static void report_gone_fields(const StructPair *pair)
{
    bool *kept = mrti_load_allocate(pair->in, pair->from->field_count, sizeof *kept);
    for (size_t i = 0; kept && i < pair->to->field_count; i++) {
        const MrtField *from = old_field(pair, &pair->to->fields[i]);
        if (from)
            kept[from - pair->from->fields] = true;
    }
    for (size_t i = 0; kept && i < pair->from->field_count; i++)
        if (!kept[i])
            report_lost(pair, &pair->from->fields[i], "the field is gone");
}

static MrtiCarryStep *plan_struct(const StructPair *pair)
{
    MrtiCarryStep *first = NULL, **end = &first;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; mrti_load_ok(pair->in) && i < pair->to->field_count; i++) {
            MrtiCarryStep step = {.to = &pair->to->fields[i], .whole = pair->whole, .type = pair->type};
            if (pass != mrti_is_dependent(step.to) || !plan_field(pair, &step))
                continue;
            step.path = path_of(pair, step.to->name, 0);
            *end = mrti_load_allocate(pair->in, 1, sizeof step);
            if (!*end)
                return NULL;
            **end = step;
            end = &(*end)->next;
        }
    }
    if (pair->from)
        report_gone_fields(pair);
    return first;
}

MrtiCarry mrti_plan_carry(MrtiLoader *in, const MrtiWorld *old, const MrtType *from, const MrtType *to,
                          bool whole)
{
    return (MrtiCarry){in, old, to->defaults, plan_struct(&(StructPair){in, to->name, "", from, to, whole})};
}
