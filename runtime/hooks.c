#include "hooks.h"

static void run(MrtiWorld *w, const MrtiStore *store, MrtiFunction *hook, uint32_t index)
{
    if (!hook)
        return;
    w->callbacks++;
    store->hooks.call(hook, w, mrti_handle_at(store->handles, index),
                      mrti_value_at(store, index, store->flags, store->size), store->hooks.context);
    w->callbacks--;
}

void mrti_hooks_welcome(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    if (store->phases[index] != MRTI_ARRIVING)
        return;
    store->phases[index] = MRTI_SETTLED;
    run(w, store, store->hooks.added, index);
}

bool mrti_hooks_dismiss(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    MrtEntity owner = mrti_handle_at(store->handles, index);
    mrti_hooks_welcome(w, store, index);
    if (!mrti_holds(store->handles, store, owner))
        return false;
    store->phases[index] = MRTI_LEAVING;
    run(w, store, store->hooks.removed, index);
    return true;
}
