/* Creating entities. */
#include "entity/spawn.h"

#include "base/bytes.h"
#include "base/guard.h"
#include "base/report.h"
#include "entity/destroy.h"
#include "handles/handles.h"
#include "store/hooks.h"
#include "store/keys.h"

MrtStatus mrti_refuse_entities(const MrtiWorld *w, MrtStatus status, size_t count)
{
    if (status != MRT_FULL)
        return mrti_refuse(w, status, MRT_NULL, "create", count == 1 ? "an entity" : "entities");
    return mrti_report(&w->desc, status, MRT_NULL,
                       "cannot create %zu %s: the world has room for %lu more (its capacity is %lu)", count,
                       count == 1 ? "entity" : "entities", (unsigned long)mrti_handles_room(&w->entities),
                       (unsigned long)w->entities.capacity);
}

MrtEntity mrti_entity_create(MrtiWorld *w)
{
    return mrti_check_room(w, 1) == MRT_OK ? mrti_create_in_group(w, 0) : MRT_NULL;
}

MrtStatus mrti_check_entity_room(MrtiWorld *w, size_t count)
{
    return mrti_check_room(w, count);
}

MrtStatus mrti_check_value_room(const MrtiWorld *w, const MrtiStore *store, size_t count)
{
    if (count <= store->capacity - store->count)
        return MRT_OK;
    return mrti_report(&w->desc, MRT_FULL, MRT_NULL,
                       "cannot spawn %zu with %s: it has room for %lu more (its capacity is %lu)", count,
                       store->type->name, (unsigned long)(store->capacity - store->count),
                       (unsigned long)store->capacity);
}

// Also finds whether any of the types has hooks.
static MrtStatus check_mask_room(MrtiWorld *w, const uint64_t *mask, size_t count, bool *hooked)
{
    MRTI_EACH_BIT (id, mask, (uint32_t)w->schema->id_count) {
        const MrtiStore *store = mrti_store(w, (MrtId)id);
        if (mrti_check_value_room(w, store, count) != MRT_OK)
            return MRT_FULL;
        if (mrti_check_new_keys(w, store, store->defaults, 0, count) != MRT_OK)
            return MRT_TAKEN;
        if (store->next_in_group && w->groups->check_mask(w, store, mask) != MRT_OK)
            return MRT_INVALID;
        *hooked |= (store->flags & MRTI_HOOKED) != 0;
    }
    return MRT_OK;
}

MRTI_INLINE void write_default(MrtiStore *store, uint32_t index)
{
    mrti_copy_value(mrti_store_value(store, index), store->defaults, store->size);
}

void mrti_place_entities(MrtiWorld *w, const uint64_t *mask, uint32_t count, MrtEntity *out, bool with_hooks)
{
    uint64_t saved[MRTI_MAX_IDS / 64];
    uint32_t word = 0;
    do
        saved[word] = mask[word] & ~w->transient_mask[word];
    while (++word < w->entities.mask_words);
    for (MrtiSpawning spawning = mrti_spawn_begin(w, saved, count, out, with_hooks); spawning.left != 0;) {
        MrtiIndexes claim = mrti_spawn_claim(w, &spawning);
        mrti_spawn_record(w, &spawning, claim, false);
        MRTI_EACH_BIT (id, mask, (uint32_t)w->schema->id_count) {
            MrtiStore *store = mrti_store(w, (MrtId)id);
            mrti_store_insert_any(w, store, claim, MRTI_SPAWNED);
            for (uint64_t bits = mrti_has_values(store) ? claim.bits : 0; bits != 0;)
                write_default(store, claim.word * 64 + mrti_pop_bit(&bits));
            mrti_link_new_keys(w, store, claim);
        }
    }
}

void mrti_run_pending_added(MrtiWorld *w, uint32_t first)
{
    for (uint32_t i = first; w->any_hooks && i < w->pending_count; i++)
        w->hooks->run_entity_added(w, w->pending_added[i]);
    w->pending_count = first;
    mrti_finish_destroys(w);
}

static MRTI_NOINLINE MrtStatus spawn_any(MrtiWorld *w, const uint64_t *mask, size_t count, MrtEntity *out)
{
    bool hooked = false;
    MrtStatus status = mrti_check_room(w, count);
    if (status == MRT_OK)
        status = check_mask_room(w, mask, count, &hooked);
    if (status != MRT_OK || count == 0)
        return status;
    uint32_t first_pending = w->pending_count;
    mrti_place_entities(w, mask, (uint32_t)count, out, hooked);
    if (hooked)
        mrti_run_pending_added(w, first_pending);
    return MRT_OK;
}

// Games spawn one entity at a time far more often than many, and that needs none of the loops above.
MrtStatus mrti_entity_spawn(MrtiWorld *w, const uint64_t *mask, size_t count, MrtEntity *out)
{
    uint32_t words = w->entities.mask_words;
    uint64_t special = 0;
    for (uint32_t word = 0; word < words; word++)
        special |= mask[word] & ~w->fast_spawn_mask[word];
    if (count != 1 || special != 0)
        return spawn_any(w, mask, count, out);
    MrtStatus status = mrti_check_room(w, 1);
    if (status != MRT_OK)
        return status;

    MrtEntity e = mrti_create_in_group(w, mrti_handles_group(&w->entities, mask, words));
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t ids = mask[word]; ids != 0;) {
            MrtiStore *store = mrti_store(w, (MrtId)(word * 64 + mrti_pop_bit(&ids)));
            mrti_store_insert(w, store, mrti_one_index(e.index), e.generation,
                              (store->flags & MRTI_PACKED) | MRTI_SPAWNED);
            if (mrti_has_values(store))
                write_default(store, e.index);
        }
    }
    if (out)
        *out = e;
    return MRT_OK;
}
