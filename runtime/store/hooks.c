#include "store/hooks.h"

#include "base/guard.h"

static void run(MrtiWorld *w, const MrtiStore *store, MrtiFunction *hook, uint32_t index)
{
    if (!hook)
        return;
    unsigned outer = mrti_restrict(w, MRTI_IN_HOOK);
    store->hooks.call(hook, w, mrti_handle_at(store->handles, index), mrti_store_value(store, index),
                      store->hooks.context);
    mrti_end_restriction(w, outer);
}

void mrti_hooks_run_added(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    if (!(store->flags & MRTI_HOOKED) || store->phases[index] != MRTI_HOOK_ADDED_PENDING)
        return;
    store->phases[index] = MRTI_HOOK_IDLE;
    run(w, store, store->hooks.added, index);
}

void mrti_hooks_run_all_added(MrtiWorld *w, uint32_t index)
{
    MRTI_EACH_STORE_OF (store, w, index)
        mrti_hooks_run_added(w, store, index);
}

bool mrti_has_removed_hooks(const MrtiWorld *w)
{
    MRTI_EACH_STORE (store, w)
        if (store->hooks.removed)
            return true;
    return false;
}

bool mrti_hooks_run_removed(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    if (!(store->flags & MRTI_HOOKED))
        return true;
    MrtEntity owner = mrti_handle_at(store->handles, index);
    mrti_hooks_run_added(w, store, index);
    if (!mrti_holds(store->handles, store, owner))
        return false;
    store->phases[index] = MRTI_HOOK_REMOVING;
    run(w, store, store->hooks.removed, index);
    return true;
}
