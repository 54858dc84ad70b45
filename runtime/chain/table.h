/* A hash table of numbers. Their owner keeps the keys, and compares them:
 *
 *     MrtiProbe probe = mrti_table_probe(table, mrti_table_hash(table, key));
 *     for (uint32_t number; (number = mrti_table_next(table, &probe)) != MRTI_NONE;)
 *         if (keys[number] == key)
 *             return number;
 *
 * To add one, call mrti_table_reserve while the call may still fail, and mrti_table_insert afterwards.
 *
 * It is open-addressed, at most half full, and grows and shrinks with its contents, so the memory that it
 * touches and the cost of a copy follow those. The seed comes from a world's address, so keys cannot be
 * picked to collide. A copy takes over the seed of its source: keep no hash outside the table. */
#ifndef MORTISE_CHAIN_TABLE_H
#define MORTISE_CHAIN_TABLE_H

#include "base/layout.h"

typedef struct MrtiTableSlot {
    uint32_t hash;
    uint32_t entry; ///< The number plus one, or zero in an empty slot.
} MrtiTableSlot;

typedef struct MrtiTable {
    MrtiTableSlot *slots; ///< Those past `size` hold nothing, and are working memory for a change of size.
    uint32_t size, count;
    uint32_t capacity, committed; ///< Both count numbers.
    uint64_t seed;
} MrtiTable;

typedef struct MrtiProbe {
    uint32_t hash, slot;
} MrtiProbe;

/// For a subsystem's `layout`. While measuring, pass a zeroed table. The capacity is at most 2^30.
void mrti_table_layout(MrtiLayout *layout, MrtiTable *table, uint32_t capacity);

/// Makes sure of the memory for `count` numbers in all, which is within the capacity.
static inline bool mrti_table_reserve(MrtiWorld *w, MrtiTable *table, uint32_t count)
{
    return count <= table->committed || mrti_layout_commit(w, &table->committed, count);
}

static inline uint64_t mrti_table_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9u;
    return (bits ^ bits >> 29) * 0x94d049bb133111ebu;
}

static inline uint32_t mrti_table_hash(const MrtiTable *table, uint64_t key)
{
    return (uint32_t)(mrti_table_mix(key ^ table->seed) >> 32);
}

uint32_t mrti_table_hash_bytes(const MrtiTable *table, const void *bytes, size_t size);

static inline MrtiProbe mrti_table_probe(const MrtiTable *table, uint32_t hash)
{
    return (MrtiProbe){hash, (uint32_t)((uint64_t)hash * table->size >> 32)};
}

static inline uint32_t mrti_table_after(const MrtiTable *table, uint32_t slot)
{
    return slot + 1 != table->size ? slot + 1 : 0;
}

/// The next number that has the probe's hash, or MRTI_NONE. The table must not have changed since.
static inline uint32_t mrti_table_next(const MrtiTable *table, MrtiProbe *probe)
{
    while (table->size != 0 && table->slots[probe->slot].entry != 0) {
        MrtiTableSlot slot = table->slots[probe->slot];
        probe->slot = mrti_table_after(table, probe->slot);
        if (slot.hash == probe->hash)
            return slot.entry - 1;
    }
    return MRTI_NONE;
}

/// Room has been reserved.
void mrti_table_insert(MrtiTable *table, uint32_t hash, uint32_t number);
/// The number was inserted with this hash.
void mrti_table_remove(MrtiTable *table, uint32_t hash, uint32_t number);

/// Takes constant time.
static inline void mrti_table_clear(MrtiTable *table)
{
    table->size = table->count = 0;
}

/// The destination has reserved room for the source's count. Their capacities may differ.
void mrti_table_copy(MrtiTable *dst, const MrtiTable *src);

/// For a compaction: gives back the memory that the contents do not need.
void mrti_table_trim(MrtiWorld *w, MrtiTable *table);

#endif
