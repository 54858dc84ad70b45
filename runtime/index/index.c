/* Looking keys up, and linking and unlinking their holders. */
#include "index/index.h"

// Returns the number of the key's entry, or MRTI_NONE.
MRTI_INLINE uint32_t find_entry(const MrtiKeyIndex *index, MrtiKey key, uint32_t hash)
{
    MrtiProbe probe = mrti_table_probe(&index->table, hash);
    for (uint32_t number; (number = mrti_table_next(&index->table, &probe)) != MRTI_NONE;) {
        const MrtiKeyEntry *entry = &index->entries[number];
        if (entry->bits == key.bits &&
            (!key.text || mrti_keys_equal(key, mrti_key_of(index, entry->holders.first))))
            return number;
    }
    return MRTI_NONE;
}

static MRTI_NOINLINE uint32_t find_text(const MrtiKeyIndex *index, MrtiKey key)
{
    return find_entry(index, key, mrti_key_hash(index, key));
}

MRTI_INLINE uint32_t look_up_key(const MrtiKeyIndex *index, MrtiKey key)
{
    return MRTI_UNLIKELY(key.text) ? find_text(index, key)
                                   : find_entry(index, key, mrti_key_hash(index, key));
}

MRTI_INLINE uint32_t first_holder(const MrtiKeyIndex *index, MrtiKey key)
{
    uint32_t number = look_up_key(index, key);
    return number == MRTI_NONE || index->field->unique ? number : index->entries[number].holders.first;
}

uint32_t mrti_key_holder(const MrtiKeyIndex *index, MrtiKey key)
{
    return first_holder(index, key);
}

/* ---- Linking ---- */

uint32_t mrti_key_link(MrtiKeyIndex *index, uint32_t owner)
{
    MrtiKey key = mrti_key_of(index, owner);
    if (mrti_key_is_linked(index, owner) || mrti_is_no_key(index, key))
        return MRTI_NONE;
    uint32_t hash = mrti_key_hash(index, key), number = find_entry(index, key, hash);
    if (number == MRTI_NONE) {
        number = index->field->unique ? owner : mrti_numbers_take(&index->numbers);
        mrti_table_insert(&index->table, hash, number);
        index->entries[number] = (MrtiKeyEntry){.hash = hash, .bits = key.bits};
    } else if (index->field->unique) {
        return number;
    }
    index->entry_of[owner] = number;
    mrti_chain_append(index->nodes, &index->entries[number].holders, owner, ++index->newest);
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
        if (!index->field->unique)
            mrti_numbers_give_back(&index->numbers, number);
    }
}

/* ---- The calls ---- */

MrtEntity mrti_first_holder(const MrtiStore *store, int nth, MrtiKey key)
{
    uint32_t holder = first_holder(&store->key_indexes[nth], key);
    return holder != MRTI_NONE ? mrti_handle_at(store->handles, holder) : MRT_NULL;
}

MrtiHolders mrti_find_holders(const MrtiStore *store, int nth, MrtiKey key)
{
    const MrtiKeyIndex *index = &store->key_indexes[nth];
    uint32_t number = look_up_key(index, key);
    return (MrtiHolders){index->nodes, number != MRTI_NONE ? &index->entries[number].holders : NULL,
                         index->newest};
}

size_t mrti_count_holders(const MrtiStore *store, int nth, MrtiKey key)
{
    const MrtiChain *holders = mrti_find_holders(store, nth, key).chain;
    return holders ? holders->count : 0;
}
