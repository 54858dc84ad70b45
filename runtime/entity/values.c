/* Adding and removing components and pool values in the general case: with hooks, or from inside one. */
#include "destroy.h"
#include "hooks.h"
#include "layout.h"
#include "mortise/internal/access.h"
#include "report.h"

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

static MrtStatus add_obstacle(const MrtiWorld *w, const MrtiStore *store, MrtEntity owner)
{
    if (!mrti_alive(store->handles, owner))
        return MRT_DEAD;
    if (w->clearing)
        return MRT_BUSY;
    if (!is_pool(store) && mrti_dying(w, owner.index))
        return MRT_DEAD;
    if (mrti_bitset_has(&store->present, owner.index))
        return mrti_leaving(store, owner.index) ? MRT_BUSY : MRT_OK;
    if (w->frozen)
        return MRT_BUSY;
    return store->count == store->capacity ? MRT_FULL : MRT_OK;
}

MrtStatus mrti_check_add(const MrtiWorld *w, const MrtiStore *store, MrtEntity owner)
{
    MrtStatus status = add_obstacle(w, store, owner);
    return status == MRT_OK ? MRT_OK : refuse(w, status, store, owner, is_pool(store) ? "set" : "add");
}

// Fills a slot that is new or whose old value was dismissed.
static void fill(MrtiWorld *w, MrtiStore *store, MrtEntity owner, const void *value)
{
    memmove(mrti_edit_at(w, store, owner.index, store->flags, store->size), value, store->size);
    if (store->flags & MRTI_HOOKED) {
        store->phases[owner.index] = MRTI_ARRIVING;
        mrti_hooks_welcome(w, store, owner.index);
    }
}

void *mrti_put(MrtiWorld *w, MrtiStore *store, MrtEntity owner, const void *value)
{
    if (mrti_check_add(w, store, owner) != MRT_OK)
        return NULL;
    if (!mrti_bitset_has(&store->present, owner.index)) {
        mrti_slotmap_insert(store, owner, store->flags);
        fill(w, store, owner, value ? value : store->defaults);
    } else if (value && (store->flags & MRTI_HOOKED) && w->frozen) {
        refuse(w, MRT_BUSY, store, owner, "set");
        return NULL;
    } else if (value && (!(store->flags & MRTI_HOOKED) || mrti_hooks_dismiss(w, store, owner.index))) {
        fill(w, store, owner, value);
    }
    mrti_finish_destroys(w);
    // The hooks may have moved the value, or removed it.
    if (!mrti_holds(store->handles, store, owner))
        return NULL;
    return mrti_edit_at(w, store, owner.index, store->flags, store->size);
}

static MrtStatus erase(MrtiWorld *w, MrtiStore *store, MrtEntity owner, const char *verb)
{
    if (w->frozen)
        return refuse(w, MRT_BUSY, store, owner, verb);
    // It is on its way out already, and must stay whole until then.
    if (mrti_leaving(store, owner.index) || (!is_pool(store) && mrti_dying(w, owner.index)))
        return MRT_OK;
    if (!(store->flags & MRTI_HOOKED) || mrti_hooks_dismiss(w, store, owner.index)) {
        mrti_slotmap_erase(store, owner.index, store->flags);
        if (store->flags & MRTI_HOOKED)
            store->phases[owner.index] = MRTI_SETTLED;
        if (is_pool(store))
            mrti_handles_release(store->handles, owner.index);
    }
    mrti_finish_destroys(w);
    return MRT_OK;
}

MrtStatus mrti_take(MrtiWorld *w, MrtiStore *store, MrtEntity owner)
{
    if (!mrti_holds(store->handles, store, owner))
        return mrti_why_absent(store->handles, owner);
    return erase(w, store, owner, "remove");
}

MrtEntity mrti_pool_insert(MrtiWorld *w, MrtiStore *pool, const void *value)
{
    MrtStatus status = w->frozen || w->clearing ? MRT_BUSY : mrti_make_room(w, pool->handles, 1);
    if (status != MRT_OK) {
        refuse(w, status, pool, MRT_NULL, "insert into");
        return MRT_NULL;
    }
    MrtEntity key = mrti_handles_claim_one(pool->handles, 0);
    mrti_slotmap_insert(pool, key, MRTI_PACKED);
    fill(w, pool, key, value);
    mrti_finish_destroys(w);
    return key;
}

MrtStatus mrti_pool_erase(MrtiWorld *w, MrtiStore *pool, MrtEntity key)
{
    if (!mrti_alive(pool->handles, key))
        return refuse(w, MRT_DEAD, pool, key, "erase from");
    return erase(w, pool, key, "erase from");
}
