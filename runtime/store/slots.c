/* Which slot a new packed value gets. Queries are fast where slots ascend with indexes, so the aim is to keep
 * that order through any amount of destroying and spawning, without ever moving a value.
 *
 * 1. A hole is reserved for the index that left it. A respawn takes its predecessor's index, and so its
 * slots.
 * 2. A prefab that needs a new slot reserves a run of them, for the free indexes after its own in the word.
 * 3. Any other value takes the hole of the lowest index, or else a new slot. A spawn leaves the holes alone
 *    while they are few, since their indexes will soon be used again; so does an add, if the type has runs.
 *
 * Each slot belongs to a different index, so a packed array is never longer than a direct one. */
#include "store/store.h"

enum { VALUES_PER_KEPT_HOLE = 4 };

static bool append_run(MrtiStore *store, uint32_t word, uint64_t bits)
{
    uint64_t spare = ~(store->handles->alive.words[word] | store->reserved.words[word]) &
                     mrti_bits_from(mrti_lowest_bit(bits));
    if (!mrti_may_have_runs(store->type) ||
        store->used + mrti_count_bits(bits | spare) > store->slot_capacity)
        return false;
    uint32_t *slots = store->slots + (size_t)word * 64, used = store->used;
    for (bits |= spare; bits != 0;)
        slots[mrti_pop_bit(&bits)] = used++;
    store->used = used;
    store->has_runs = true;
    if (spare != 0) {
        mrti_bitset_add_word(&store->reserved, word, spare);
        store->first_reserved = mrti_min(store->first_reserved, word);
    }
    return true;
}

static uint32_t take_lowest_hole(MrtiStore *store)
{
    store->first_reserved =
        mrti_bitset_next_word(&store->reserved, store->first_reserved, store->handles->limit);
    uint32_t index =
        store->first_reserved * 64 + mrti_lowest_bit(store->reserved.words[store->first_reserved]);
    mrti_bitset_remove(&store->reserved, index);
    return store->slots[index];
}

void mrti_assign_slots(MrtiStore *store, uint32_t word, uint64_t bits, unsigned flags)
{
    if ((flags & MRTI_IN_RUN) && append_run(store, word, bits))
        return;
    uint32_t placed = store->count - mrti_count_bits(bits);
    bool keeps_holes = (flags & (MRTI_SPAWNED | MRTI_IN_RUN)) || store->has_runs;
    for (; bits != 0; placed++) {
        bool appends = store->used - placed <= (keeps_holes ? placed / VALUES_PER_KEPT_HOLE : 0) &&
                       store->used < store->slot_capacity;
        store->slots[word * 64 + mrti_pop_bit(&bits)] = appends ? store->used++ : take_lowest_hole(store);
    }
}

MRTI_COLD void mrti_keep_owners(MrtiStore *store)
{
    if (store->keeps_owners)
        return;
    store->keeps_owners = true;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit)
        store->owners[store->slots[index]] = mrti_handle_at(store->handles, index);
}

MRTI_COLD void mrti_drop_holes(MrtiStore *store)
{
    mrti_bitset_clear(&store->reserved, store->handles->limit);
    store->used = store->count;
    store->has_runs &= store->count != 0;
}
