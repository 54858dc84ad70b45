/* Creating entities. */
#include "spawn.h"

#include "bytes.h"
#include "destroy.h"
#include "hooks.h"
#include "layout.h"
#include "mortise/internal/access.h"
#include "propagate.h"
#include "report.h"

static MrtStatus refuse_entities(const MrtiWorld *w, MrtStatus status, size_t count)
{
    if (status != MRT_FULL)
        return mrti_refuse(w, status, MRT_NULL, "create", count == 1 ? "an entity" : "entities");
    return mrti_report(&w->desc, status, MRT_NULL,
                       "cannot create %zu %s: the world has room for %lu more (its capacity is %lu)", count,
                       count == 1 ? "entity" : "entities", (unsigned long)mrti_handles_room(&w->entities),
                       (unsigned long)w->entities.capacity);
}

MRTI_INLINE MrtStatus admit_entities(MrtiWorld *w, size_t count)
{
    MrtStatus status = w->frozen || w->clearing ? MRT_BUSY : mrti_make_room(w, &w->entities, count);
    return MRTI_UNLIKELY(status != MRT_OK) ? refuse_entities(w, status, count) : MRT_OK;
}

MRTI_INLINE MrtEntity create_of_kind(MrtiWorld *w, uint32_t kind)
{
    MrtEntity e = mrti_handles_claim_one(&w->entities, kind);
    w->born[e.index] = ++w->births;
    return e;
}

MrtEntity mrti_entity_create(MrtiWorld *w)
{
    return admit_entities(w, 1) == MRT_OK ? create_of_kind(w, 0) : MRT_NULL;
}

MrtStatus mrti_admit_entities(MrtiWorld *w, size_t count)
{
    return admit_entities(w, count);
}

MrtStatus mrti_admit_values(const MrtiWorld *w, const MrtiStore *store, size_t count)
{
    if (count <= store->capacity - store->count)
        return MRT_OK;
    return mrti_report(&w->desc, MRT_FULL, MRT_NULL,
                       "cannot spawn %zu with %s: it has room for %lu more (its capacity is %lu)", count,
                       store->type->name, (unsigned long)(store->capacity - store->count),
                       (unsigned long)store->capacity);
}

// Also tells whether any of the types has hooks.
static MrtStatus admit_mask(const MrtiWorld *w, const uint64_t *mask, size_t count, bool *hooked)
{
    MRTI_EACH_BIT (id, mask, (uint32_t)w->schema->id_count) {
        const MrtiStore *store = mrti_store(w, (MrtId)id);
        if (mrti_admit_values(w, store, count) != MRT_OK)
            return MRT_FULL;
        *hooked |= (store->flags & MRTI_HOOKED) != 0;
    }
    return MRT_OK;
}

MRTI_INLINE void add_defaults(MrtiWorld *w, MrtiStore *store, MrtiClaim claim)
{
    unsigned flags = store->flags;
    mrti_mark_present(store, claim.word, claim.bits);
    if (store->transform)
        mrti_propagate_add(store->transform, claim.word, claim.bits);
    if (!(flags & MRTI_PACKED))
        store->count += claim.count;
    for (uint64_t bits = flags == MRTI_TAG ? 0 : claim.bits; bits != 0;) {
        uint32_t index = claim.word * 64 + mrti_pop_bit(&bits);
        if (flags & MRTI_PACKED)
            mrti_take_slot(store, mrti_handle_at(&w->entities, index));
        mrti_copy_value(mrti_edit_at(w, store, index, flags, store->size), store->defaults, store->size);
        if (flags & MRTI_HOOKED)
            store->phases[index] = MRTI_ARRIVING;
    }
}

void mrti_place_entities(MrtiWorld *w, const uint64_t *mask, uint32_t count, MrtEntity *out, bool listed)
{
    uint32_t kind = mrti_handles_kind(&w->entities, mask, w->entities.mask_words);
    w->births++;
    while (count != 0) {
        MrtiClaim claim = mrti_handles_claim(&w->entities, kind, count);
        count -= claim.count;
        for (uint64_t bits = claim.bits; bits != 0;) {
            uint32_t index = claim.word * 64 + mrti_pop_bit(&bits);
            w->born[index] = w->births;
            if (out)
                *out++ = mrti_handle_at(&w->entities, index);
            if (listed)
                w->newcomers[w->newcomer_count++] = index;
        }
        for (uint32_t word = 0; word < w->entities.mask_words; word++)
            for (uint64_t ids = mask[word]; ids != 0;)
                add_defaults(w, mrti_store(w, (MrtId)(word * 64 + mrti_pop_bit(&ids))), claim);
    }
}

void mrti_welcome_newcomers(MrtiWorld *w, uint32_t first)
{
    for (uint32_t i = first; w->any_hooks && i < w->newcomer_count; i++)
        mrti_hooks_welcome_entity(w, w->newcomers[i]);
    w->newcomer_count = first;
    mrti_finish_destroys(w);
}

static MRTI_APART MrtStatus spawn_any(MrtiWorld *w, const uint64_t *mask, size_t count, MrtEntity *out)
{
    bool hooked = false;
    MrtStatus status = admit_entities(w, count);
    if (status == MRT_OK)
        status = admit_mask(w, mask, count, &hooked);
    if (status != MRT_OK || count == 0)
        return status;
    uint32_t first_newcomer = w->newcomer_count;
    mrti_place_entities(w, mask, (uint32_t)count, out, hooked);
    if (hooked)
        mrti_welcome_newcomers(w, first_newcomer);
    return MRT_OK;
}

// Games spawn one entity at a time far more often than many, and that needs none of the loops above.
MRTI_INLINE MrtStatus spawn(MrtiWorld *w, const uint64_t *mask, uint32_t words, size_t count, MrtEntity *out)
{
    uint64_t special = 0;
    for (uint32_t word = 0; word < words; word++)
        special |= mask[word] & ~w->plain_ids[word];
    if (count != 1 || special != 0)
        return spawn_any(w, mask, count, out);
    MrtStatus status = admit_entities(w, 1);
    if (status != MRT_OK)
        return status;

    MrtEntity e = create_of_kind(w, mrti_handles_kind(&w->entities, mask, words));
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t ids = mask[word]; ids != 0;) {
            MrtiStore *store = mrti_store(w, (MrtId)(word * 64 + mrti_pop_bit(&ids)));
            unsigned flags = store->flags;
            mrti_slotmap_insert(store, e, flags);
            if (flags != MRTI_TAG)
                mrti_copy_value(mrti_value_at(store, e.index, flags, store->size), store->defaults,
                                store->size);
        }
    }
    if (out)
        *out = e;
    return MRT_OK;
}

MrtStatus mrti_entity_spawn(MrtiWorld *w, const uint64_t *mask, size_t count, MrtEntity *out)
{
    uint32_t words = w->entities.mask_words;
    return words == 1 ? spawn(w, mask, 1, count, out) : spawn(w, mask, words, count, out);
}
