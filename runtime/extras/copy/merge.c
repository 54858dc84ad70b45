/* Adding a whole side world to another, as loading a scene does: its entities, pools and singletons. */
#include "base/guard.h"
#include "base/report.h"
#include "entity/spawn.h"
#include "extras/copy/clone.h"
#include "handles/handles.h"
#include "store/hooks.h"

static MrtStatus prepare_merge(MrtiCloning *c, MrtiStateParts parts)
{
    MrtiWorld *dst = c->dst;
    MrtEntity parent = c->merge->parent;
    if (!mrt_is_null(parent) && (!mrti_alive(&dst->entities, parent) || mrti_dying(dst, parent.index)))
        return mrti_refuse(dst, MRT_DEAD, parent, "load under", "a parent");
    MrtStatus status = mrti_check_entity_room(dst, c->src->entities.count);
    MRTI_EACH_MEMBER (index, &c->src->entities.alive, c->src->entities.limit)
        status = status == MRT_OK ? mrti_clone_include(c, index) : status;
    MRTI_EACH_POOL (pool, dst)
        if (status == MRT_OK &&
            (status = mrti_make_room(dst, pool->handles, mrti_same_store(c->src, dst, pool)->count)) !=
                MRT_OK)
            mrti_refuse(dst, status, MRT_NULL, "load into", pool->type->name);
    return status == MRT_OK ? mrti_clone_prepare(c, parts) : status;
}

typedef void PoolStep(const MrtiCloning *c, MrtiStore *pool, MrtEntity *key, const void *original);

static void each_pool_value(const MrtiCloning *c, PoolStep *step)
{
    MRTI_EACH_POOL (from, c->src)
        MRTI_EACH_MEMBER (index, &from->present, from->handles->limit)
            step(c, mrti_same_store(c->dst, c->src, from),
                 &c->merge->keys[mrti_type_index(c->src, from)][index], mrti_store_value(from, index));
}

static void claim_key(const MrtiCloning *c, MrtiStore *pool, MrtEntity *key, const void *original)
{
    (void)original;
    *key = mrti_handles_claim_one(pool->handles, 0);
    mrti_store_insert_any(c->dst, pool, mrti_one_index(key->index), 0);
}

static void clone_pool_value(const MrtiCloning *c, MrtiStore *pool, MrtEntity *key, const void *original)
{
    mrti_clone_value(c, pool->type, mrti_store_value(pool, key->index), original);
}

static void run_pool_hook(const MrtiCloning *c, MrtiStore *pool, MrtEntity *key, const void *original)
{
    (void)original;
    mrti_hooks_run_added(c->dst, pool, key->index);
}

// The singleton was there before, so it keeps what a scene cannot hold, such as pointers, in the parts
// that stay live.
static MrtiStep keep_unsaved_field(MrtiPlace *place, void *context)
{
    MrtiStore *const *stores = context;
    const unsigned char *old = stores[0]->values;
    const MrtField *field = place->field;
    if (mrti_is_field(place)) {
        size_t was_live = mrt_field_live_count(field, old + place->outer->offset);
        place->count = was_live < place->count ? was_live : place->count;
    }
    if (field && !mrti_is_saved(field))
        memcpy(stores[1]->values + place->offset, old + place->offset, place->count * field->size);
    return place->count == 0 || (field && !mrti_is_saved(field)) || mrti_is_leaf(place) ? MRTI_SKIP
                                                                                        : MRTI_ENTER;
}

MrtStatus mrti_merge_world(MrtiWorld *dst, MrtiWorld *side, const MrtiMerge *merge, MrtiStateParts parts)
{
    MrtiCloning c = mrti_clone_begin(dst, side);
    c.merge = merge;
    MrtStatus status = prepare_merge(&c, parts);
    if (status != MRT_OK)
        return status;

    uint32_t first_pending = dst->pending_count;
    each_pool_value(&c, claim_key);
    mrti_clone_create(&c, parts);
    each_pool_value(&c, clone_pool_value);
    MRTI_EACH_SINGLETON (from, side) {
        if (!merge->singletons[mrti_type_index(side, from)])
            continue;
        mrti_clone_value(&c, from->type, from->values, from->values);
        MrtiStore *stores[] = {mrti_same_store(dst, side, from), from};
        mrti_walk_value(from->type, from->values,
                        &(MrtiVisitor){.visit = keep_unsaved_field, .context = stores});
        memcpy(stores[0]->values, from->values, from->size);
    }
    for (uint32_t i = 0; i < c.count; i++)
        merge->entities[c.originals[i]] = mrti_handle_at(&dst->entities, c.clones[i]);

    // Pools come first, since the hooks of components look things up there.
    each_pool_value(&c, run_pool_hook);
    mrti_run_pending_added(dst, first_pending);
    return MRT_OK;
}
