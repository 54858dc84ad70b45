/* Adding and removing components and pool values in the general case: with hooks, or from inside one. */
#include "base/guard.h"
#include "base/report.h"
#include "entity/destroy.h"
#include "handles/handles.h"
#include "store/hooks.h"

static bool is_pool(const MrtiStore *store)
{
    return store->type->role == MRT_ROLE_POOL;
}

static MrtStatus refuse(const MrtiWorld *w, MrtStatus status, const MrtiStore *store, MrtEntity owner,
                        const char *verb)
{
    MrtEntity entity = is_pool(store) ? MRT_NULL : owner;
    if (status == MRT_FULL)
        return mrti_report(&w->desc, status, entity, "cannot %s %s: its capacity of %lu is used up", verb,
                           store->type->name, (unsigned long)store->capacity);
    if (status == MRT_DEAD && is_pool(store))
        return mrti_report(&w->desc, status, entity, "cannot %s %s: the key is %s", verb, store->type->name,
                           mrt_is_null(owner) ? "null" : "stale");
    return mrti_refuse(w, status, entity, verb, store->type->name);
}

static MrtStatus add_status(const MrtiWorld *w, const MrtiStore *store, MrtEntity owner)
{
    if (!mrti_alive(store->handles, owner))
        return MRT_DEAD;
    if (!mrti_may(w, MRTI_SET))
        return MRT_BUSY;
    if (!is_pool(store) && mrti_dying(w, owner.index))
        return MRT_DEAD;
    if (mrti_bitset_has(&store->present, owner.index))
        return mrti_being_removed(store, owner.index) ? MRT_BUSY : MRT_OK;
    if (!mrti_may(w, MRTI_CREATE))
        return MRT_BUSY;
    return store->count == store->capacity ? MRT_FULL : MRT_OK;
}

MrtStatus mrti_check_add(const MrtiWorld *w, const MrtiStore *store, MrtEntity owner)
{
    MrtStatus status = add_status(w, store, owner);
    return status == MRT_OK ? MRT_OK : refuse(w, status, store, owner, is_pool(store) ? "set" : "add");
}

static void insert_value(MrtiWorld *w, MrtiStore *store, MrtEntity owner, const void *value)
{
    mrti_store_insert_any(w, store, mrti_one_index(owner.index), 0);
    memmove(mrti_store_value(store, owner.index), value, store->size);
    mrti_hooks_run_added(w, store, owner.index);
}

static void overwrite_value(MrtiWorld *w, MrtiStore *store, uint32_t index, const void *value)
{
    if (!mrti_hooks_run_removed(w, store, index))
        return;
    memmove(mrti_edit_at(w, store, index, store->flags, store->size), value, store->size);
    if (store->flags & MRTI_HOOKED)
        store->phases[index] = MRTI_HOOK_ADDED_PENDING;
    mrti_hooks_run_added(w, store, index);
}

void *mrti_store_set(MrtiWorld *w, MrtiStore *store, MrtEntity owner, const void *value)
{
    if (mrti_check_add(w, store, owner) != MRT_OK)
        return NULL;
    if (!mrti_bitset_has(&store->present, owner.index)) {
        insert_value(w, store, owner, value ? value : store->defaults);
    } else if (value && (store->flags & MRTI_HOOKED) && !mrti_may(w, MRTI_RESTRUCTURE)) {
        refuse(w, MRT_BUSY, store, owner, "set");
        return NULL;
    } else if (value) {
        overwrite_value(w, store, owner.index, value);
    }
    mrti_finish_destroys(w);
    // The hooks may have moved the value, or removed it.
    if (!mrti_holds(store->handles, store, owner))
        return NULL;
    return mrti_edit_at(w, store, owner.index, store->flags, store->size);
}

MrtStatus mrti_store_add_tag(MrtiWorld *w, MrtiStore *store, MrtEntity e)
{
    MrtStatus status = mrti_check_add(w, store, e);
    if (status != MRT_OK || mrti_bitset_has(&store->present, e.index))
        return status;
    if (store->next_in_group)
        status = w->groups->remove_others(w, store, e);
    if (status == MRT_OK && !mrti_bitset_has(&store->present, e.index)) { // A hook may have added it.
        mrti_store_insert_any(w, store, mrti_one_index(e.index), 0);
        mrti_hooks_run_added(w, store, e.index);
    }
    mrti_finish_destroys(w);
    return status;
}

MrtStatus mrti_store_remove(MrtiWorld *w, MrtiStore *store, MrtEntity owner)
{
    if (!mrti_holds(store->handles, store, owner))
        return mrti_why_absent(store->handles, owner);
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return refuse(w, MRT_BUSY, store, owner, is_pool(store) ? "erase from" : "remove");
    // It is being removed already, and must stay whole until then.
    if (mrti_being_removed(store, owner.index) || (!is_pool(store) && mrti_dying(w, owner.index)))
        return MRT_OK;
    if (mrti_hooks_run_removed(w, store, owner.index)) {
        mrti_store_erase_any(store, mrti_one_index(owner.index));
        if (is_pool(store))
            mrti_handles_release(store->handles, owner.index);
    }
    mrti_finish_destroys(w);
    return MRT_OK;
}

MrtEntity mrti_pool_insert(MrtiWorld *w, MrtiStore *pool, const void *value)
{
    MrtStatus status = mrti_may(w, MRTI_CREATE) ? mrti_make_room(w, pool->handles, 1) : MRT_BUSY;
    if (status != MRT_OK) {
        refuse(w, status, pool, MRT_NULL, "insert into");
        return MRT_NULL;
    }
    MrtEntity key = mrti_handles_claim_one(pool->handles, 0);
    insert_value(w, pool, key, value);
    mrti_finish_destroys(w);
    return key;
}

MrtStatus mrti_pool_erase(MrtiWorld *w, MrtiStore *pool, MrtEntity key)
{
    return mrti_alive(pool->handles, key) ? mrti_store_remove(w, pool, key)
                                          : refuse(w, MRT_DEAD, pool, key, "erase from");
}
