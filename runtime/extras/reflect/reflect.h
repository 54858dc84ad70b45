/* What the calls on an MrtWorld share: the world behind it, and the check of an id. */
#ifndef MORTISE_EXTRAS_REFLECT_H
#define MORTISE_EXTRAS_REFLECT_H

#include "mortise/dynamic.h"
#include "mortise/internal/state.h"

static inline MrtiWorld *mrti_inner(MrtWorld *w)
{
    return (MrtiWorld *)w;
}

static inline const MrtiWorld *mrti_const_inner(const MrtWorld *w)
{
    return (const MrtiWorld *)w;
}

/// Whether the id is that of a type with this role. Reports it if not.
bool mrti_check_role(const MrtWorld *w, MrtId id, MrtRole role);

/// The store of a type that entities have. For any other id it reports, and returns NULL.
MrtiStore *mrti_entity_store(const MrtWorld *w, MrtEntity e, MrtId id);

#endif
