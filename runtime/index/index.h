/* Indexes: finding the entities whose component has some value in a `[unique]` or `[indexed]` field.
 *
 * That field is the key, and those entities are its holders. Each key that is held has an entry, with a chain
 * of its holders in the order in which they got it. "Index" also means an entity's number, so here that is
 * called an owner, and this structure an MrtiKeyIndex.
 *
 *     key --table--> entry {key, holders} --> owner 7 <--> owner 2 <--> owner 5
 *                      ^                         |
 *                      '-------- entry_of -------'
 *
 * Every value is linked into each index of its type, unless that is unique and the key is zero. User code
 * never sees it otherwise, because it gets no writable pointer. The runtime writes in three steps:
 *
 *     1. Insert the value, which starts unlinked; or unlink the keys that are about to change.
 *     2. Write it.
 *     3. Link what is unlinked.
 *
 * In a unique index an entry has the number of its holder, so a look-up need not wait for the entry's memory.
 * An entry keeps no copy of a [text] key, and reads it from its first holder. Unlinking reads no value.
 *
 * There are never more entries than entities, so all the arrays are committed along with those of the
 * entities, and a write never fails for lack of memory. Only the order of holders is state: the rest follows
 * from the values. */
#ifndef MORTISE_INDEX_H
#define MORTISE_INDEX_H

#include "chain/chain.h"
#include "chain/numbers.h"
#include "chain/table.h"
#include "mortise/internal/index.h"
#include "store/store.h"

typedef struct MrtiKeyEntry {
    MrtiChain holders;
    uint32_t hash;
    uint64_t bits;
} MrtiKeyEntry;

typedef struct MrtiKeyIndex {
    const MrtiStore *store;
    const MrtField *field;
    MrtiChainNode *nodes; ///< By owner. That of a value which is unlinked has the stamp zero.
    uint32_t *entry_of;   ///< By owner, for those that are linked.
    MrtiKeyEntry *entries;
    MrtiNumbers numbers; ///< Of the entries, unless the index is unique.
    MrtiTable table;
    uint64_t newest;
} MrtiKeyIndex;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
/// Iterates over the indexes of a store, which need not have any.
#define MRTI_EACH_KEY_INDEX(index, store)                                                                    \
    for (MrtiKeyIndex *index = (store)->key_indexes;                                                         \
         index && index != (store)->key_indexes + (store)->type->key_count; index++)
// NOLINTEND(bugprone-macro-parentheses)

MRTI_INLINE MrtiKey mrti_key_from(const MrtField *field, const void *element)
{
    if (field->size == 4)
        return mrti_scalar_key(element, 4);
    if (field->size == 8)
        return mrti_scalar_key(element, 8);
    if (field->text)
        return mrti_text_key(element, field->count);
    return field->size == 2 ? mrti_scalar_key(element, 2) : mrti_scalar_key(element, 1);
}

/// The key in a value of the index's component.
MRTI_INLINE MrtiKey mrti_key_in(const MrtiKeyIndex *index, const void *value)
{
    return mrti_key_from(index->field, (const char *)value + index->field->offset);
}

MRTI_INLINE MrtiKey mrti_key_of(const MrtiKeyIndex *index, uint32_t owner)
{
    return mrti_key_in(index, mrti_store_value(index->store, owner));
}

static inline bool mrti_keys_equal(MrtiKey a, MrtiKey b)
{
    return a.bits == b.bits && (!a.text || !b.text || memcmp(a.text, b.text, (size_t)a.bits) == 0);
}

/// Whether the key is the one that a unique index leaves out.
static inline bool mrti_is_no_key(const MrtiKeyIndex *index, MrtiKey key)
{
    return key.bits == 0 && index->field->unique;
}

static inline uint32_t mrti_key_hash(const MrtiKeyIndex *index, MrtiKey key)
{
    return key.text ? mrti_table_hash_bytes(&index->table, key.text, (size_t)key.bits)
                    : mrti_table_hash(&index->table, key.bits);
}

static inline bool mrti_key_is_linked(const MrtiKeyIndex *index, uint32_t owner)
{
    return index->nodes[owner].stamp != 0;
}

/// Whether any number is that of an owner whose value is not linked yet.
static inline bool mrti_awaits_link(const MrtiKeyIndex *index, uint32_t owner)
{
    return owner < index->store->handles->limit && mrti_bitset_has(&index->store->present, owner) &&
           !mrti_key_is_linked(index, owner);
}

/// The same index in another world of the schema.
static inline MrtiKeyIndex *mrti_same_index(const MrtiWorld *other, const MrtiKeyIndex *index)
{
    return mrti_store(other, (MrtId)index->store->id)->key_indexes + (index - index->store->key_indexes);
}

/// The first holder of a key, or MRTI_NONE.
uint32_t mrti_key_holder(const MrtiKeyIndex *index, MrtiKey key);

/// Links a value, unless it is linked or has no key, and returns MRTI_NONE. If the key is unique and taken,
/// it returns the holder instead, and changes nothing.
MRTI_API uint32_t mrti_key_link(MrtiKeyIndex *index, uint32_t owner);
/// The same, but a value whose key is taken loses the key.
void mrti_key_link_or_clear(MrtiKeyIndex *index, uint32_t owner);
/// The value need not be linked.
void mrti_key_unlink(MrtiKeyIndex *index, uint32_t owner);

/// MrtiKeyCalls.check_new.
MrtStatus mrti_check_new_values(MrtiWorld *w, const MrtiStore *store, const void *values, size_t stride,
                                size_t count);
/// Reports that `holder` has a key which a call needs, and returns MRT_TAKEN.
MrtStatus mrti_refuse_key(const MrtiWorld *w, const MrtiKeyIndex *index, const char *verb, MrtEntity e,
                          uint32_t holder);

#endif
