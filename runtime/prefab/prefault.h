/* Asking the system for the pages of a large spawn in a few calls. In a world that is growing, a page fault
 * for each would take most of the spawn's time. */
#ifndef MORTISE_PREFAB_PREFAULT_H
#define MORTISE_PREFAB_PREFAULT_H

#include "mortise/internal/state.h"

/// The indexes of one call. Fewer do not repay it, and more would push the cleared pages out of the cache.
enum { MRTI_PREFAULT_FEWEST = 4096, MRTI_PREFAULT_MOST = 16384 };

/// Maps the pages that new entities of the prefab at `count` indexes from `first` on are about to write. It
/// is only advice, and does nothing where the system has no such call.
void mrti_prefault(const MrtiWorld *w, const MrtPrefab *prefab, uint32_t first, uint32_t count);

#endif
