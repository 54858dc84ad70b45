/* The steps of a spawn, for the calls that put values in place before the hooks run. */
#ifndef MORTISE_SPAWN_H
#define MORTISE_SPAWN_H

#include "mortise/internal/state.h"

/// Whether that many entities, or values of a type, may be created now. Each reports it if not.
MrtStatus mrti_admit_entities(MrtiWorld *w, size_t count);
MrtStatus mrti_admit_values(const MrtiWorld *w, const MrtiStore *store, size_t count);

/// Creates entities that were admitted, with default values whose hooks are due. With `listed` it pushes them
/// on w->newcomers.
void mrti_place_entities(MrtiWorld *w, const uint64_t *mask, uint32_t count, MrtEntity *out, bool listed);

/// Runs the `added` hooks of the newcomers from `first` on, and pops them.
void mrti_welcome_newcomers(MrtiWorld *w, uint32_t first);

#endif
