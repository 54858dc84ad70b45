/* Hierarchies: each entity has at most one parent in each, and its children in order. Nothing here recurses.
 *
 *     parent --first_child--> A --next--> B --next--> C
 *                             '-------previous--------^     (the first child's is the last)
 *
 * Where cycles are reported rather than refused, the link that would close one is suspended: its child stays
 * a root, and remembers the parent that it requested. The entities on the cycle are marked, so that cutting a
 * link can tell at once whether a suspended one comes into effect. */
#ifndef MORTISE_FOREST_H
#define MORTISE_FOREST_H

#include "base/bits.h"
#include "mortise/internal/state.h"

typedef struct MrtiNode {
    uint32_t parent, first_child, next;
    uint32_t previous; ///< The first child's is the last child.
    uint32_t child_count;
} MrtiNode;

typedef struct MrtiForest {
    MrtiBitset members; ///< The entities that have been linked. Only their nodes mean anything.
    MrtiBitset parents; ///< Those that have children. It spares a leaf the look at its node.
    MrtiNode *nodes;
    MrtiBitset on_cycle; ///< With `requested_parents`, only where cycles are reported.
    uint32_t *requested_parents;
    uint64_t version; ///< Counts changes to the links.
    const MrtHierarchy *info;
    MrtiSetList slow_destroy_entry;
    /// If set, it is called when an entity's parent has changed. `stays` is false if it is about to be freed.
    void (*on_relink)(MrtiWorld *w, const struct MrtiForest *forest, uint32_t index, bool stays);
} MrtiForest;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is declared.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define MRTI_EACH_FOREST(forest, w)                                                                          \
    for (MrtiForest *forest = (w)->forests; forest != (w)->forests + (w)->schema->hierarchy_count; forest++)
// NOLINTEND(bugprone-macro-parentheses)

/// The links of any entity, a member or not.
static inline MrtiNode mrti_node(const MrtiForest *forest, uint32_t index)
{
    if (mrti_bitset_has(&forest->members, index))
        return forest->nodes[index];
    return (MrtiNode){MRTI_NONE, MRTI_NONE, MRTI_NONE, MRTI_NONE, 0};
}

static inline bool mrti_on_cycle(const MrtiForest *forest, uint32_t index)
{
    return forest->requested_parents && mrti_bitset_has(&forest->on_cycle, index);
}

/// The parent that was asked for, whether the link is in effect or suspended.
static inline uint32_t mrti_requested_parent(const MrtiForest *forest, uint32_t index)
{
    uint32_t parent = mrti_node(forest, index).parent;
    return parent == MRTI_NONE && mrti_on_cycle(forest, index) ? forest->requested_parents[index] : parent;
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

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
/// Iterates over all the entities: each tree in tree order, and the trees in the index order of their roots.
#define MRTI_EACH_IN_TREE_ORDER(index, forest, w)                                                            \
    MRTI_EACH_MEMBER (root, &(w)->entities.alive, (w)->entities.limit)                                       \
        for (uint32_t index = mrti_node(forest, root).parent == MRTI_NONE ? root : MRTI_NONE;                \
             index != MRTI_NONE; index = mrti_next_in_tree(forest, index, root))
// NOLINTEND(bugprone-macro-parentheses)

/// Whether the store was sorted by this forest, and neither has changed since. It is part of a world's state.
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
bool mrti_forest_would_cycle(const MrtiForest *forest, uint32_t child, uint32_t parent);

/// Puts a root under a parent: before a sibling, or last for MRTI_NONE.
MRTI_API void mrti_forest_attach(MrtiForest *forest, uint32_t child, uint32_t parent, uint32_t before);
/// Adds a suspended link from a root to a parent in its own tree.
MRTI_API void mrti_forest_suspend(MrtiForest *forest, uint32_t child, uint32_t parent);
/// Moves a child among its siblings.
void mrti_forest_reorder(MrtiForest *forest, uint32_t child, uint32_t before);
/// Removes the entity's link, if any. Returns the entity whose suspended link took effect, or MRTI_NONE.
uint32_t mrti_forest_cut(MrtiForest *forest, uint32_t child);

#endif
