/* May this call change the world now? While the runtime is running the user's code (a hook, a comparison,
 * `each` or a parallel loop) or clearing the world, some changes are refused with MRT_BUSY. */
#ifndef MORTISE_GUARD_H
#define MORTISE_GUARD_H

#include "mortise/internal/state.h"

typedef enum MrtiChange {
    MRTI_SET = 1,         ///< Set a value, whether or not it exists.
    MRTI_CREATE = 2,      ///< Create an entity or a value.
    MRTI_RESTRUCTURE = 4, ///< Anything but writing a value in place: remove, destroy, link, sort or intern.
    MRTI_WHOLE_WORLD = 8, ///< Copy, save, load, clear or destroy the world, or free dying entities.
    MRTI_SEQUENTIAL = 16, ///< What needs one thread and a fixed order of calls, such as starting tasks.
    MRTI_CLONE = 32,      ///< Use w->scratch_table, as a clone and the load of a scene do.
    MRTI_DEFER = 64       ///< Mark an entity for the sweep.
} MrtiChange;

/// What each situation forbids.
typedef enum MrtiRestriction {
    MRTI_IN_HOOK = MRTI_WHOLE_WORLD,
    MRTI_IN_ON_CLONE = MRTI_WHOLE_WORLD | MRTI_CLONE,
    MRTI_IN_EACH = MRTI_WHOLE_WORLD | MRTI_RESTRUCTURE | MRTI_CREATE,
    MRTI_FROZEN = MRTI_IN_EACH | MRTI_SEQUENTIAL,       ///< In a comparison or a parallel loop.
    MRTI_SYNCING = MRTI_FROZEN | MRTI_SET | MRTI_DEFER, ///< The world must come to equal another.
    MRTI_CLEARING = MRTI_CREATE | MRTI_SET
} MrtiRestriction;

static inline bool mrti_may(const MrtiWorld *w, MrtiChange change)
{
    return (w->forbidden & change) == 0;
}

/// Returns the value for mrti_end_restriction.
static inline unsigned mrti_restrict(MrtiWorld *w, MrtiRestriction restriction)
{
    unsigned outer = w->forbidden;
    w->forbidden |= restriction;
    return outer;
}

static inline void mrti_end_restriction(MrtiWorld *w, unsigned outer)
{
    w->forbidden = outer;
}

/// Whether the entity is queued to be destroyed. User code sees that only from inside a hook.
static inline bool mrti_dying(const MrtiWorld *w, uint32_t index)
{
    return w->destroy_count != 0 && mrti_bitset_has(&w->dying, index);
}

#endif
