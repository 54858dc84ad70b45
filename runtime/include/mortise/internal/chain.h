/* Internal. Ordered chains, and the cursor that iterates over one. chain/chain.h explains them. */
#ifndef MORTISE_INTERNAL_CHAIN_H
#define MORTISE_INTERNAL_CHAIN_H

#include "state.h"

typedef struct MrtiChainNode {
    uint64_t stamp; ///< When it was appended, from 1. Zero once it has been removed.
    uint32_t next, previous;
} MrtiChainNode;

/// All zero is an empty chain. The ends mean nothing while the count is zero.
typedef struct MrtiChain {
    uint32_t first, last, count;
} MrtiChain;

typedef struct MrtiChainCursor {
    const MrtiWorld *world;
    const MrtiChainNode *nodes;
    const MrtiChain *chain;
    uint64_t births;
    uint64_t newest;  ///< The latest stamp when the loop began.
    uint64_t visited; ///< The stamp of `current`.

    // Three ways to go on, of which the body may have removed any. Each may be MRTI_NONE.
    uint32_t next, current;
    uint32_t kept; ///< The last member before `current` that outlasted its turn.
} MrtiChainCursor;

static inline uint32_t mrti_chain_first(const MrtiChain *chain)
{
    return chain->count != 0 ? chain->first : MRTI_NONE;
}

/// `newest` is the latest stamp that any of the nodes was given. A NULL chain counts as an empty one.
MRTI_INLINE MrtiChainCursor mrti_chain_begin(const MrtiWorld *w, const MrtiChainNode *nodes,
                                             const MrtiChain *chain, uint64_t newest)
{
    uint32_t first = chain ? mrti_chain_first(chain) : MRTI_NONE;
    MrtiChainCursor cursor = {w, nodes, chain, w->births, newest, 0, first, MRTI_NONE, MRTI_NONE};
    return cursor;
}

/// Whether the node has been in its chain since before the loop began. One that was used again is newer.
MRTI_INLINE bool mrti_chain_unchanged(const MrtiChainCursor *cursor, uint32_t member)
{
    return member != MRTI_NONE && cursor->nodes[member].stamp - 1 < cursor->newest;
}

/// Finds the member whose turn it is, when `next` has been removed or is too new.
MRTI_INLINE uint32_t mrti_chain_resume(const MrtiChainCursor *cursor)
{
    uint32_t member =
        mrti_chain_unchanged(cursor, cursor->kept) ? cursor->kept : mrti_chain_first(cursor->chain);
    while (member != MRTI_NONE && cursor->nodes[member].stamp <= cursor->visited)
        member = cursor->nodes[member].next;
    return mrti_chain_unchanged(cursor, member) ? member : MRTI_NONE;
}

/// Returns the next member, or MRTI_NONE from the end on.
MRTI_INLINE uint32_t mrti_chain_next(MrtiChainCursor *cursor)
{
    uint32_t member = cursor->next;
    if (member == MRTI_NONE || !cursor->world || mrti_loop_ended(cursor->world, cursor->births))
        return MRTI_NONE;
    if (mrti_chain_unchanged(cursor, cursor->current))
        cursor->kept = cursor->current;
    if (MRTI_UNLIKELY(!mrti_chain_unchanged(cursor, member))) {
        member = cursor->next = mrti_chain_resume(cursor);
        if (member == MRTI_NONE)
            return MRTI_NONE;
    }
    cursor->current = member;
    cursor->visited = cursor->nodes[member].stamp;
    cursor->next = cursor->nodes[member].next;
    return member;
}

#endif
