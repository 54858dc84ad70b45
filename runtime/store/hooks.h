/* Running the user's code from inside a call: hooks, comparisons and parallel loops. */
#ifndef MORTISE_HOOKS_H
#define MORTISE_HOOKS_H

#include "mortise/internal/slotmap.h"

/// A hook may change the world, even the value that it was called for. Each value's phase makes sure that
/// `added` and `removed` still run once each, and in that order.
enum {
    MRTI_SETTLED,  ///< Also that of an absent value.
    MRTI_ARRIVING, ///< Its `added` hook is due.
    MRTI_LEAVING   ///< Its `removed` hook has begun.
};

static inline bool mrti_leaving(const MrtiStore *store, uint32_t index)
{
    return (store->flags & MRTI_HOOKED) && store->phases[index] == MRTI_LEAVING;
}

/// Entities are dying only while a hook runs.
static inline bool mrti_dying(const MrtiWorld *w, uint32_t index)
{
    return w->victim_count != 0 && mrti_bitset_has(&w->dying, index);
}

/// Until the thaw, only values may change. Freezes do not nest.
static inline void mrti_freeze(MrtiWorld *w)
{
    w->frozen = true;
    w->callbacks++;
}

static inline void mrti_thaw(MrtiWorld *w)
{
    w->frozen = false;
    w->callbacks--;
}

/// Runs the value's `added` hook if it is due.
void mrti_hooks_welcome(MrtiWorld *w, MrtiStore *store, uint32_t index);

/// The same for each of an entity's values.
void mrti_hooks_welcome_entity(MrtiWorld *w, uint32_t index);

/// Whether destroying everything would run a hook.
bool mrti_has_removed_hooks(const MrtiWorld *w);

/// Runs the value's `removed` hook, and leaves the value in place for the caller to erase or overwrite.
/// False if there is no value left: an `added` hook was still due, and removed it.
bool mrti_hooks_dismiss(MrtiWorld *w, MrtiStore *store, uint32_t index);

#endif
