/* Choosing each entity's new index. The order follows from the world's state alone, and a world that is in it
 * stays as it is. */
#include <string.h>

#include "extras/compact/compact.h"
#include "handles/handles.h"
#include "store/store.h"

typedef struct Types {
    uint64_t mask[MRTI_MAX_IDS / 64];
} Types;

// Returns a hash of them. Transient types are left out, since they must not decide any handle.
static uint32_t read_types(const MrtiWorld *w, uint32_t index, Types *types)
{
    uint64_t hash = 0;
    const uint64_t *in_word = mrti_types_in_word(w, index / 64);
    for (uint32_t word = 0; word < w->entities.mask_words; word++) {
        uint64_t own = 0;
        for (uint64_t ids = in_word[word]; ids != 0;) {
            uint32_t id = word * 64 + mrti_pop_bit(&ids);
            const MrtiStore *store = mrti_store(w, (MrtId)id);
            own |= (uint64_t)(mrti_bitset_has(&store->present, index) && !store->type->transient) << id % 64;
        }
        types->mask[word] = own;
        hash = mrti_hash_mask_word(hash, own);
    }
    return (uint32_t)(hash >> 32);
}

// `table` is open-addressed, and holds the first entity of each class.
static void find_classes(MrtiOrdering *o, uint32_t *table)
{
    const MrtiWorld *w = o->world;
    uint32_t size = 2 * o->count;
    memset(table, 0xff, size * sizeof *table);
    for (uint32_t i = 0; i < o->count; i++) {
        Types own, other;
        uint32_t index = o->indexes[i], probe = (uint32_t)((uint64_t)read_types(w, index, &own) * size >> 32);
        for (; table[probe] != MRTI_NONE; probe = probe + 1 == size ? 0 : probe + 1) {
            read_types(w, table[probe], &other);
            if (memcmp(own.mask, other.mask, w->entities.mask_words * sizeof *own.mask) == 0)
                break;
        }
        if (table[probe] == MRTI_NONE)
            table[probe] = index;
        o->classes[index] = table[probe];
    }
}

static void forget_ranks(MrtiOrdering *o)
{
    memset(o->ranks, 0xff, o->world->entities.limit * sizeof *o->ranks);
    o->rank_count = 0;
}

// A counting sort. A class that has no rank yet gets the next when it is first met.
static void sort_by_class(MrtiOrdering *o, const uint32_t *indexes, uint32_t count, uint32_t *sorted)
{
    memset(o->starts, 0, o->count * sizeof *o->starts);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *rank = &o->ranks[o->classes[indexes[i]]];
        if (*rank == MRTI_NONE)
            *rank = o->rank_count++;
        o->starts[*rank]++;
    }
    for (uint32_t rank = 0, start = 0; rank < o->rank_count; rank++) {
        uint32_t size = o->starts[rank];
        o->starts[rank] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        sorted[o->starts[o->ranks[o->classes[indexes[i]]]]++] = indexes[i];
}

void mrti_order_leaders(MrtiOrdering *o, const uint32_t *indexes, uint32_t count, uint32_t *sorted)
{
    forget_ranks(o);
    sort_by_class(o, indexes, count, sorted);
}

// Such an index can take no other entity, and would be lost if its own one left.
static bool is_on_last_generation(const MrtiHandles *handles, uint32_t index)
{
    return handles->generations[index] >= MRTI_RETIRED - 1;
}

void mrti_choose_indexes(MrtiCompaction *c, MrtiCompactParts parts)
{
    const MrtiWorld *w = c->world;
    // The two arrays of the result are free until there is one.
    MrtiOrdering o = {.world = w,
                      .indexes = w->scratch_list,
                      .spare = c->old_generations,
                      .classes = c->new_indexes,
                      .ranks = w->scratch_table,
                      .starts = w->scratch_table + c->limit};
    MRTI_EACH_MEMBER (index, &w->entities.alive, c->limit)
        o.indexes[o.count++] = index;
    find_classes(&o, w->scratch_table);
    forget_ranks(&o);
    for (; *parts; parts++)
        if ((*parts)()->order)
            (*parts)()->order(&o);
    sort_by_class(&o, o.indexes, o.count, o.spare);

    for (uint32_t i = 0, next = 0; i < o.count; i++) {
        uint32_t index = o.spare[i];
        bool stays = is_on_last_generation(&w->entities, index);
        while (!stays && is_on_last_generation(&w->entities, next))
            next++;
        c->new_indexes[index] = stays ? index : next++;
    }
}
