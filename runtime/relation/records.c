/* Finding, attaching and detaching the records of links. Callers have checked the handles and the room. */
#include "relation/relation.h"

_Static_assert(sizeof(MrtiLinkRecord) == MRTI_NODES_PER_LINK * sizeof(MrtiChainNode), "links are also nodes");

static uint32_t hash_of_ends(const MrtiRelation *r, uint32_t from, uint32_t to)
{
    return mrti_table_hash(&r->table,
                           r->symmetric && to < from ? (uint64_t)to << 32 | from : (uint64_t)from << 32 | to);
}

static bool joins(const MrtiRelation *r, uint32_t link, uint32_t from, uint32_t to)
{
    uint32_t first = r->links.records[link].ends[MRTI_FROM].index,
             second = r->links.records[link].ends[MRTI_TO].index;
    return (first == from && second == to) || (r->symmetric && first == to && second == from);
}

uint32_t mrti_link_between(const MrtiRelation *r, uint32_t from, uint32_t to)
{
    const MrtiChain *chain = &r->links.chains[MRTI_FROM][from];
    if (chain->count == 0)
        return MRTI_NONE;
    if (chain->count == 1)
        return joins(r, mrti_link_of(chain->first), from, to) ? mrti_link_of(chain->first) : MRTI_NONE;
    MrtiProbe probe = mrti_table_probe(&r->table, hash_of_ends(r, from, to));
    uint32_t link;
    while ((link = mrti_table_next(&r->table, &probe)) != MRTI_NONE && !joins(r, link, from, to)) {
    }
    return link;
}

bool mrti_link_fits(const MrtiRelation *r, uint32_t from, uint32_t to)
{
    const MrtiChain *chains = r->links.chains[MRTI_FROM];
    if (r->single)
        return chains[from].count == 0 && (!r->symmetric || chains[to].count == 0);
    return mrti_link_between(r, from, to) == MRTI_NONE;
}

bool mrti_links_reserve(MrtiWorld *w, MrtiRelation *r, uint32_t more)
{
    return mrti_numbers_reserve(w, &r->numbers, r->numbers.count + more) &&
           (r->single || mrti_table_reserve(w, &r->table, r->table.count + more));
}

// A symmetric link to oneself would be in the same chain twice.
static int chained_ends(const MrtiRelation *r, const MrtiLinkRecord *record)
{
    return r->symmetric && record->ends[MRTI_FROM].index == record->ends[MRTI_TO].index ? 1 : 2;
}

static void set_successor(MrtiLinks *links, uint32_t node, uint32_t next)
{
    if (node != MRTI_NONE)
        *mrti_successor(links, node) = next;
}

uint32_t mrti_link_attach(MrtiRelation *r, MrtEntity from, MrtEntity to)
{
    MrtiLinks *links = &r->links;
    uint32_t link = mrti_numbers_take(&r->numbers), node = link * MRTI_NODES_PER_LINK;
    uint64_t stamp = ++links->newest;
    MrtiLinkRecord *record = &links->records[link];
    record->ends[MRTI_FROM] = from;
    record->ends[MRTI_TO] = to;
    mrti_chain_append(mrti_link_nodes(links), &links->by_age, node + MRTI_BY_AGE, stamp);
    for (int end = 0, ends = chained_ends(r, record); end < ends; end++) {
        uint32_t index = end == MRTI_FROM ? from.index : to.index;
        mrti_chain_append(mrti_link_nodes(links), &links->chains[end][index], node + (uint32_t)end, stamp);
        *mrti_successor(links, node + (uint32_t)end) = MRTI_NONE;
        set_successor(links, record->nodes[end].previous, node + (uint32_t)end);
        mrti_bitset_add(&r->linked, index);
        if (end == MRTI_FROM || r->symmetric)
            mrti_bitset_add(&r->store->present, index);
    }
    if (!r->single)
        mrti_table_insert(&r->table, hash_of_ends(r, from.index, to.index), link);
    return link;
}

void mrti_link_detach(MrtiRelation *r, uint32_t link)
{
    MrtiLinks *links = &r->links;
    const MrtiLinkRecord *record = &links->records[link];
    uint32_t node = link * MRTI_NODES_PER_LINK;
    if (!r->single)
        mrti_table_remove(&r->table,
                          hash_of_ends(r, record->ends[MRTI_FROM].index, record->ends[MRTI_TO].index), link);
    mrti_chain_remove(mrti_link_nodes(links), &links->by_age, node + MRTI_BY_AGE);
    for (int end = 0, ends = chained_ends(r, record); end < ends; end++) {
        uint32_t index = record->ends[end].index;
        set_successor(links, record->nodes[end].previous, record->nodes[end].next);
        mrti_chain_remove(mrti_link_nodes(links), &links->chains[end][index], node + (uint32_t)end);
        if (links->chains[end][index].count != 0)
            continue;
        if (end == MRTI_FROM || r->symmetric)
            mrti_bitset_remove(&r->store->present, index);
        if (links->chains[!end][index].count == 0)
            mrti_bitset_remove(&r->linked, index);
    }
}

void mrti_links_forget(MrtiRelation *r, uint32_t index_limit)
{
    MRTI_EACH_MEMBER (index, &r->linked, index_limit)
        r->links.chains[MRTI_FROM][index].count = r->links.chains[MRTI_TO][index].count = 0;
    mrti_bitset_clear(&r->linked, index_limit);
    mrti_bitset_clear(&r->store->present, index_limit);
    mrti_numbers_reset(&r->numbers, 0);
    mrti_table_clear(&r->table);
    r->links.by_age.count = 0;
}
