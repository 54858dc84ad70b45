/* Internal. Finding, inserting and erasing values. Callers have checked the handle and the capacity. */
#ifndef MORTISE_INTERNAL_SLOTMAP_H
#define MORTISE_INTERNAL_SLOTMAP_H

#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Chooses a slot for each of some bits of a word, which are counted already but have no hole reserved.
MRTI_API void mrti_assign_slots(MrtiStore *store, uint32_t word, uint64_t bits, unsigned flags);
/// Forgets the holes of a packed store that has none below its count.
MRTI_API void mrti_drop_holes(MrtiStore *store);

#ifdef __cplusplus
}
#endif

/// Whether the handle has the generation of its index. A free index passes too, with an even generation.
static inline bool mrti_current(const MrtiHandles *handles, MrtEntity handle)
{
    return handle.index < handles->limit && handles->generations[handle.index] == handle.generation;
}

static inline bool mrti_alive(const MrtiHandles *handles, MrtEntity handle)
{
    return (handle.generation & 1) && mrti_current(handles, handle);
}

/// Whether any number is a living index.
static inline bool mrti_index_alive(const MrtiHandles *handles, uint32_t index)
{
    return index < handles->limit && mrti_bitset_has(&handles->alive, index);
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

/// False for a tag.
static inline bool mrti_has_values(const MrtiStore *store)
{
    return (store->flags & (MRTI_DIRECT | MRTI_PACKED)) != 0;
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

/// Gives each new owner the hole that is reserved for it, or else another slot.
MRTI_INLINE void mrti_take_slots(MrtiStore *store, MrtiIndexes owners, unsigned flags)
{
    uint64_t own = store->reserved.words[owners.word] & owners.bits;
    if (own != 0)
        mrti_bitset_remove_word(&store->reserved, owners.word, own);
    if (own == owners.bits)
        return;
    if (owners.count == 1 && !(flags & MRTI_IN_RUN) && store->used + 1 == store->count)
        store->slots[owners.first] = store->used++;
    else
        mrti_assign_slots(store, owners.word, owners.bits ^ own, flags);
}

/// Records who owns a slot. `first_in_word` says that the word's offset is yet to be set.
MRTI_INLINE void mrti_own_slot(MrtiStore *store, MrtEntity owner, bool first_in_word)
{
    uint32_t slot = store->slots[owner.index], *offset = &store->offsets[owner.index / 64];
    if (store->keeps_owners)
        store->owners[slot] = owner;
    if (*offset != slot - owner.index)
        *offset = first_in_word ? slot - owner.index : MRTI_SCATTERED;
}

MRTI_INLINE void mrti_free_slots(MrtiStore *store, MrtiIndexes owners)
{
    if (mrti_bitset_add_word(&store->reserved, owners.word, owners.bits) &&
        owners.word < store->first_reserved)
        store->first_reserved = owners.word;
    store->tree_order = NULL;
    // One run is kept, or a lone entity that comes and goes would have to make it each time.
    if (MRTI_UNLIKELY(store->count == 0) && store->used > 64)
        mrti_drop_holes(store);
}

/// The one way in which values come into being. The owners are alive and have none yet, and `generation` is
/// that of the first. The caller writes the values, and then runs their `added` hooks.
MRTI_INLINE void mrti_store_insert(const MrtiWorld *w, MrtiStore *store, MrtiIndexes owners,
                                   uint32_t generation, unsigned flags)
{
    bool first_in_word = mrti_bitset_add_word(&store->present, owners.word, owners.bits);
    if (first_in_word)
        *mrti_occupancy(store, owners.word) |= mrti_bit(store->id);
    store->count += owners.count;
    if (flags & MRTI_PACKED)
        mrti_take_slots(store, owners, flags);
    if (flags & MRTI_EXTENDED)
        store->extension->inserted(store, owners.word, owners.bits);
    MrtEntity owner = {owners.first, generation};
    for (; flags & (MRTI_PACKED | MRTI_TRACKED | MRTI_HOOKED); first_in_word = false) {
        if (flags & MRTI_PACKED)
            mrti_own_slot(store, owner, first_in_word);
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
    if (flags & MRTI_PACKED)
        mrti_free_slots(store, owners);
    for (bool more = (flags & MRTI_HOOKED) != 0; more; more = mrti_next_index(&owners))
        store->phases[owners.first] = MRTI_HOOK_IDLE;
}

#endif
