/* Calling the user's `added` and `removed` hooks. */
#ifndef MORTISE_HOOKS_H
#define MORTISE_HOOKS_H

#include "store/store.h"

static inline bool mrti_being_removed(const MrtiStore *store, uint32_t index)
{
    return (store->flags & MRTI_HOOKED) && store->phases[index] == MRTI_HOOK_REMOVING;
}

/// Runs the value's `added` hook if it is pending. The store need not have hooks.
void mrti_hooks_run_added(MrtiWorld *w, MrtiStore *store, uint32_t index);

/// The same for each of an entity's values.
void mrti_hooks_run_all_added(MrtiWorld *w, uint32_t index);

/// Whether destroying everything would run a hook.
bool mrti_has_removed_hooks(const MrtiWorld *w);

/// Runs the value's `removed` hook, if any, and leaves the value in place for the caller to erase or
/// overwrite. False if there is no value left: an `added` hook was still pending, and removed it.
bool mrti_hooks_run_removed(MrtiWorld *w, MrtiStore *store, uint32_t index);

#endif
