/* The steps of a spawn, for the calls that put values in place before the hooks run. */
#ifndef MORTISE_SPAWN_H
#define MORTISE_SPAWN_H

#include "mortise/internal/state.h"

/// Whether that many entities, or values of a type, may be created now. Each reports it if not.
MrtStatus mrti_check_entity_room(MrtiWorld *w, size_t count);
MrtStatus mrti_check_value_room(const MrtiWorld *w, const MrtiStore *store, size_t count);

/// Creates entities for which there is room, with default values whose hooks are pending. `with_hooks` pushes
/// them on w->pending_added.
void mrti_place_entities(MrtiWorld *w, const uint64_t *mask, uint32_t count, MrtEntity *out, bool with_hooks);

/// Runs the `added` hooks of the entities in w->pending_added from `first` on, and pops them.
void mrti_run_pending_added(MrtiWorld *w, uint32_t first);

#endif
