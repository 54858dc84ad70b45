/* Looking keys up, and linking and unlinking their holders. */
#include "index/index.h"

MRTI_INLINE MrtiKeyEntry *find_entry(const MrtiKeyIndex *index, MrtiKey key, uint32_t hash)
{
    MrtiProbe probe = mrti_table_probe(&index->table, hash);
    for (uint32_t number; (number = mrti_table_next(&index->table, &probe)) != MRTI_NONE;) {
        MrtiKeyEntry *entry = &index->entries[number];
        if (entry->bits == key.bits &&
            (!key.text || mrti_keys_equal(key, mrti_key_of(index, entry->holders.first))))
            return entry;
    }
    return NULL;
}

uint32_t mrti_key_holder(const MrtiKeyIndex *index, MrtiKey key)
{
    const MrtiKeyEntry *entry = find_entry(index, key, mrti_key_hash(index, key));
    return entry ? entry->holders.first : MRTI_NONE;
}

/* ---- Linking ---- */

uint32_t mrti_key_link(MrtiKeyIndex *index, uint32_t owner)
{
    MrtiKey key = mrti_key_of(index, owner);
    if (mrti_key_is_linked(index, owner) || mrti_is_no_key(index, key))
        return MRTI_NONE;
    uint32_t hash = mrti_key_hash(index, key);
    MrtiKeyEntry *entry = find_entry(index, key, hash);
    if (entry && index->field->unique)
        return entry->holders.first;
    if (!entry) {
        uint32_t number = mrti_numbers_take(&index->numbers);
        mrti_table_insert(&index->table, hash, number);
        entry = &index->entries[number];
        *entry = (MrtiKeyEntry){.hash = hash, .bits = key.bits};
    }
    index->entry_of[owner] = (uint32_t)(entry - index->entries);
    mrti_chain_append(index->nodes, &entry->holders, owner, ++index->newest);
    return MRTI_NONE;
}

void mrti_key_link_or_clear(MrtiKeyIndex *index, uint32_t owner)
{
    const MrtField *field = index->field;
    if (mrti_key_link(index, owner) != MRTI_NONE)
        memset((char *)mrti_store_value(index->store, owner) + field->offset, 0, field->count * field->size);
}

void mrti_key_unlink(MrtiKeyIndex *index, uint32_t owner)
{
    if (!mrti_key_is_linked(index, owner))
        return;
    uint32_t number = index->entry_of[owner];
    MrtiKeyEntry *entry = &index->entries[number];
    mrti_chain_remove(index->nodes, &entry->holders, owner);
    if (entry->holders.count == 0) {
        mrti_table_remove(&index->table, entry->hash, number);
        mrti_numbers_give_back(&index->numbers, number);
    }
}

/* ---- The calls ---- */

// A text that is too long for the field must not be taken for its own beginning, so one more byte is read.
MRTI_INLINE const MrtiChain *holders_of(const MrtiKeyIndex *index, const void *given)
{
    static const uint64_t empty_text = 0;
    MrtiKey key = mrti_key_from(index->field, given ? given : &empty_text, index->field->count + 1);
    const MrtiKeyEntry *entry = find_entry(index, key, mrti_key_hash(index, key));
    return entry ? &entry->holders : NULL;
}

MrtEntity mrti_first_holder(const MrtiStore *store, int nth, const void *key)
{
    const MrtiChain *holders = holders_of(&store->key_indexes[nth], key);
    return holders ? mrti_handle_at(store->handles, holders->first) : MRT_NULL;
}

size_t mrti_count_holders(const MrtiStore *store, int nth, const void *key)
{
    const MrtiChain *holders = mrti_find_holders(store, nth, key).chain;
    return holders ? holders->count : 0;
}

MrtiHolders mrti_find_holders(const MrtiStore *store, int nth, const void *key)
{
    const MrtiKeyIndex *index = &store->key_indexes[nth];
    return (MrtiHolders){index->nodes, holders_of(index, key), index->newest};
}
