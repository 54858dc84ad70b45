/* Internal. Finding, inserting and erasing values. Callers have checked the handle and the capacity. */
#ifndef MORTISE_INTERNAL_SLOTMAP_H
#define MORTISE_INTERNAL_SLOTMAP_H

#include "state.h"

/// Whether the handle has the generation of its index. A free index passes too, with an even generation.
static inline bool mrti_current(const MrtiHandles *handles, MrtEntity handle)
{
    return handle.index < handles->limit && handles->generations[handle.index] == handle.generation;
}

static inline bool mrti_alive(const MrtiHandles *handles, MrtEntity handle)
{
    return (handle.generation & 1) && mrti_current(handles, handle);
}

/// Whether the handle is alive and has a value. A free index is in no store, so it needs no test.
static inline bool mrti_holds(const MrtiHandles *handles, const MrtiStore *store, MrtEntity handle)
{
    return mrti_current(handles, handle) && mrti_bitset_has(&store->present, handle.index);
}

/// The status for a handle that holds no value.
static inline MrtStatus mrti_why_absent(const MrtiHandles *handles, MrtEntity handle)
{
    return mrti_alive(handles, handle) ? MRT_MISSING : MRT_DEAD;
}

static inline MrtEntity mrti_handle_at(const MrtiHandles *handles, uint32_t index)
{
    MrtEntity handle = {index, handles->generations[index]};
    return handle;
}

MRTI_INLINE void *mrti_value_at(const MrtiStore *store, uint32_t index, unsigned flags, size_t size)
{
    return store->values + size * ((flags & MRTI_PACKED) ? store->slots[index] : index);
}

static inline uint64_t *mrti_occupancy(const MrtiStore *store, uint32_t word)
{
    return &store->handles->occupancy[(size_t)word * store->handles->mask_words + store->id / 64];
}

/// Records that something in a word of a tracked store changed. The caller stamps the indexes.
static inline void mrti_stamp_word(MrtiTicks *ticks, uint32_t word, MrtTick now)
{
    // Tasks share these words. Reading first keeps their cache lines from bouncing.
    if (mrti_load_shared(&ticks->of_word[word]) != now) {
        mrti_store_shared(&ticks->of_word[word], now);
        mrti_store_shared(&ticks->of_summary[word / 64], now);
    }
}

static inline void mrti_stamp(MrtiTicks *ticks, uint32_t index, MrtTick now)
{
    ticks->of_index[index] = now;
    mrti_stamp_word(ticks, index / 64, now);
}

static inline void mrti_stamp_run(MrtiTicks *ticks, uint32_t first, uint32_t end, MrtTick now)
{
    MrtTick *stamps = ticks->of_index;
    for (size_t index = first; index < end; index++)
        stamps[index] = now;
    for (uint32_t word = first / 64; word * 64 < end; word++)
        mrti_stamp_word(ticks, word, now);
}

/// Puts the owner's value in the latest hole of a packed store, or else in a new slot.
static inline void mrti_take_slot(MrtiStore *store, MrtEntity owner)
{
    uint32_t slot;
    if (store->used == store->count) {
        slot = store->used++;
    } else {
        slot = store->hole;
        store->hole = store->owners[slot].index;
    }
    store->owners[slot] = owner;
    store->slots[owner.index] = slot;
    store->count++;
}

static inline void mrti_free_slot(MrtiStore *store, uint32_t index)
{
    uint32_t slot = store->slots[index];
    store->owners[slot].index = store->hole;
    store->owners[slot].generation = 0;
    store->hole = slot;
    store->tree_order = NULL;
}

/// The one way in which values come into being. The owners are alive and have none yet, and `generation` is
/// that of the first. The caller writes the values, and then runs their `added` hooks.
MRTI_INLINE void mrti_store_insert(const MrtiWorld *w, MrtiStore *store, MrtiIndexes owners,
                                   uint32_t generation, unsigned flags)
{
    if (mrti_bitset_add_word(&store->present, owners.word, owners.bits))
        *mrti_occupancy(store, owners.word) |= mrti_bit(store->id);
    if (!(flags & MRTI_PACKED))
        store->count += owners.count;
    if (flags & MRTI_EXTENDED)
        store->extension->inserted(store, owners.word, owners.bits);
    MrtEntity owner = {owners.first, generation};
    while (flags & (MRTI_PACKED | MRTI_TRACKED | MRTI_HOOKED)) {
        if (flags & MRTI_PACKED)
            mrti_take_slot(store, owner);
        if (flags & MRTI_TRACKED)
            mrti_stamp(&store->ticks, owner.index, w->tick);
        if (flags & MRTI_HOOKED)
            store->phases[owner.index] = MRTI_HOOK_ADDED_PENDING;
        if (!mrti_next_index(&owners))
            break;
        owner = mrti_handle_at(store->handles, owners.first);
    }
}

/// The one way in which values go. The caller has run their `removed` hooks.
MRTI_INLINE void mrti_store_erase(MrtiStore *store, MrtiIndexes owners, unsigned flags)
{
    if (flags & MRTI_EXTENDED)
        store->extension->erasing(store, owners.word, owners.bits);
    if (mrti_bitset_remove_word(&store->present, owners.word, owners.bits))
        *mrti_occupancy(store, owners.word) &= ~mrti_bit(store->id);
    store->count -= owners.count;
    for (bool more = (flags & (MRTI_PACKED | MRTI_HOOKED)) != 0; more; more = mrti_next_index(&owners)) {
        if (flags & MRTI_PACKED)
            mrti_free_slot(store, owners.first);
        if (flags & MRTI_HOOKED)
            store->phases[owners.first] = MRTI_HOOK_IDLE;
    }
}

#endif
