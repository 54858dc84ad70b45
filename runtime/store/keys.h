/* How a spawn keeps the indexes of its components. The work is done in index/, which only a schema with keys
 * links. */
#ifndef MORTISE_STORE_KEYS_H
#define MORTISE_STORE_KEYS_H

#include "mortise/internal/state.h"

typedef struct MrtiKeyCalls {
    MrtStatus (*check_new)(MrtiWorld *w, const MrtiStore *store, const void *values, size_t stride,
                           size_t count);
    void (*link)(MrtiStore *store, uint32_t word, uint64_t bits);
} MrtiKeyCalls;

/// Whether new entities, for which there is room, may take these values. Reports it if not. The values lie
/// `stride` bytes apart, which is zero if all take the same.
static inline MrtStatus mrti_check_new_keys(MrtiWorld *w, const MrtiStore *store, const void *values,
                                            size_t stride, size_t count)
{
    return store->key_indexes ? w->key_calls->check_new(w, store, values, stride, count) : MRT_OK;
}

/// Makes new values known by their keys, once they have been written.
static inline void mrti_link_new_keys(const MrtiWorld *w, MrtiStore *store, MrtiIndexes owners)
{
    if (store->key_indexes)
        w->key_calls->link(store, owners.word, owners.bits);
}

#endif
