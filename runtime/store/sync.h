/* Components, tags, singletons and pools in a sync. */
#ifndef MORTISE_STORE_SYNC_H
#define MORTISE_STORE_SYNC_H

#include "extras/sync/sync.h"

/// The indexes of a word whose values in a store of the destination are not kept. It holds for the `drop` of
/// the subsystems that build on stores.
uint64_t mrti_sync_leaving(const MrtiSync *sync, const MrtiStore *store, uint32_t word);

/// Whether two lists, or two values, differ. `saved` is for mrti_content_type.
bool mrti_sync_contents_differ(const MrtiSync *sync, const MrtiSavedBytes *saved, const MrtiStore *store,
                               uint32_t index);

static inline const MrtiStore *mrti_sync_source(const MrtiSync *sync, const MrtiStore *store)
{
    return mrti_same_store(sync->copy.src, sync->copy.dst, store);
}

#endif
