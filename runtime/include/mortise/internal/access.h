/* Internal. The hot accessors. Generated code passes a constant id, flags and size. */
#ifndef MORTISE_INTERNAL_ACCESS_H
#define MORTISE_INTERNAL_ACCESS_H

#include <string.h>

#include "calls.h"
#include "slotmap.h"

static inline const MrtiHandles *mrti_entities(const void *world)
{
    return &((const MrtiWorld *)world)->entities;
}

/// The value at an index, marked as changed if its type is tracked.
MRTI_INLINE void *mrti_edit_at(const void *world, MrtiStore *store, uint32_t index, unsigned flags,
                               size_t size)
{
    if (flags & MRTI_TRACKED)
        mrti_stamp(&store->ticks, index, ((const MrtiWorld *)world)->tick);
    return mrti_value_at(store, index, flags, size);
}

MRTI_INLINE bool mrti_has(const void *world, MrtId id, MrtEntity e)
{
    return mrti_holds(mrti_entities(world), mrti_store(world, id), e);
}

MRTI_INLINE const void *mrti_get(const void *world, MrtId id, MrtEntity e, unsigned flags, size_t size)
{
    // This spells out mrti_holds and mrti_value_at, because a compiler lifts their reads out of a loop only
    // if they come before the first check.
    const MrtiStore *store = mrti_store(world, id);
    const uint32_t *generations = mrti_entities(world)->generations, *slots = store->slots;
    const unsigned char *values = store->values;
    MrtiBitset present = store->present;
    if (e.index >= mrti_entities(world)->limit || generations[e.index] != e.generation ||
        !mrti_bitset_has(&present, e.index))
        return NULL;
    return values + size * ((flags & MRTI_PACKED) ? slots[e.index] : e.index);
}

MRTI_INLINE void *mrti_edit(void *world, MrtId id, MrtEntity e, unsigned flags, size_t size)
{
    return mrti_has(world, id, e) ? mrti_edit_at(world, mrti_store(world, id), e.index, flags, size) : NULL;
}

/// The earliest stamp that counts as a change since a tick.
static inline MrtTick mrti_earliest(const void *world, MrtTick since)
{
    return since < ((const MrtiWorld *)world)->replaced_at ? 0 : since + (since != UINT64_MAX);
}

MRTI_INLINE bool mrti_changed(const void *world, MrtId id, MrtEntity e, MrtTick since)
{
    return mrti_has(world, id, e) &&
           mrti_store(world, id)->ticks.of_index[e.index] >= mrti_earliest(world, since);
}

MRTI_INLINE MrtStatus mrti_may_add(const void *world, const MrtiStore *store, MrtEntity e, unsigned flags)
{
    const MrtiWorld *w = (const MrtiWorld *)world;
    if (MRTI_UNLIKELY(w->forbidden || !mrti_alive(&w->entities, e) ||
                      ((flags & MRTI_LIMITED) && store->count == store->capacity)))
        return mrti_check_add(w, store, e);
    return MRT_OK;
}

/// For a type without hooks: the entity's value, new if need be. A new one is left uninitialised unless
/// `with_defaults` is set, because `set` overwrites it at once.
MRTI_INLINE void *mrti_add(void *world, MrtId id, MrtEntity e, unsigned flags, size_t size,
                           bool with_defaults)
{
    MrtiStore *store = mrti_store(world, id);
    if (mrti_may_add(world, store, e, flags) != MRT_OK)
        return NULL;
    if (mrti_bitset_has(&store->present, e.index))
        return mrti_edit_at(world, store, e.index, flags, size);
    mrti_store_insert((MrtiWorld *)world, store, mrti_one_index(e.index), e.generation, flags);
    void *value = mrti_value_at(store, e.index, flags, size);
    if (with_defaults)
        memcpy(value, store->defaults, size);
    return value;
}

MRTI_INLINE MrtStatus mrti_add_tag(void *world, MrtId id, MrtEntity e)
{
    MrtiStore *store = mrti_store(world, id);
    MrtStatus status = mrti_may_add(world, store, e, MRTI_TAG);
    if (status == MRT_OK && !mrti_bitset_has(&store->present, e.index))
        mrti_store_insert((MrtiWorld *)world, store, mrti_one_index(e.index), e.generation, MRTI_TAG);
    return status;
}

MRTI_INLINE MrtStatus mrti_remove(void *world, MrtId id, MrtEntity e, unsigned flags)
{
    MrtiWorld *w = (MrtiWorld *)world;
    if ((flags & MRTI_HOOKED) || MRTI_UNLIKELY(w->forbidden || !mrti_has(w, id, e)))
        return mrti_store_remove(w, mrti_store(w, id), e);
    mrti_store_erase(mrti_store(w, id), mrti_one_index(e.index), flags);
    return MRT_OK;
}

/// A pool's key, as the handle that it is.
static inline MrtEntity mrti_key(uint32_t index, uint32_t generation)
{
    MrtEntity key = {index, generation};
    return key;
}

MRTI_INLINE void *mrti_pool_get(const void *world, MrtId type_index, MrtEntity key, size_t size)
{
    const MrtiStore *pool = mrti_store(world, type_index);
    return mrti_alive(pool->handles, key) ? mrti_value_at(pool, key.index, MRTI_PACKED, size) : NULL;
}

static inline bool mrti_mask_has(const uint64_t *mask, MrtId id_count, MrtId id)
{
    return id >= 0 && id < id_count && (mask[id / 64] & mrti_bit((uint32_t)id)) != 0;
}

/// A generated mask has a bit to spare after the last id. An id that the schema does not have sets that one.
static inline void mrti_mask_add(uint64_t *mask, MrtId id_count, MrtId id)
{
    uint32_t bit = (uint32_t)(id >= 0 && id < id_count ? id : id_count);
    mask[bit / 64] |= mrti_bit(bit);
}

static inline void mrti_mask_remove(uint64_t *mask, MrtId id_count, MrtId id)
{
    if (mrti_mask_has(mask, id_count, id))
        mask[id / 64] ^= mrti_bit((uint32_t)id);
}

/// Whether a generated mask has only ids of the schema. Reports it if not.
MRTI_INLINE bool mrti_check_mask(const void *world, const uint64_t *mask, MrtId id_count)
{
    bool unknown = (mask[id_count / 64] & mrti_bits_from((uint32_t)id_count)) != 0;
    if (MRTI_UNLIKELY(unknown))
        mrti_refuse_mask((const MrtiWorld *)world);
    return !unknown;
}

#endif
