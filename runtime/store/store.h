/* Stores: the values of each component, tag, singleton and pool.
 *
 * A store has a bitset of the indexes that own a value. A direct store keeps each value at its owner's index.
 * A packed one keeps them in a dense array, behind a table of slots:
 *
 *     present   0 1 0 1 1          by index
 *     reserved  0 0 1 0 0          by index
 *     slots     . 2 1 0 3          by index
 *     owners    e3 hole e1 e4      by slot
 *     values    v3  .   v1 v4      by slot
 *
 * Every hole is reserved for one index below the handles' limit, so there is no free list. slots.c says why.
 *
 * Values come and go only through mrti_store_insert and mrti_store_erase, in mortise/internal/slotmap.h. */
#ifndef MORTISE_STORE_H
#define MORTISE_STORE_H

#include "base/bits.h"
#include "mortise/internal/access.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define MRTI_EACH_STORE_IN(store, w, first, end)                                                             \
    for (MrtiStore *store = mrti_store(w, first); store != mrti_store(w, end); store++)
#define MRTI_EACH_STORE(store, w) MRTI_EACH_STORE_IN (store, w, 0, mrti_store_count((w)->schema))
#define MRTI_EACH_ID_STORE(store, w) MRTI_EACH_STORE_IN (store, w, 0, (w)->schema->id_count)
#define MRTI_EACH_SINGLETON(store, w)                                                                        \
    MRTI_EACH_STORE_IN (store, w, (w)->schema->id_count, mrti_first_pool((w)->schema))
#define MRTI_EACH_POOL(store, w)                                                                             \
    MRTI_EACH_STORE_IN (store, w, mrti_first_pool((w)->schema), mrti_store_count((w)->schema))

/// Iterates over the stores in which an entity has a value, by id. The body may add and remove values.
#define MRTI_EACH_STORE_OF(store, w, index)                                                                  \
    for (MrtiStore *store = mrti_next_store_of(w, index, 0); store;                                          \
         store = mrti_next_store_of(w, index, store->id + 1))
// NOLINTEND(bugprone-macro-parentheses)

/// A mask that holds every type of the entities in a word.
static inline const uint64_t *mrti_types_in_word(const MrtiWorld *w, uint32_t word)
{
    return w->entities.occupancy + (size_t)word * w->entities.mask_words;
}

static inline MrtiStore *mrti_next_store_of(const MrtiWorld *w, uint32_t index, uint32_t id)
{
    const uint64_t *types = mrti_types_in_word(w, index / 64);
    for (; (id = mrti_next_bit(types, id, (uint32_t)w->schema->id_count)) != MRTI_NONE; id++)
        if (mrti_bitset_has(&mrti_store(w, (MrtId)id)->present, index))
            return mrti_store(w, (MrtId)id);
    return NULL;
}

static inline MrtId mrti_type_index(const MrtiWorld *w, const MrtiStore *store)
{
    return (MrtId)(store - mrti_store(w, 0));
}

/// The store of the same type in another world of the schema.
static inline MrtiStore *mrti_same_store(const MrtiWorld *other, const MrtiWorld *w, const MrtiStore *store)
{
    return mrti_store(other, mrti_type_index(w, store));
}

static inline void *mrti_store_value(const MrtiStore *store, uint32_t index)
{
    return mrti_value_at(store, index, store->flags, store->size);
}

/// Whether the values of a word, which has some, lie as far apart as their indexes do.
static inline bool mrti_is_run(const MrtiStore *store, uint32_t word)
{
    return !(store->flags & MRTI_PACKED) || store->offsets[word] != MRTI_SCATTERED;
}

/// mrti_store_insert and mrti_store_erase with the store's own flags. `reason` is zero, MRTI_SPAWNED or
/// MRTI_IN_RUN.
void mrti_store_insert_any(const MrtiWorld *w, MrtiStore *store, MrtiIndexes owners, unsigned reason);
void mrti_store_erase_any(MrtiStore *store, MrtiIndexes owners);

/// A run costs up to 63 holes, which a large type or one with a capacity of its own cannot spare.
static inline bool mrti_may_have_runs(const MrtType *type)
{
    return type->capacity == 0 && type->size <= 256;
}

void mrti_reset_singletons(MrtiWorld *w);

/// Fills in the owners of a packed store, and keeps them up to date from now on.
void mrti_keep_owners(MrtiStore *store);
/// Moves the values of a packed store into the order of their indexes.
void mrti_pack_by_index(MrtiStore *store);

/// Moves each packed value from the slot that it owns to the one that store->slots names, which must be those
/// below its count. The store must have kept owners since before those were written. It leaves no holes.
void mrti_move_to_slots(MrtiStore *store);

#endif
