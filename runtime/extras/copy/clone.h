/* Cloning a whole side world into one that is populated. */
#ifndef MORTISE_CLONE_H
#define MORTISE_CLONE_H

#include "mortise/internal/state.h"

typedef struct MrtiTransplant {
    const bool *singletons; ///< By position: whether to take its saved fields over.
    MrtEntity parent;       ///< Unless it is null, it adopts the roots of this hierarchy.
    int hierarchy;

    // Filled with the new handles, by their indexes in the side world.
    MrtEntity *entities;
    MrtEntity **keys; ///< By the position of each pool.
} MrtiTransplant;

/// Adds all the entities and pool values of `side` to `dst`, and then runs their hooks; or else reports why
/// it cannot, and changes nothing. Afterwards `side` is fit only to be destroyed.
MRTI_API MrtStatus mrti_transplant(MrtiWorld *dst, MrtiWorld *side, const MrtiTransplant *plan);

#endif
