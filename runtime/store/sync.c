#include "store/sync.h"

#include "extras/fields/contents.h"
#include "handles/state.h"
#include "store/hooks.h"
#include "store/packed_state.h"
#include "store/state.h"

static bool is_pool_store(const MrtiStore *store)
{
    return store->type->role == MRT_ROLE_POOL;
}

static bool is_untouched(const MrtiSync *sync, const MrtiStore *store)
{
    return sync->untouched && !is_pool_store(store) && mrti_has_bit(sync->untouched, store->id);
}

/* ---- What differs ---- */

uint64_t mrti_sync_leaving(const MrtiSync *sync, const MrtiStore *store, uint32_t word)
{
    const MrtiStore *src = mrti_sync_source(sync, store);
    uint64_t present = store->present.words[word];
    if (present == 0 || word >= src->handles->limit / 64)
        return present;
    uint64_t leaving = is_pool_store(store) ? mrti_ending_handles(store->handles, src->handles, word)
                                            : sync->copy.dst->dying.words[word];
    if (!store->type->transient)
        leaving |= ~src->present.words[word];
    return present & (leaving | mrti_in_phase(store, word, MRTI_HOOK_REMOVING));
}

bool mrti_sync_contents_differ(const MrtiSync *sync, const MrtiSavedBytes *saved, const MrtiStore *store,
                               uint32_t index)
{
    const MrtiStore *src = mrti_sync_source(sync, store);
    if (!store->arena)
        return mrti_sync_differs(sync, saved, mrti_store_value(store, index), mrti_store_value(src, index));
    const MrtiList *old = mrti_store_value(store, index), *new = mrti_store_value(src, index);
    size_t size = saved->type->size;
    if (old->count != new->count || old->count == 0)
        return old->count != new->count;
    if (!mrti_sync_compares_texts(sync, saved) && memcmp(old->values, new->values, old->count * size) == 0)
        return false;
    for (size_t i = 0; i < old->count; i++)
        if (mrti_sync_differs(sync, saved, (char *)old->values + i * size, (char *)new->values + i *size))
            return true;
    return false;
}

// Of some indexes that have a value in both worlds.
static uint64_t differing_values(const MrtiSync *sync, const MrtiSavedBytes *saved, const MrtiStore *store,
                                 uint32_t word, uint64_t bits)
{
    if (!mrti_has_values(store) || store->type->transient)
        return 0;
    if (!store->arena && !mrti_sync_compares_texts(sync, saved))
        return mrti_unequal_in_word(saved, store, mrti_sync_source(sync, store), word, bits);
    uint64_t differing = 0;
    while (bits != 0) {
        uint32_t index = word * 64 + mrti_pop_bit(&bits);
        differing |= mrti_sync_contents_differ(sync, saved, store, index) ? mrti_bit(index) : 0;
    }
    return differing;
}

/* ---- Hooks ---- */

static void run_store_removed(const MrtiSync *sync, MrtiStore *store)
{
    if (!(store->flags & MRTI_HOOKED) || is_untouched(sync, store))
        return;
    MrtiSavedBytes saved;
    mrti_find_saved_bytes(&saved, mrti_content_type(store->type));
    MRTI_EACH_BIT (word, store->present.summary, store->handles->limit / 64) {
        uint64_t bits = mrti_sync_leaving(sync, store, word);
        bits |= differing_values(sync, &saved, store, word, store->present.words[word] & ~bits);
        while (bits != 0)
            mrti_hooks_run_removed(sync->copy.dst, store, word * 64 + mrti_pop_bit(&bits));
    }
}

// Pools go last and come first, since the hooks of components look things up there.
static void run_stores_removed(MrtiSync *sync)
{
    MRTI_EACH_ID_STORE (store, sync->copy.dst)
        run_store_removed(sync, store);
    MRTI_EACH_POOL (pool, sync->copy.dst)
        run_store_removed(sync, pool);
}

