#include "hook/listeners.h"

#include <string.h>

#include "base/guard.h"
#include "base/report.h"

/// How far the listeners have been told of one change. It lives on the stack of the call that began it.
typedef struct MrtiHookRun {
    const unsigned char *phase; ///< NULL once a run of `added` hooks is complete.
    uint32_t next;
    uint32_t end; ///< A listener that joins meanwhile is left out, or one that rejoins would never finish.
    struct MrtiHookRun *outer;
} MrtiHookRun;

/* ---- Calling ---- */

MRTI_INLINE void call_next(MrtiWorld *w, const MrtiHooked *hooked, MrtiHookRun *run, bool added)
{
    const MrtiListener *listener = &hooked->store->listeners->list[run->next++];
    MrtiFunction *hook = added ? listener->added : listener->removed;
    if (!hook)
        return;
    MrtiHookSubject subject = hooked->find(w, hooked->store, hooked->number);
    unsigned outer = mrti_restrict(w, MRTI_IN_HOOK);
    listener->call(hook, w, &subject, listener->context);
    mrti_end_restriction(w, outer);
}

// A hook may complete the run from inside, and then even put another value in this one's place.
MRTI_INLINE void complete_added(MrtiWorld *w, const MrtiHooked *hooked, MrtiHookRun *run)
{
    while (run->phase && run->next < run->end)
        call_next(w, hooked, run, true);
    if (run->phase)
        *hooked->phase = MRTI_HOOK_IDLE;
    run->phase = NULL;
}

void mrti_call_added(MrtiWorld *w, const MrtiHooked *hooked)
{
    MrtiListeners *listeners = hooked->store->listeners;
    if (*hooked->phase == MRTI_HOOK_ADDING) {
        MrtiHookRun *run = listeners->runs;
        while (run->phase != hooked->phase)
            run = run->outer;
        complete_added(w, hooked, run);
    } else if (*hooked->phase == MRTI_HOOK_ADDED_PENDING) {
        MrtiHookRun run = {.phase = hooked->phase, .end = listeners->count, .outer = listeners->runs};
        listeners->runs = &run;
        *hooked->phase = MRTI_HOOK_ADDING;
        complete_added(w, hooked, &run);
        listeners->runs = run.outer;
    }
}

void mrti_call_removed(MrtiWorld *w, const MrtiHooked *hooked)
{
    MrtiListeners *listeners = hooked->store->listeners;
    MrtiHookRun run = {.end = listeners->count, .outer = listeners->runs};
    listeners->runs = &run;
    *hooked->phase = MRTI_HOOK_REMOVING;
    while (run.next < run.end)
        call_next(w, hooked, &run, false);
    listeners->runs = run.outer;
}

/* ---- Joining and leaving ---- */

static void erase_listener(MrtiListeners *listeners, uint32_t place)
{
    memmove(&listeners->list[place], &listeners->list[place + 1],
            (--listeners->count - place) * sizeof *listeners->list);
    if (listeners->set_place > place)
        listeners->set_place = listeners->set_place == place + 1 ? 0 : listeners->set_place - 1;
    for (MrtiHookRun *run = listeners->runs; run; run = run->outer) {
        run->next -= run->next > place;
        run->end -= run->end > place;
    }
}

MrtStatus mrti_add_hooks(MrtiWorld *w, MrtId type_index, MrtiListener listener)
{
    const MrtiStore *store = mrti_store(w, type_index);
    MrtiListeners *listeners = store->listeners;
    if (!mrti_may(w, MRTI_SEQUENTIAL))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "add hooks to", store->type->name);
    const MrtiListener *set = listeners->set_place != 0 ? &listeners->list[listeners->set_place - 1] : NULL;
    uint32_t in_use = listeners->count - (set && !set->added && !set->removed);
    if (in_use >= MRTI_MAX_LISTENERS)
        return mrti_report(&w->desc, MRT_FULL, MRT_NULL,
                           "cannot add hooks to %s: it has %d listeners already", store->type->name,
                           (int)in_use);
    listeners->list[listeners->count++] = listener;
    w->had_listener = true;
    return MRT_OK;
}

MrtStatus mrti_remove_hooks(MrtiWorld *w, MrtId type_index, MrtiListener listener)
{
    const MrtiStore *store = mrti_store(w, type_index);
    MrtiListeners *listeners = store->listeners;
    if (!mrti_may(w, MRTI_SEQUENTIAL))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "remove hooks from", store->type->name);
    for (uint32_t place = listeners->count; place-- > 0;) {
        const MrtiListener *other = &listeners->list[place];
        if (other->added == listener.added && other->removed == listener.removed &&
            other->context == listener.context) {
            erase_listener(listeners, place);
            return MRT_OK;
        }
    }
    return MRT_MISSING;
}

void mrti_set_hooks(MrtiWorld *w, MrtId type_index, MrtiListener listener)
{
    MrtiListeners *listeners = mrti_store(w, type_index)->listeners;
    if (listeners->set_place == 0)
        listeners->set_place = ++listeners->count;
    listeners->list[listeners->set_place - 1] = listener;
    w->had_listener = true;
}
