/* Building the indexes again after a compaction, which renumbers their holders and may change their keys. */
#include "extras/compact/compact.h"

#include "index/index.h"

// Lists the new number of each holder, key after key. The nodes are still by the old ones.
static uint32_t list_holders(const MrtiCompaction *c, const MrtiKeyIndex *index, uint32_t *holders)
{
    uint32_t count = 0;
    for (uint32_t first = 0; first < c->limit; first++)
        if ((c->old_generations[first] & 1) &&
            mrti_bitset_has(&index->store->present, c->new_indexes[first]) &&
            mrti_key_is_linked(index, first) && index->nodes[first].previous == MRTI_NONE)
            for (uint32_t holder = first; holder != MRTI_NONE; holder = index->nodes[holder].next)
                holders[count++] = c->new_indexes[holder];
    return count;
}

// Two keys can become one, if a value held a handle that the world had not issued yet.
static void rebuild_index(const MrtiCompaction *c, MrtiKeyIndex *index)
{
    uint32_t *holders = c->world->scratch_list, count = list_holders(c, index, holders);
    mrti_table_clear(&index->table);
    mrti_numbers_reset(&index->numbers, 0);
    MRTI_EACH_MEMBER (owner, &index->store->present, index->store->handles->limit)
        index->nodes[owner].stamp = 0;
    for (uint32_t i = 0; i < count; i++)
        mrti_key_link_or_clear(index, holders[i]);
}

static void rebuild_indexes(MrtiCompaction *c)
{
    MRTI_EACH_ID_STORE (store, c->world)
        MRTI_EACH_KEY_INDEX (index, store)
            rebuild_index(c, index);
}

MRTI_DEFINE_COMPACT_PART(index, NULL, NULL, NULL, rebuild_indexes)
