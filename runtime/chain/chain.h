/* Ordered chains, on which relations and indexes are built. This folder has three parts, which know nothing
 * of one another. All of them lie in the world's block, are valid when zero, and call no allocator.
 *
 *     chain.h     members in the order in which they came
 *     table.h     a hash table, from a key to a number
 *     numbers.h   hands out numbers, for records that must not move
 *
 *     key --table--> number --> MrtiChain {first, last, count}
 *                                           |      '------------------.
 *                               nodes     [ 7 ] <--> [ 2 ] <--> [ 5 ]
 *                               stamps      11         14         30      they ascend along a chain
 *
 * A member is an index into an array of MrtiChainNode, which any number of chains share. It is in at most one
 * of them. The owner of the array keeps a count, `newest`, which only rises and is copied with the nodes:
 *
 *     mrti_chain_append(nodes, &chains[number], member, ++newest);
 *     mrti_chain_remove(nodes, &chains[number], member);
 *
 *     MrtiChainCursor cursor = mrti_chain_begin(w, nodes, &chains[number], newest);
 *     for (uint32_t member; (member = mrti_chain_next(&cursor)) != MRTI_NONE;) ...
 *
 * The cursor is inline, in mortise/internal/chain.h. It goes oldest first, and visits a member if and only if
 * that is there at its turn and was appended before the loop began. A step takes constant time unless the
 * body has removed the next member, the current one and the last one that it had kept. A copy, a load or a
 * compaction ends the loop. Until then the cursor relies on two things:
 *
 * - A member leaves only by mrti_chain_remove, even if its whole chain is going.
 * - The MrtiChain does not move. Once it is empty it may serve another key, whose members are all too new.
 *
 * The order of a chain is state. Stamps, numbers and the order of a table are not, so nothing that is saved,
 * hashed or compared may depend on them. Save the members in order, and load by appending them. */
#ifndef MORTISE_CHAIN_H
#define MORTISE_CHAIN_H

#include "mortise/internal/chain.h"

/// The stamp is above that of every member so far.
static inline void mrti_chain_append(MrtiChainNode *nodes, MrtiChain *chain, uint32_t member, uint64_t stamp)
{
    uint32_t last = chain->count++ != 0 ? chain->last : MRTI_NONE;
    nodes[member] = (MrtiChainNode){stamp, MRTI_NONE, last};
    *(last != MRTI_NONE ? &nodes[last].next : &chain->first) = member;
    chain->last = member;
}

static inline void mrti_chain_remove(MrtiChainNode *nodes, MrtiChain *chain, uint32_t member)
{
    uint32_t next = nodes[member].next, previous = nodes[member].previous;
    *(previous != MRTI_NONE ? &nodes[previous].next : &chain->first) = next;
    *(next != MRTI_NONE ? &nodes[next].previous : &chain->last) = previous;
    nodes[member].stamp = 0;
    chain->count--;
}

/// Iterates over a chain that the body does not change.
#define MRTI_EACH_IN_CHAIN(member, nodes, chain)                                                             \
    for (uint32_t member = mrti_chain_first(chain); (member) != MRTI_NONE; (member) = (nodes)[member].next)

/// For `validate`: what is wrong with a chain whose members must be below `limit`, or NULL.
const char *mrti_chain_check(const MrtiChainNode *nodes, const MrtiChain *chain, uint32_t limit,
                             uint64_t newest);

#endif
