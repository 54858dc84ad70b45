/* Internal. The relation calls that generated code forwards to. relation/relation.h explains the data. */
#ifndef MORTISE_INTERNAL_RELATION_H
#define MORTISE_INTERNAL_RELATION_H

#include "chain.h"
#include "slotmap.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The chains that a link is in: those of its two ends, and that of all links.
enum { MRTI_FROM, MRTI_TO, MRTI_BY_AGE };

/// An array of links is also one of nodes, in which each link takes up four.
typedef struct MrtiLinkRecord {
    MrtiChainNode nodes[3];
    MrtEntity ends[2];
} MrtiLinkRecord;

enum { MRTI_NODES_PER_LINK = 4 };

/// The part of a relation that inline calls read.
typedef struct MrtiLinks {
    MrtiLinkRecord *records;
    unsigned char *values; ///< By link, unless the relation has no fields.
    MrtiChain *chains[2];  ///< By end and then by index. In a symmetric relation these are one array.
    /// A copy of `next` for the nodes of both ends. A loop follows this small array, which stays in the
    /// cache, so that it need not wait for one record to find the next.
    uint32_t *successors;
    MrtiChain by_age;
    uint64_t newest;
} MrtiLinks;

MRTI_API MrtStatus mrti_link(MrtiWorld *w, MrtId type_index, MrtEntity from, MrtEntity to);
MRTI_API void *mrti_link_set(MrtiWorld *w, MrtId type_index, MrtEntity from, MrtEntity to, const void *value);
MRTI_API MrtStatus mrti_unlink_from(MrtiWorld *w, MrtId type_index, MrtEntity from);
MRTI_API MrtStatus mrti_unlink(MrtiWorld *w, MrtId type_index, MrtEntity from, MrtEntity to);
/// The number of the link, or MRTI_NONE.
MRTI_API MRTI_PURE uint32_t mrti_link_find(const MrtiWorld *w, MrtId type_index, MrtEntity from,
                                           MrtEntity to);

#ifdef __cplusplus
}
#endif

static inline MrtiChainNode *mrti_link_nodes(const MrtiLinks *links)
{
    return (MrtiChainNode *)(void *)links->records;
}

static inline uint32_t *mrti_successor(const MrtiLinks *links, uint32_t node)
{
    return &links->successors[node / MRTI_NODES_PER_LINK * 2 + (node & 1)];
}

/// The entity at the far end, seen from the chain that has this node.
static inline MrtEntity mrti_other_end(const MrtiChainNode *nodes, uint32_t node)
{
    return ((const MrtiLinkRecord *)(const void *)nodes)[node / MRTI_NODES_PER_LINK].ends[(node & 1) ^ 1];
}

/// The links that have the entity at this end, or NULL if it is dead.
static inline const MrtiChain *mrti_links_at(const void *world, MrtId type_index, int end, MrtEntity e)
{
    const MrtiWorld *w = (const MrtiWorld *)world;
    return mrti_current(&w->entities, e) ? &mrti_store(w, type_index)->links->chains[end][e.index] : NULL;
}

static inline size_t mrti_link_count_at(const void *world, MrtId type_index, int end, MrtEntity e)
{
    const MrtiChain *chain = mrti_links_at(world, type_index, end, e);
    return chain ? chain->count : 0;
}

static inline MrtEntity mrti_link_target(const void *world, MrtId type_index, MrtEntity from)
{
    const MrtiChain *chain = mrti_links_at(world, type_index, MRTI_FROM, from);
    if (!chain || chain->count == 0)
        return MRT_NULL;
    return mrti_other_end(mrti_link_nodes(mrti_store(world, type_index)->links), chain->first);
}

static inline void *mrti_link_get(const void *world, MrtId type_index, MrtEntity from, MrtEntity to,
                                  size_t size)
{
    uint32_t link = mrti_link_find((const MrtiWorld *)world, type_index, from, to);
    return link != MRTI_NONE ? mrti_store(world, type_index)->links->values + link * size : NULL;
}

MRTI_INLINE MrtiChainCursor mrti_links_begin(const void *world, MrtId type_index, int end, MrtEntity e)
{
    const MrtiLinks *links = mrti_store(world, type_index)->links;
    return mrti_chain_begin((const MrtiWorld *)world, mrti_link_nodes(links),
                            mrti_links_at(world, type_index, end, e), links->newest);
}

/// Moves to the next link, and gives its other end.
MRTI_INLINE bool mrti_links_next(MrtiChainCursor *cursor, MrtId type_index, MrtEntity *other)
{
    uint32_t node = mrti_chain_next(cursor);
    if (node == MRTI_NONE)
        return false;
    cursor->next = *mrti_successor(mrti_store(cursor->world, type_index)->links, node);
    *other = mrti_other_end(cursor->nodes, node);
    return true;
}

MRTI_INLINE const void *mrti_links_value(const MrtiChainCursor *cursor, MrtId type_index, size_t size)
{
    return mrti_store(cursor->world, type_index)->links->values +
           cursor->current / MRTI_NODES_PER_LINK * size;
}

#endif
