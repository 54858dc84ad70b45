/* Moving arrays and sets to the new indexes, and making the references in values follow. */
#include <string.h>

#include "base/bytes.h"
#include "base/layout.h"
#include "base/pages.h"
#include "extras/compact/compact.h"
#include "extras/fields/walk.h"
#include "mortise/internal/slotmap.h"

/* ---- Arrays and sets ---- */

// Each exchange puts one element in its place for good, so this takes linear time.
void mrti_compact_array(const MrtiCompaction *c, void *array, size_t size, const MrtiBitset *members)
{
    unsigned char *elements = array;
    uint32_t *waiting = c->world->scratch_table; // By index. It is all zero between calls.
    MRTI_EACH_MEMBER (index, members, c->limit)
        waiting[index] = true;
    MRTI_EACH_MEMBER (index, members, c->limit) {
        if (!waiting[index])
            continue;
        waiting[index] = false;
        uint32_t target = c->new_indexes[index];
        for (; waiting[target]; target = c->new_indexes[target]) {
            mrti_swap_bytes(elements + index * size, elements + target * size, size);
            waiting[target] = false;
        }
        if (target != index)
            mrti_copy_value(elements + target * size, elements + index * size, size);
    }
}

void mrti_compact_set(const MrtiCompaction *c, MrtiBitset *set)
{
    uint32_t *members = c->world->scratch_list, count = 0;
    MRTI_EACH_MEMBER (index, set, c->limit)
        members[count++] = c->new_indexes[index];
    mrti_bitset_clear(set, c->limit);
    for (uint32_t i = 0; i < count; i++)
        mrti_bitset_add(set, members[i]);
}

void mrti_compact_discard(const MrtiCompaction *c, void *start, size_t size)
{
    if (mrti_layout_reserves(&c->world->desc))
        mrti_pages_discard(start, size);
}

/* ---- Values ---- */

typedef struct CompactedValue {
    const MrtiCompaction *c;
    unsigned char *value;
    bool changed;
} CompactedValue;

static bool must_follow(const MrtiCompaction *c, const MrtField *field)
{
    return field->kind == MRT_KIND_ENTITY ? !c->marks_strings : field->kind == MRT_KIND_STRING && c->strings;
}

// A stale handle is left as it is. Generations only rise, so it stays stale.
static bool follow_entity(const MrtiCompaction *c, MrtEntity *e)
{
    if (e->index >= c->limit || !(e->generation & 1) || c->old_generations[e->index] != e->generation ||
        c->new_indexes[e->index] == e->index)
        return false;
    *e = mrti_handle_at(&c->world->entities, c->new_indexes[e->index]);
    return true;
}

static bool follow_string(const MrtiCompaction *c, MrtString *string)
{
    if (*string == 0 || *string > c->world->strings.count)
        return false;
    if (c->marks_strings) {
        c->strings[*string] = true;
        return false;
    }
    MrtString before = *string;
    *string = c->strings[before];
    return *string != before;
}

static MrtiStep follow_field(MrtiPlace *place, void *context)
{
    CompactedValue *v = context;
    if (!mrti_is_leaf(place))
        return MRTI_ENTER;
    void *at = v->value + place->offset;
    for (size_t i = 0; must_follow(v->c, place->field) && i < place->count; i++)
        v->changed |= place->field->kind == MRT_KIND_ENTITY ? follow_entity(v->c, (MrtEntity *)at + i)
                                                            : follow_string(v->c, (MrtString *)at + i);
    return MRTI_SKIP;
}

bool mrti_compact_value(const MrtiCompaction *c, const MrtType *type, void *value)
{
    CompactedValue v = {c, value, false};
    mrti_walk_value(type, value, &(MrtiVisitor){.visit = follow_field, .context = &v});
    return v.changed;
}

static MrtiStep stop_at_reference(MrtiPlace *place, void *context)
{
    const CompactedValue *v = context;
    if (!mrti_is_leaf(place))
        return MRTI_ENTER;
    return must_follow(v->c, place->field) ? MRTI_STOP : MRTI_SKIP;
}

bool mrti_compact_affects(const MrtiCompaction *c, const MrtType *type)
{
    return !mrti_walk(type, &(MrtiVisitor){.visit = stop_at_reference, .context = &(CompactedValue){.c = c}});
}
