/* The memory of listeners, and the hooks of the values in stores, which the core reaches through w->hooks. */
#include "base/subsystem.h"

#include "hook/listeners.h"
#include "store/hooks.h"

static MrtiHookSubject find_stored(const MrtiWorld *w, const MrtiStore *store, uint32_t index)
{
    (void)w;
    return (MrtiHookSubject){.owner = mrti_handle_at(store->handles, index),
                             .value = store->values ? mrti_store_value(store, index) : NULL};
}

static void run_added(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    if (store->phases[index] != MRTI_HOOK_IDLE)
        mrti_call_added(w, &(MrtiHooked){store, &store->phases[index], find_stored, index});
}

static bool run_removed(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    MrtEntity owner = mrti_handle_at(store->handles, index);
    run_added(w, store, index);
    if (!mrti_holds(store->handles, store, owner))
        return false;
    mrti_call_removed(w, &(MrtiHooked){store, &store->phases[index], find_stored, index});
    return true;
}

static void run_entity_added(MrtiWorld *w, uint32_t index)
{
    MRTI_EACH_STORE_OF (store, w, index)
        if (store->flags & MRTI_HOOKED)
            run_added(w, store, index);
    if (w->link_hooks)
        w->link_hooks->run_added(w, index);
}

// Links go first, so that their hooks find the entity's values as they were.
static void run_entity_removed(MrtiWorld *w, uint32_t index)
{
    if (w->link_hooks)
        w->link_hooks->run_removed(w, index);
    MRTI_EACH_STORE_OF (store, w, index)
        if (store->flags & MRTI_HOOKED)
            run_removed(w, store, index);
}

static bool any_removed_hook(const MrtiWorld *w)
{
    MRTI_EACH_STORE_IN (store, w, 0, mrti_end_of_relations(w->schema))
        for (uint32_t i = 0; store->listeners && i < store->listeners->count; i++)
            if (store->listeners->list[i].removed)
                return true;
    return false;
}

static void lay_out_listeners(MrtiLayout *layout, MrtiWorld *w)
{
    for (MrtId i = 0; !layout->failed && i < mrti_end_of_relations(w->schema); i++) {
        if (!w->schema->types[i].hooks)
            continue;
        MrtiListeners *listeners = mrti_layout_array(layout, mrti_fixed_length(1), sizeof *listeners);
        if (layout->base)
            mrti_store(w, i)->listeners = listeners;
    }
}

static void init_hooks(MrtiWorld *w)
{
    static const MrtiHookCalls calls = {run_added, run_removed, run_entity_added, run_entity_removed,
                                        any_removed_hook};
    w->hooks = &calls;
    MRTI_EACH_ID_STORE (store, w) {
        w->any_hooks |= store->type->hooks;
        if (store->type->hooks)
            w->slow_destroy_mask[store->id / 64] |= mrti_bit(store->id);
    }
}

MRTI_DEFINE_SUBSYSTEM(hook, lay_out_listeners, init_hooks, NULL, NULL, NULL)
