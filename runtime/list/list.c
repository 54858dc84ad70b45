/* The calls that change a list's length. Each checks all that can fail, changes the list, and runs hooks. */
#include "base/guard.h"
#include "base/report.h"
#include "entity/destroy.h"
#include "list/arena.h"
#include "store/hooks.h"

/// A call on one entity's list.
typedef struct ListCall {
    MrtiWorld *w;
    MrtiStore *store;
    MrtEntity e;
    const char *verb;
    bool has;
    size_t length; ///< Before the call.
} ListCall;

MRTI_INLINE ListCall begin_call(MrtiWorld *w, MrtId id, MrtEntity e, const char *verb)
{
    MrtiStore *store = mrti_store(w, id);
    bool has = mrti_holds(&w->entities, store, e);
    return (ListCall){w, store, e, verb, has, has ? mrti_list_at(store, e.index)->count : 0};
}

static MrtStatus refuse_call(const ListCall *call, MrtStatus status)
{
    const MrtiArena *arena = call->store->arena;
    const char *name = call->store->type->name;
    if (status == MRT_FULL)
        return mrti_report(&call->w->desc, status, call->e,
                           "cannot %s %s: its lists together have room for %lu more (its capacity is %lu)",
                           call->verb, name, (unsigned long)(arena->capacity - arena->live),
                           (unsigned long)arena->capacity);
    return mrti_refuse(call->w, status, call->e, call->verb, name);
}

static MrtStatus refuse_position(const ListCall *call, size_t position)
{
    return mrti_report(&call->w->desc, MRT_INVALID, call->e,
                       "cannot %s %s: index %zu is past the end, as it has %zu element%s", call->verb,
                       call->store->type->name, position, call->length, mrti_plural(call->length));
}

// Whether the entity's list may be written or added now.
MRTI_INLINE MrtStatus owner_status(const ListCall *call)
{
    const MrtiWorld *w = call->w;
    if (!mrti_alive(&w->entities, call->e))
        return MRT_DEAD;
    if (!mrti_may(w, MRTI_SET))
        return MRT_BUSY;
    if (mrti_dying(w, call->e.index))
        return MRT_DEAD;
    bool busy = call->has ? mrti_being_removed(call->store, call->e.index) : !mrti_may(w, MRTI_CREATE);
    return busy ? MRT_BUSY : MRT_OK;
}

// Whether it may get this length. Reports it if not.
MRTI_INLINE MrtStatus check_length(const ListCall *call, size_t count)
{
    MrtStatus status = owner_status(call);
    if (status == MRT_OK && count != call->length && !mrti_may(call->w, MRTI_RESTRUCTURE))
        status = MRT_BUSY;
    if (status == MRT_OK && count > call->length)
        status = mrti_arena_reserve(call->w, call->store->arena, count - call->length);
    return status == MRT_OK ? MRT_OK : refuse_call(call, status);
}

// Adds the list if need be. As in mrti_arena_assign, the elements after `contents` are the caller's to write.
MRTI_INLINE void assign(const ListCall *call, size_t count, MrtListView contents)
{
    MrtiStore *store = call->store;
    uint32_t index = call->e.index;
    if (!call->has) {
        mrti_store_insert_any(call->w, store, mrti_one_index(index), 0);
        *mrti_list_at(store, index) = (MrtiList){NULL, 0};
    }
    MrtiList *list = mrti_edit_at(call->w, store, index, store->flags & MRTI_TRACKED, sizeof *list);
    if (count != call->length)
        mrti_arena_assign(call->w, store, index, (uint32_t)count, contents);
    else if (contents.count != 0) // Other tasks may be running, so this must not write to the arena's totals.
        memmove(list->values, contents.values, contents.count * store->arena->size);
}

MRTI_INLINE void change_length(const ListCall *call, size_t count)
{
    const void *values = call->has ? mrti_list_at(call->store, call->e.index)->values : NULL;
    assign(call, count, (MrtListView){values, count < call->length ? count : call->length});
}

MRTI_INLINE MrtStatus finish_call(const ListCall *call)
{
    if ((call->store->flags & MRTI_HOOKED) && !call->has) {
        mrti_hooks_run_added(call->w, call->store, call->e.index);
        mrti_finish_destroys(call->w);
    }
    return MRT_OK;
}