static void run_store_added(MrtiWorld *w, MrtiStore *store)
{
    MRTI_EACH_BIT (word, store->present.summary, store->flags & MRTI_HOOKED ? store->handles->limit / 64 : 0)
        for (uint64_t bits = mrti_in_phase(store, word, MRTI_HOOK_ADDED_PENDING); bits != 0;)
            mrti_hooks_run_added(w, store, word * 64 + mrti_pop_bit(&bits));
}

static void run_stores_added(MrtiSync *sync)
{
    MRTI_EACH_POOL (pool, sync->copy.dst)
        run_store_added(sync->copy.dst, pool);
    MRTI_EACH_ID_STORE (store, sync->copy.dst)
        run_store_added(sync->copy.dst, store);
}

/* ---- Dropping ---- */

// Only the set of owners loses them. `take` replaces the rest, and each extension has a part of its own.
static void drop_saved_values(const MrtiSync *sync, MrtiStore *store)
{
    // Otherwise `take` finds for itself what the source lacks.
    if (sync->copy.dst->destroy_count == 0 && !is_pool_store(store) && !(store->flags & MRTI_HOOKED))
        return;
    MRTI_EACH_BIT (word, store->present.summary, store->handles->limit / 64) {
        uint64_t leaving = mrti_sync_leaving(sync, store, word);
        mrti_bitset_discard(&store->present, word, leaving);
        while ((store->flags & MRTI_HOOKED) && leaving != 0)
            store->phases[word * 64 + mrti_pop_bit(&leaving)] = MRTI_HOOK_IDLE;
    }
}

static void drop_transient_values(const MrtiSync *sync, MrtiStore *store)
{
    MrtiLimits limits = sync->copy.entities;
    MRTI_EACH_BIT (word, sync->copy.dst->dying.summary, limits.dst / 64) {
        uint64_t leaving = mrti_sync_leaving(sync, store, word);
        if (leaving != 0)
            mrti_store_erase_any(store, mrti_indexes(word, leaving));
    }
    // No hole may be reserved for an index past the new limit.
    if ((store->flags & MRTI_PACKED) &&
        mrti_bitset_next(&store->reserved, limits.src, limits.dst) != MRTI_NONE)
        mrti_pack_by_index(store);
}

static void renumber_stored_strings(const MrtiSync *sync, const MrtiStore *store)
{
    const MrtType *type = mrti_content_type(store->type);
    void *value;
    if (!mrti_sync_renumbers_strings(sync, type, store->type->transient))
        return;
    if (store->type->role == MRT_ROLE_SINGLETON)
        mrti_sync_renumber_strings(sync, type, type->transient, store->values);
    else
        MRTI_EACH_MEMBER (index, &store->present, store->handles->limit)
            MRTI_EACH_CONTENT (value, store, index)
                mrti_sync_renumber_strings(sync, type, store->type->transient, value);
}

static void drop_values(MrtiSync *sync)
{
    MRTI_EACH_STORE (store, sync->copy.dst)
        renumber_stored_strings(sync, store);
    MRTI_EACH_ID_STORE (store, sync->copy.dst)
        (store->type->transient ? drop_transient_values : drop_saved_values)(sync, store);
    MRTI_EACH_POOL (pool, sync->copy.dst)
        drop_saved_values(sync, pool);
}

/* ---- Taking ---- */

static void move_kept_values(MrtiWorld *w, MrtiStore *store, const MrtiStore *src)
{
    uint32_t *targets = NULL, count = mrti_max(store->used, src->used);
    MRTI_EACH_BIT (word, store->present.summary, src->handles->limit / 64) {
        if (store->offsets[word] == src->offsets[word] && src->offsets[word] != MRTI_SCATTERED)
            continue;
        for (uint64_t kept = store->present.words[word] & src->present.words[word]; kept != 0;) {
            uint32_t index = word * 64 + mrti_pop_bit(&kept);
            if (store->slots[index] == src->slots[index])
                continue;
            targets = targets ? targets : memset(w->scratch_list, 0xff, count * sizeof *targets);
            targets[store->slots[index]] = src->slots[index];
        }
    }
    if (targets)
        mrti_permute_values(store->values, store->size, targets, count);
}

