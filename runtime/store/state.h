/* Components, tags, singletons and pools as a value. */
#ifndef MORTISE_STORE_STATE_H
#define MORTISE_STORE_STATE_H

#include "extras/copy/copy.h"
#include "store/store.h"

/// Copies the owners, the values and their slots. It leaves out a pool's handles.
void mrti_copy_store(MrtiStore *dst, const MrtiStore *src, MrtiLimits limits);

/// Enters the store in the mask of types of each word in which it has an owner.
static inline void mrti_note_occupancy(MrtiStore *store)
{
    MRTI_EACH_BIT (word, store->present.summary, store->handles->limit / 64)
        *mrti_occupancy(store, word) |= mrti_bit(store->id);
}

#endif
