#include "extras/check/compare.h"

#include <stdio.h>
#include <string.h>

#include "base/report.h"
#include "extras/fields/scalar.h"
#include "extras/fields/walk.h"
#include "extras/reflect/dump.h"
#include "mortise/internal/identity.h"

bool mrti_found_difference(MrtiComparing *c, const char *type, const char *detail)
{
    MrtDifference *d = c->difference;
    char owner[48] = "";
    if (!mrt_is_null(d->entity))
        (void)snprintf(owner, sizeof owner, "entity %lu:%lu%s", (unsigned long)d->entity.index,
                       (unsigned long)d->entity.generation, type ? ", " : "");
    d->type = type;
    (void)snprintf(d->message, sizeof d->message, "%s%.40s%s%s%s%s", owner, type ? type : "",
                   *d->field && *d->field != '[' ? "." : "", d->field, type || *owner ? ": " : "", detail);
    mrti_clean_line(d->message);
    return true;
}

typedef struct ValuePair {
    MrtiComparing *c; // NULL if the difference is not to be described.
    const unsigned char *a, *b;
    char detail[160];
} ValuePair;

static MrtiStep compare_place(MrtiPlace *place, void *context)
{
    ValuePair *pair = context;
    const MrtField *field = place->field;
    if (field && !mrti_is_saved(field))
        return MRTI_SKIP;
    if (!mrti_is_leaf(place) || (place->rank != 0 && !mrti_is_text(place)))
        return MRTI_ENTER;
    const void *a = pair->a + place->offset, *b = pair->b + place->offset;
    if (field->text ? mrti_texts_equal(a, b, place->count)
                    : mrti_scalar_bits(field, a) == mrti_scalar_bits(field, b))
        return MRTI_SKIP;
    if (pair->c) {
        char a_text[64], b_text[64];
        mrti_dump_element(pair->c->a, field, a, a_text, sizeof a_text);
        mrti_dump_element(pair->c->b, field, b, b_text, sizeof b_text);
        mrti_place_path(place, true, pair->c->difference->field, sizeof pair->c->difference->field);
        (void)snprintf(pair->detail, sizeof pair->detail, "%s against %s", a_text, b_text);
    }
    return MRTI_STOP;
}

// Once the counts and tags have been found equal, the same parts are live in both.
static bool pair_is_equal(const MrtType *type, ValuePair *pair)
{
    MrtiVisitor visitor = {.visit = compare_place, .context = pair, .selectors_first = true};
    return mrti_walk_value(type, pair->a, &visitor);
}

bool mrti_arrays_equal(const MrtType *type, const void *a, const void *b, size_t count)
{
    for (const unsigned char *first = a, *second = b; count-- > 0; first += type->size, second += type->size)
        if (memcmp(first, second, type->size) != 0 &&
            !pair_is_equal(type, &(ValuePair){.a = first, .b = second}))
            return false;
    return true;
}

bool mrti_values_differ(MrtiComparing *c, const MrtType *type, const void *a, const void *b)
{
    if (mrti_arrays_equal(type, a, b, 1))
        return false;
    ValuePair pair = {.c = c, .a = a, .b = b};
    return !pair_is_equal(type, &pair) && mrti_found_difference(c, type->name, pair.detail);
}

bool mrti_elements_differ(MrtiComparing *c, const MrtType *list, size_t position, const void *a,
                          const void *b)
{
    ValuePair pair = {.c = c, .a = a, .b = b};
    if (mrti_arrays_equal(list->element, a, b, 1) || pair_is_equal(list->element, &pair))
        return false;
    // The position takes the place of the element's field, `value`.
    char *field = c->difference->field, inner[sizeof c->difference->field];
    memcpy(inner, field, sizeof inner);
    (void)snprintf(field, sizeof inner, "[%zu]%.100s", position, inner + strlen(list->element->fields->name));
    return mrti_found_difference(c, list->name, pair.detail);
}

static bool entity_differs(MrtiComparing *c, uint32_t index, MrtiStateParts parts)
{
    uint32_t in_a = mrti_living_generation(&c->a->entities, index),
             in_b = mrti_living_generation(&c->b->entities, index);
    c->difference->entity = (MrtEntity){index, in_a != 0 ? in_a : in_b};
    if (in_a != in_b)
        return mrti_found_difference(c, NULL, "it is alive in only one world");
    MRTI_EACH_PART (part, parts, entity_differs)
        if (in_a != 0 && (*part)()->entity_differs(c, index))
            return true;
    return false;
}

bool mrti_world_differs(const MrtiWorld *a, const MrtiWorld *b, MrtDifference *difference,
                        MrtiStateParts parts)
{
    MrtDifference unwanted;
    MrtiComparing c = {a, b, difference ? difference : &unwanted};
    *c.difference = (MrtDifference){.type = NULL};
    if (!mrti_check_match(a, b))
        return mrti_found_difference(&c, NULL, "the worlds are not of the same schema, layout and release");
    for (uint32_t index = 0; index < a->entities.limit || index < b->entities.limit; index++)
        if (entity_differs(&c, index, parts))
            return true;
    c.difference->entity = MRT_NULL;
    MRTI_EACH_PART_BACKWARDS (part, parts, rest_differs)
        if ((*part)()->rest_differs(&c))
            return true;
    return mrti_world_hash(a, parts) != mrti_world_hash(b, parts) &&
           mrti_found_difference(
               &c, NULL, "the worlds hold the same, but will issue different handles or slots from now on");
}
