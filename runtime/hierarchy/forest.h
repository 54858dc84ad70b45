/* The links of one hierarchy. Nothing here recurses, or knows about worlds.
 *
 * Where loops are reported rather than refused, the link that would close one is suspended: its child stays a
 * root, and remembers the parent it wants. The entities on the loop are marked as a ring, so that cutting a
 * link can tell at once whether a suspended one comes into effect. */
#ifndef MORTISE_FOREST_H
#define MORTISE_FOREST_H

#include "bits.h"
#include "mortise/internal/state.h"

typedef struct MrtiNode {
    uint32_t parent, first_child, next;
    uint32_t previous; ///< The first child's is the last child.
    uint32_t child_count;
} MrtiNode;

/// The links of any entity, a member or not.
static inline MrtiNode mrti_node(const MrtiForest *forest, uint32_t index)
{
    if (mrti_bitset_has(&forest->members, index))
        return forest->nodes[index];
    return (MrtiNode){MRTI_NONE, MRTI_NONE, MRTI_NONE, MRTI_NONE, 0};
}

static inline bool mrti_on_ring(const MrtiForest *forest, uint32_t index)
{
    return forest->wanted && mrti_bitset_has(&forest->ring, index);
}

/// The parent that was asked for, whether the link is in effect or suspended.
static inline uint32_t mrti_requested_parent(const MrtiForest *forest, uint32_t index)
{
    uint32_t parent = mrti_node(forest, index).parent;
    return parent == MRTI_NONE && mrti_on_ring(forest, index) ? forest->wanted[index] : parent;
}

/// The member that follows all of a member's descendants in tree order, without leaving `top`; or MRTI_NONE.
static inline uint32_t mrti_after_subtree(const MrtiForest *forest, uint32_t index, uint32_t top)
{
    for (; index != top; index = forest->nodes[index].parent)
        if (forest->nodes[index].next != MRTI_NONE)
            return forest->nodes[index].next;
    return MRTI_NONE;
}

/// The entity after this one in tree order, without leaving `top`; or MRTI_NONE.
static inline uint32_t mrti_next_in_tree(const MrtiForest *forest, uint32_t index, uint32_t top)
{
    uint32_t child = mrti_node(forest, index).first_child;
    return child != MRTI_NONE ? child : mrti_after_subtree(forest, index, top);
}

static inline bool mrti_in_tree_order(const MrtiStore *store, const MrtiForest *forest)
{
    return store->tree_order == forest && store->tree_version == forest->version &&
           store->tree_count == store->count;
}

static inline void mrti_note_tree_order(MrtiStore *store, const MrtiForest *forest)
{
    store->tree_order = forest;
    store->tree_version = forest->version;
    store->tree_count = store->count;
}

uint32_t mrti_forest_root(const MrtiForest *forest, uint32_t index);
bool mrti_forest_is_ancestor(const MrtiForest *forest, uint32_t ancestor, uint32_t index);

/// Whether the child would be its own ancestor, once cut from where it is and put under this parent.
bool mrti_forest_would_loop(const MrtiForest *forest, uint32_t child, uint32_t parent);

/// Puts a root under a parent: before a sibling, or last for MRTI_NONE.
MRTI_API void mrti_forest_attach(MrtiForest *forest, uint32_t child, uint32_t parent, uint32_t before);
/// Gives a root a suspended link to a parent in its own tree.
MRTI_API void mrti_forest_suspend(MrtiForest *forest, uint32_t child, uint32_t parent);
/// Moves a child among its siblings.
void mrti_forest_reorder(MrtiForest *forest, uint32_t child, uint32_t before);
/// Removes the entity's link, if any. Gives the entity whose suspended link took effect, or MRTI_NONE.
uint32_t mrti_forest_cut(MrtiForest *forest, uint32_t child);

/// Drops some entities of a word, to which nothing that stays is linked.
static inline void mrti_forest_forget(MrtiForest *forest, uint32_t word, uint64_t bits)
{
    forest->version += (forest->parents.words[word] & bits) != 0;
    mrti_bitset_discard(&forest->members, word, bits);
    mrti_bitset_discard(&forest->parents, word, bits);
}

#endif