// A new list starts empty, and the part for lists fills it.
static void take_word(const MrtiSync *sync, const MrtiSavedBytes *saved, MrtiStore *store, uint32_t word)
{
    const MrtiStore *src = mrti_sync_source(sync, store);
    uint64_t kept = store->present.words[word] & src->present.words[word],
             bits = src->present.words[word] ^ kept;
    if (!(store->flags & MRTI_HOOKED) && !store->arena)
        bits |= differing_values(sync, saved, store, word, kept);
    while (bits != 0) {
        uint32_t index = word * 64 + mrti_pop_bit(&bits);
        if (store->arena)
            *(MrtiList *)mrti_store_value(store, index) = (MrtiList){NULL, 0};
        else if (mrti_has_values(store))
            (kept & mrti_bit(index) ? mrti_copy_saved : mrti_init_from_saved)(
                saved, mrti_store_value(store, index), mrti_store_value(src, index));
        if (store->flags & MRTI_TRACKED)
            mrti_stamp(&store->ticks, index, sync->now);
        if (store->flags & MRTI_HOOKED)
            store->phases[index] = MRTI_HOOK_ADDED_PENDING;
    }
}

static void take_store(const MrtiSync *sync, MrtiStore *store, MrtiLimits limits)
{
    const MrtiStore *src = mrti_sync_source(sync, store);
    if (is_untouched(sync, store)) {
        if (src->keeps_owners)
            mrti_keep_owners(store);
        return;
    }
    MrtiSavedBytes saved = {.type = store->type};
    if (src->count != 0)
        mrti_find_saved_bytes(&saved, store->type);
    // With nothing to keep or to tell, nobody can see the difference from a copy.
    if (!saved.has_unsaved && !store->arena && !(store->flags & (MRTI_TRACKED | MRTI_HOOKED))) {
        mrti_copy_store(store, src, limits);
        return;
    }
    if (store->flags & MRTI_PACKED) {
        move_kept_values(sync->copy.dst, store, src);
        mrti_copy_slots(store, src, limits);
        mrti_copy_prefix(store->owners, src->owners, 0, src->keeps_owners ? src->used : 0,
                         sizeof *src->owners);
    }
    MRTI_EACH_BIT (word, src->present.summary, limits.src / 64)
        take_word(sync, &saved, store, word);
    mrti_copy_bitset(&store->present, &src->present, limits);
    store->count = src->count;
}

// The masks of types came with the source's handles.
static void restore_occupancy(MrtiStore *store, const MrtiStore *src)
{
    MRTI_EACH_BIT (word, src->present.summary, src->handles->limit / 64)
        *mrti_occupancy(store, word) &= ~mrti_bit(store->id);
    mrti_note_occupancy(store);
}

static void take_values(MrtiSync *sync)
{
    MRTI_EACH_ID_STORE (store, sync->copy.dst) {
        if (store->type->transient)
            restore_occupancy(store, mrti_sync_source(sync, store));
        else
            take_store(sync, store, sync->copy.entities);
    }
    MRTI_EACH_SINGLETON (store, sync->copy.dst) {
        MrtiSavedBytes saved;
        mrti_find_saved_bytes(&saved, store->type);
        if (!store->type->transient)
            mrti_copy_saved(&saved, store->values, mrti_sync_source(sync, store)->values);
    }
    MRTI_EACH_POOL (pool, sync->copy.dst) {
        const MrtiHandles *keys = mrti_sync_source(sync, pool)->handles;
        take_store(sync, pool, (MrtiLimits){pool->handles->limit, keys->limit});
        mrti_handles_copy(pool->handles, keys);
    }
}

MRTI_DEFINE_SYNC_PART(store, NULL, run_stores_removed, drop_values, take_values, run_stores_added)
