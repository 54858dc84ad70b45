#include "chain/chain.h"

const char *mrti_chain_check(const MrtiChainNode *nodes, const MrtiChain *chain, uint32_t limit,
                             uint64_t newest)
{
    uint32_t count = 0, last = MRTI_NONE;
    MRTI_EACH_IN_CHAIN (member, nodes, chain) {
        if (member >= limit || nodes[member].previous != last)
            return "a chain is broken";
        if (nodes[member].stamp <= (count != 0 ? nodes[last].stamp : 0) || nodes[member].stamp > newest)
            return "a chain is out of order";
        last = member;
        count++;
    }
    return count != chain->count || (count != 0 && last != chain->last) ? "a chain has the wrong length"
                                                                        : NULL;
}
