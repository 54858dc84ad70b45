#include "hierarchy/forest.h"

uint32_t mrti_forest_root(const MrtiForest *forest, uint32_t index)
{
    for (uint32_t up = mrti_node(forest, index).parent; up != MRTI_NONE; up = forest->nodes[up].parent)
        index = up;
    return index;
}

bool mrti_forest_is_ancestor(const MrtiForest *forest, uint32_t ancestor, uint32_t index)
{
    if (!mrti_bitset_has(&forest->parents, ancestor))
        return false;
    uint32_t up = mrti_node(forest, index).parent;
    while (up != MRTI_NONE && up != ancestor)
        up = forest->nodes[up].parent;
    return up == ancestor;
}

bool mrti_forest_would_cycle(const MrtiForest *forest, uint32_t child, uint32_t parent)
{
    // Cutting a cycle at the child makes it the root of its whole tree.
    if (mrti_on_cycle(forest, child))
        return mrti_forest_root(forest, child) == mrti_forest_root(forest, parent);
    return child == parent || mrti_forest_is_ancestor(forest, child, parent);
}

static MrtiNode *join(MrtiForest *forest, uint32_t index)
{
    if (!mrti_bitset_has(&forest->members, index)) {
        forest->nodes[index] = mrti_node(forest, index);
        mrti_bitset_add(&forest->members, index);
    }
    return &forest->nodes[index];
}

void mrti_forest_attach(MrtiForest *forest, uint32_t child, uint32_t parent, uint32_t before)
{
    MrtiNode *nodes = forest->nodes, *own = join(forest, child), *above = join(forest, parent);
    forest->version++;
    own->parent = parent;
    own->next = before;
    if (above->child_count++ == 0) {
        above->first_child = own->previous = child;
        mrti_bitset_add(&forest->parents, parent);
        return;
    }
    MrtiNode *after = &nodes[before != MRTI_NONE ? before : above->first_child];
    own->previous = after->previous;
    after->previous = child;
    if (before == above->first_child)
        above->first_child = child;
    else
        nodes[own->previous].next = child;
}

static void detach(MrtiForest *forest, uint32_t child)
{
    MrtiNode *nodes = forest->nodes, *own = &nodes[child], *above = &nodes[own->parent];
    nodes[own->next != MRTI_NONE ? own->next : above->first_child].previous = own->previous;
    if (above->first_child == child)
        above->first_child = own->next;
    else
        nodes[own->previous].next = own->next;
    if (--above->child_count == 0)
        mrti_bitset_remove(&forest->parents, own->parent);
    forest->version++;
    own->parent = own->next = own->previous = MRTI_NONE;
}

void mrti_forest_reorder(MrtiForest *forest, uint32_t child, uint32_t before)
{
    uint32_t parent = forest->nodes[child].parent;
    detach(forest, child);
    mrti_forest_attach(forest, child, parent, before);
}

void mrti_forest_suspend(MrtiForest *forest, uint32_t child, uint32_t parent)
{
    join(forest, child);
    forest->requested_parents[child] = parent;
    for (uint32_t up = parent; up != MRTI_NONE; up = forest->nodes[up].parent)
        mrti_bitset_add(&forest->on_cycle, up);
}

uint32_t mrti_forest_cut(MrtiForest *forest, uint32_t child)
{
    uint32_t waiting = mrti_on_cycle(forest, child) ? mrti_forest_root(forest, child) : MRTI_NONE;
    if (waiting != MRTI_NONE)
        for (uint32_t up = forest->requested_parents[waiting]; up != MRTI_NONE; up = forest->nodes[up].parent)
            mrti_bitset_remove(&forest->on_cycle, up);
    if (mrti_node(forest, child).parent == MRTI_NONE)
        return MRTI_NONE;
    detach(forest, child);
    if (waiting != MRTI_NONE)
        mrti_forest_attach(forest, waiting, forest->requested_parents[waiting], MRTI_NONE);
    return waiting;
}