MRTI_INLINE MrtStatus insert_element(const ListCall *call, size_t position, const void *value)
{
    if (position > call->length && mrti_alive(&call->w->entities, call->e))
        return refuse_position(call, position);
    MrtStatus status = check_length(call, call->length + 1);
    if (status != MRT_OK)
        return status;
    change_length(call, call->length + 1);
    size_t size = call->store->arena->size;
    unsigned char *element = mrti_element_at(call->store, call->e.index, position);
    if (position != call->length)
        memmove(element + size, element, (call->length - position) * size);
    memcpy(element, value, size);
    return finish_call(call);
}

MrtStatus mrti_list_append(MrtiWorld *w, MrtId id, MrtEntity e, const void *value)
{
    ListCall call = begin_call(w, id, e, "push to");
    return insert_element(&call, call.length, value);
}

MrtStatus mrti_list_insert(MrtiWorld *w, MrtId id, MrtEntity e, size_t position, const void *value)
{
    ListCall call = begin_call(w, id, e, "insert into");
    return insert_element(&call, position, value);
}

MrtStatus mrti_list_erase(MrtiWorld *w, MrtId id, MrtEntity e, size_t position)
{
    ListCall call = begin_call(w, id, e, "erase from");
    if (position >= call.length && mrti_alive(&w->entities, e))
        return refuse_position(&call, position);
    MrtStatus status = check_length(&call, call.length - 1);
    if (status != MRT_OK)
        return status;
    size_t size = call.store->arena->size;
    unsigned char *element = mrti_element_at(call.store, e.index, position);
    memmove(element, element + size, (call.length - position - 1) * size);
    change_length(&call, call.length - 1);
    return MRT_OK;
}

MrtStatus mrti_list_resize(MrtiWorld *w, MrtId id, MrtEntity e, size_t count)
{
    ListCall call = begin_call(w, id, e, "resize");
    MrtStatus status = check_length(&call, count);
    if (status != MRT_OK)
        return status;
    change_length(&call, count);
    const MrtType *element = call.store->type->element;
    for (size_t position = call.length; position < count; position++)
        memcpy(mrti_element_at(call.store, e.index, position), element->defaults, element->size);
    return finish_call(&call);
}

MrtStatus mrti_list_add(MrtiWorld *w, MrtId id, MrtEntity e)
{
    ListCall call = begin_call(w, id, e, "add");
    MrtStatus status = check_length(&call, call.length);
    if (status == MRT_OK && !call.has)
        change_length(&call, 0);
    return status == MRT_OK ? finish_call(&call) : status;
}

/* ---- Setting ---- */

// Holds the arena that a `set` has reserved room in, and the one that its values lie in; or lets them go.
static void hold_arenas(const ListCall *call, const void *values, bool hold)
{
    MRTI_EACH_LIST (store, call->w) {
        MrtiArena *arena = store->arena;
        size_t bytes = mrti_arena_length(arena, arena->capacity) * arena->size;
        if (store == call->store || (uintptr_t)values - (uintptr_t)arena->elements < bytes)
            arena->holds = hold ? arena->holds + 1 : arena->holds - 1;
    }
}

static void replace_with_hooks(ListCall *call, MrtListView contents)
{
    MrtiStore *store = call->store;
    uint32_t index = call->e.index;
    hold_arenas(call, contents.values, true);
    bool remains = mrti_hooks_run_removed(call->w, store, index);
    hold_arenas(call, contents.values, false);
    if (remains) {
        call->length = mrti_list_at(store, index)->count; // A pending `added` hook may have shortened it.
        assign(call, contents.count, contents);
        store->phases[index] = MRTI_HOOK_ADDED_PENDING;
        mrti_hooks_run_added(call->w, store, index);
    }
    mrti_finish_destroys(call->w);
}

MrtStatus mrti_list_set(MrtiWorld *w, MrtId id, MrtEntity e, const void *values, size_t count)
{
    ListCall call = begin_call(w, id, e, "set");
    if (!values && count != 0)
        return mrti_report(&w->desc, MRT_INVALID, e,
                           "cannot set %s: its values are NULL, but its count is %zu", call.store->type->name,
                           count);
    bool replaces = call.has && (call.store->flags & MRTI_HOOKED);
    if (replaces && !mrti_may(w, MRTI_RESTRUCTURE))
        return refuse_call(&call, MRT_BUSY);
    MrtStatus status = check_length(&call, count);
    if (status != MRT_OK)
        return status;
    if (replaces)
        replace_with_hooks(&call, (MrtListView){values, count});
    else
        assign(&call, count, (MrtListView){values, count});
    return finish_call(&call);
}
