/* How the core has the user's `added` and `removed` hooks called. The work is done in hook/, which only a
 * schema with `[hooks]` links. */
#ifndef MORTISE_HOOKS_H
#define MORTISE_HOOKS_H

#include "store/store.h"

typedef struct MrtiHookCalls {
    void (*run_added)(MrtiWorld *w, MrtiStore *store, uint32_t index);
    bool (*run_removed)(MrtiWorld *w, MrtiStore *store, uint32_t index);
    /// These two do the same for all that an entity has.
    void (*run_entity_added)(MrtiWorld *w, uint32_t index);
    void (*run_entity_removed)(MrtiWorld *w, uint32_t index);
    bool (*any_removed_hook)(const MrtiWorld *w);
} MrtiHookCalls;

/// The share of relations in those calls. See relation/hooks.c.
typedef struct MrtiEntityLinkHooks {
    /// After a load, every link is new.
    void (*make_all_pending)(MrtiWorld *w);
    void (*run_added)(MrtiWorld *w, uint32_t index);
    void (*run_removed)(MrtiWorld *w, uint32_t index);
} MrtiEntityLinkHooks;

static inline bool mrti_being_removed(const MrtiStore *store, uint32_t index)
{
    return (store->flags & MRTI_HOOKED) && store->phases[index] == MRTI_HOOK_REMOVING;
}

/// The indexes of a word whose values are in a phase other than MRTI_HOOK_IDLE. The store need not have
/// hooks.
static inline uint64_t mrti_in_phase(const MrtiStore *store, uint32_t word, unsigned char phase)
{
    if (!(store->flags & MRTI_HOOKED) || !memchr(store->phases + (size_t)word * 64, phase, 64))
        return 0;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < 64; i++)
        bits |= (uint64_t)(store->phases[word * 64 + i] == phase) << i;
    return bits;
}

/// Runs the value's `added` hooks if they are pending. The store need not have hooks.
static inline void mrti_hooks_run_added(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    if (store->flags & MRTI_HOOKED)
        w->hooks->run_added(w, store, index);
}

/// Runs the value's `removed` hooks, if any, and leaves the value in place for the caller to erase or
/// overwrite. False if there is no value left: an `added` hook was still pending, and removed it.
static inline bool mrti_hooks_run_removed(MrtiWorld *w, MrtiStore *store, uint32_t index)
{
    return !(store->flags & MRTI_HOOKED) || w->hooks->run_removed(w, store, index);
}

/// Whether destroying everything would run a hook.
static inline bool mrti_has_removed_hooks(const MrtiWorld *w)
{
    return w->had_listener && w->hooks->any_removed_hook(w);
}

#endif
