/* Listeners: the `added` and `removed` hooks that share a type, and calling them in turn.
 *
 * Anything that has hooks, be it a value or a link, has a byte for its phase, which must not move while a
 * hook runs:
 *
 *     ADDED_PENDING --> ADDING --> IDLE --> REMOVING
 *
 * Its owner sets ADDED_PENDING when it comes into being, and IDLE when it is erased. A hook may remove the
 * very thing that it was called for, so whoever removes one takes these steps:
 *
 *     1. If the phase is REMOVING, do nothing: an outer call is at it.
 *     2. mrti_call_added, which calls the listeners that have not been told of it yet.
 *     3. If it still exists, mrti_call_removed, and then erase it.
 *     4. mrti_finish_destroys.
 *
 * So each listener gets `added` and then `removed`, whatever the others do. */
#ifndef MORTISE_LISTENERS_H
#define MORTISE_LISTENERS_H

#include "mortise/internal/hooks.h"

enum { MRTI_MAX_LISTENERS = 8 };

typedef struct MrtiListeners {
    /// In the order added. The one to spare is for mrti_set_hooks, which cannot fail.
    MrtiListener list[MRTI_MAX_LISTENERS + 1];
    uint32_t count;
    uint32_t set_place;       ///< One more than the place of the listener of mrti_set_hooks, or zero.
    struct MrtiHookRun *runs; ///< The calls below that are under way, innermost first.
} MrtiListeners;

/// Finds what a number stands for. It is asked before each call, since a hook may move values.
typedef MrtiHookSubject MrtiFindSubject(const MrtiWorld *w, const MrtiStore *store, uint32_t number);

/// One value or link of a type with hooks.
typedef struct MrtiHooked {
    const MrtiStore *store; ///< It has the listeners.
    unsigned char *phase;
    MrtiFindSubject *find;
    uint32_t number; ///< For `find`.
} MrtiHooked;

/// Calls the `added` hooks that are still due, if any.
void mrti_call_added(MrtiWorld *w, const MrtiHooked *hooked);

/// Calls the `removed` hooks, and leaves the phase at REMOVING. It must have been IDLE.
void mrti_call_removed(MrtiWorld *w, const MrtiHooked *hooked);

#endif
