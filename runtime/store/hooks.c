#include "hooks.h"

#include "layout.h"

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

void mrti_hooks_welcome_entity(MrtiWorld *w, uint32_t index)
{
    MRTI_EACH_BIT (id, mrti_candidate_types(&w->entities, index), (uint32_t)w->schema->id_count) {
        MrtiStore *store = mrti_store(w, (MrtId)id);
        if (store->flags & MRTI_HOOKED)
            mrti_hooks_welcome(w, store, index);
    }
}

bool mrti_has_removed_hooks(const MrtiWorld *w)
{
    for (MrtId position = 0; position < mrti_store_count(w->schema); position++)
        if (mrti_store(w, position)->hooks.removed)
            return true;
    return false;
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
