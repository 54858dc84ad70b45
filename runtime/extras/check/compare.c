/* Finding where two worlds differ. It looks at just what the hash covers. */
#include <stdio.h>

#include "../forest.h"
#include "../layout.h"
#include "dump.h"
#include "mortise/internal/access.h"
#include "mortise/internal/extras.h"
#include "scalar.h"
#include "walk.h"

typedef struct Comparison {
    const MrtiWorld *a, *b;
    MrtDifference *difference;
    const unsigned char *a_value, *b_value;
    char detail[160];
} Comparison;

// Always true, for the caller to return.
static bool found(Comparison *c, const char *type, const char *detail)
{
    MrtDifference *d = c->difference;
    char owner[48] = "";
    if (!mrt_is_null(d->entity))
        (void)snprintf(owner, sizeof owner, "entity %lu:%lu%s", (unsigned long)d->entity.index,
                       (unsigned long)d->entity.generation, type ? ", " : "");
    d->type = type;
    (void)snprintf(d->message, sizeof d->message, "%s%.40s%s%s%s%s", owner, type ? type : "",
                   *d->field ? "." : "", d->field, type || *owner ? ": " : "", detail);
    return true;
}

static MrtiStep compare_place(MrtiPlace *place, void *context)
{
    Comparison *c = context;
    const MrtField *field = place->field;
    if (field && !mrti_is_saved(field))
        return MRTI_SKIP;
    if (!mrti_is_scalar(place) || place->rank != 0)
        return MRTI_ENTER;
    const void *a = c->a_value + place->offset, *b = c->b_value + place->offset;
    if (mrti_scalar_bits(field, a) == mrti_scalar_bits(field, b))
        return MRTI_SKIP;
    char a_text[64], b_text[64];
    mrti_dump_element(c->a, field, a, a_text, sizeof a_text);
    mrti_dump_element(c->b, field, b, b_text, sizeof b_text);
    mrti_place_path(place, true, c->difference->field, sizeof c->difference->field);
    (void)snprintf(c->detail, sizeof c->detail, "%s against %s", a_text, b_text);
    return MRTI_STOP;
}

static bool values_differ(Comparison *c, MrtId position, uint32_t index)
{
    const MrtiStore *a = mrti_store(c->a, position), *b = mrti_store(c->b, position);
    c->a_value = mrti_value_at(a, index, a->flags, a->size);
    c->b_value = mrti_value_at(b, index, b->flags, b->size);
    return memcmp(c->a_value, c->b_value, a->size) != 0 &&
           !mrti_walk(a->type, &(MrtiVisitor){.visit = compare_place, .context = c}) &&
           found(c, a->type->name, c->detail);
}

static bool only_one_has(const MrtiBitset *a, const MrtiBitset *b, uint32_t index)
{
    return mrti_bitset_has(a, index) != mrti_bitset_has(b, index);
}

static bool types_differ(Comparison *c, MrtId id, uint32_t index)
{
    const MrtiStore *a = mrti_store(c->a, id), *b = mrti_store(c->b, id);
    bool first_has = mrti_bitset_has(&a->present, index);
    if (only_one_has(&a->present, &b->present, index))
        return found(c, a->type->name,
                     first_has ? "only the first world has it" : "only the second world has it");
    if (a->transform && only_one_has(&a->transform->pinned, &b->transform->pinned, index))
        return found(c, a->type->name, "it is pinned in only one world");
    return first_has && a->flags != MRTI_TAG && values_differ(c, id, index);
}

static bool living_entities_differ(Comparison *c, uint32_t index)
{
    const MrtiSchema *schema = c->a->schema;
    for (MrtId id = 0; id < schema->id_count; id++)
        if (types_differ(c, id, index))
            return true;
    for (int h = 0; h < schema->hierarchy_count; h++) {
        const MrtiForest *a = &c->a->forests[h], *b = &c->b->forests[h];
        if (mrti_node(a, index).parent != mrti_node(b, index).parent ||
            mrti_requested_parent(a, index) != mrti_requested_parent(b, index))
            return found(c, a->info->name, "its parent differs");
        if (mrti_node(a, index).next != mrti_node(b, index).next)
            return found(c, a->info->name, "its next sibling differs");
    }
    return only_one_has(&c->a->doomed, &c->b->doomed, index) &&
           found(c, NULL, "it awaits the sweep in only one world");
}

static uint32_t living_generation(const MrtiHandles *handles, uint32_t index)
{
    return index < handles->limit && (handles->generations[index] & 1) ? handles->generations[index] : 0;
}

// Compares the entities, or the values of the pool at a position.
static bool owners_differ(Comparison *c, const MrtiHandles *a, const MrtiHandles *b, MrtId pool)
{
    const char *name = pool != MRT_NO_ID ? c->a->schema->types[pool].name : NULL;
    for (uint32_t index = 0; index < a->limit || index < b->limit; index++) {
        uint32_t in_a = living_generation(a, index), in_b = living_generation(b, index);
        if (!name)
            c->difference->entity = (MrtEntity){index, in_a != 0 ? in_a : in_b};
        if (in_a != in_b)
            return found(c, name,
                         name ? "a key is valid in only one world" : "it is alive in only one world");
        if (in_a != 0 && (name ? values_differ(c, pool, index) : living_entities_differ(c, index)))
            return true;
    }
    c->difference->entity = MRT_NULL;
    return false;
}

static bool strings_differ(const MrtiWorld *a, const MrtiWorld *b)
{
    for (MrtString string = 1; string <= a->strings.count && string <= b->strings.count; string++)
        if (strcmp(mrti_string_text(a, string), mrti_string_text(b, string)) != 0)
            return true;
    return a->strings.count != b->strings.count;
}

static bool slots_differ(const MrtiStore *a, const MrtiStore *b)
{
    for (uint32_t slot = 0; slot < a->used && slot < b->used; slot++)
        if ((a->owners[slot].generation | b->owners[slot].generation) != 0 &&
            !mrt_same(a->owners[slot], b->owners[slot]))
            return true;
    return a->used != b->used;
}

bool mrti_world_differs(const MrtiWorld *a, const MrtiWorld *b, MrtDifference *difference)
{
    const MrtiSchema *schema = a->schema;
    MrtDifference unwanted;
    Comparison c = {.a = a, .b = b, .difference = difference ? difference : &unwanted};
    *c.difference = (MrtDifference){.type = NULL};
    if (owners_differ(&c, &a->entities, &b->entities, MRT_NO_ID))
        return true;
    for (MrtId position = schema->id_count; position < mrti_store_count(schema); position++)
        if (position < mrti_first_pool(schema) ? values_differ(&c, position, 0)
                                               : owners_differ(&c, mrti_store(a, position)->handles,
                                                               mrti_store(b, position)->handles, position))
            return true;
    if (strings_differ(a, b))
        return found(&c, NULL, "the worlds have interned different texts, or in another order");
    for (MrtId position = 0; position < mrti_store_count(schema); position++)
        if (slots_differ(mrti_store(a, position), mrti_store(b, position)))
            return found(&c, schema->types[position].name, "its values are packed in another order");
    return mrti_world_hash(a) != mrti_world_hash(b) &&
           found(&c, NULL, "the worlds hold the same, but will issue different handles or slots from now on");
}
