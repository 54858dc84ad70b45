/* Moving components and tags to their owners' new indexes, and packing them and the pools. */
#include "handles/compact.h"

#include "extras/fields/contents.h"
#include "store/store.h"

static void renumber_owners(const MrtiCompaction *c, MrtiStore *store)
{
    mrti_keep_owners(store);
    if (store->used != store->count) // Holes are known by the old indexes.
        mrti_pack_by_index(store);
    for (MrtEntity *owner = store->owners; owner != store->owners + store->count; owner++)
        *owner = mrti_handle_at(store->handles, c->new_indexes[owner->index]);
}

static void discard_values(const MrtiCompaction *c, const MrtiStore *store, size_t first, size_t end)
{
    if (first < end)
        mrti_compact_discard(c, store->values + first * store->size, (end - first) * store->size);
}

// The pages between a direct type's values are no longer used either.
static void discard_unused_values(const MrtiCompaction *c, const MrtiStore *store)
{
    uint32_t end = store->handles->touched, next = store->flags & MRTI_PACKED ? store->count : 0;
    MRTI_EACH_BIT (word, store->present.summary, store->flags & MRTI_DIRECT ? c->limit / 64 : 0) {
        discard_values(c, store, next, (size_t)word * 64);
        next = word * 64 + 64;
    }
    discard_values(c, store, next, store->flags & MRTI_PACKED ? mrti_min(end, store->slot_capacity) : end);
}

static void move_store(const MrtiCompaction *c, MrtiStore *store)
{
    bool kept_owners = store->keeps_owners;
    if (store->flags & MRTI_DIRECT)
        mrti_compact_array(c, store->values, store->size, &store->present);
    if (store->flags & MRTI_PACKED)
        renumber_owners(c, store);
    MRTI_EACH_MEMBER (index, &store->present, store->flags & MRTI_TRACKED ? c->limit : 0)
        if (c->new_indexes[index] != index)
            mrti_stamp(&store->ticks, c->new_indexes[index], c->world->tick);

    MRTI_EACH_BIT (word, store->present.summary, c->limit / 64)
        *mrti_occupancy(store, word) &= ~mrti_bit(store->id);
    mrti_compact_set(c, &store->present);
    MRTI_EACH_BIT (word, store->present.summary, c->limit / 64)
        *mrti_occupancy(store, word) |= mrti_bit(store->id);
    if (store->flags & MRTI_PACKED)
        mrti_pack_by_index(store);
    if (store->keeps_owners && !kept_owners)
        mrti_compact_discard(c, store->owners,
                             mrti_min(store->handles->touched, store->slot_capacity) * sizeof *store->owners);
    store->keeps_owners = kept_owners;
}

static void move_stores(MrtiCompaction *c)
{
    MRTI_EACH_ID_STORE (store, c->world)
        move_store(c, store);
    MRTI_EACH_POOL (pool, c->world) {
        mrti_pack(c->world, pool);
        mrti_handles_drop_tail(pool->handles);
    }
    MRTI_EACH_STORE (store, c->world)
        if (store->flags & (MRTI_DIRECT | MRTI_PACKED))
            discard_unused_values(c, store);
}

static void each_stored_value(MrtiCompaction *c)
{
    MRTI_EACH_STORE (store, c->world) {
        const MrtType *type = mrti_content_type(store->type);
        void *value;
        if (!mrti_compact_affects(c, type))
            continue;
        if (store->type->role == MRT_ROLE_SINGLETON) {
            mrti_compact_value(c, store->type, store->values);
            continue;
        }
        MRTI_EACH_MEMBER (index, &store->present, store->handles->limit)
            MRTI_EACH_CONTENT (value, store, index)
                if (mrti_compact_value(c, type, value) && (store->flags & MRTI_TRACKED))
                    mrti_stamp(&store->ticks, index, c->world->tick);
    }
}

MRTI_DEFINE_COMPACT_PART(store, NULL, move_stores, each_stored_value, NULL)
