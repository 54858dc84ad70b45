#include "hierarchy/links.h"

#include "base/guard.h"
#include "base/merge_sort.h"
#include "base/report.h"
#include "mortise/internal/hierarchy.h"
#include "mortise/internal/slotmap.h"

static bool can_link(const MrtiWorld *w, MrtEntity e)
{
    return mrti_alive(&w->entities, e) && !mrti_dying(w, e.index);
}

// A change of parent follows links from node to node, and would wait for each in turn. Relatives are mostly
// created together, so the nodes around an entity's own are fetched all at once instead.
MRTI_INLINE void prefetch_neighbours(const MrtiForest *forest, uint32_t index, uint32_t limit)
{
    enum { LINES = 9, NODES_PER_LINE = 3, SPAN = LINES * NODES_PER_LINE };
    const MrtiNode *first = &forest->nodes[mrti_min(mrti_max(index, SPAN / 2) - SPAN / 2, limit - SPAN)];
    for (size_t line = 0; line < LINES; line++)
        MRTI_PREFETCH(first + line * NODES_PER_LINE);
}

MrtStatus mrti_link_plan(const MrtiWorld *w, MrtiForest *forest, MrtEntity child, MrtEntity parent,
                         MrtiLink *link)
{
    const char *name = forest->info->name;
    if (!can_link(w, child))
        return mrti_refuse(w, MRT_DEAD, child, "link a child in", name);
    if (!mrt_is_null(parent) && !can_link(w, parent))
        return mrti_refuse(w, MRT_DEAD, parent, "link to a parent in", name);
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_refuse(w, MRT_BUSY, child, "link in", name);

    if (!mrt_is_null(parent) && mrti_bitset_has(&forest->members, child.index)) {
        prefetch_neighbours(forest, child.index, w->entities.limit);
        prefetch_neighbours(forest, parent.index, w->entities.limit);
    }
    *link = (MrtiLink){forest,    child.index, mrt_is_null(parent) ? MRTI_NONE : parent.index,
                       MRTI_NONE, false,       false};
    link->changes = link->parent != mrti_requested_parent(forest, child.index);
    link->closes_cycle = link->changes && link->parent != MRTI_NONE &&
                         mrti_forest_would_cycle(forest, child.index, link->parent);
    if (link->closes_cycle && !forest->info->reports_loops)
        return mrti_refuse(w, MRT_LOOP, child, "link in", name);
    return MRT_OK;
}

void mrti_link_apply(MrtiWorld *w, const MrtiLink *link)
{
    MrtiForest *forest = link->forest;
    if (!link->changes) {
        if (mrti_node(forest, link->child).parent != MRTI_NONE && link->before != link->child)
            mrti_forest_reorder(forest, link->child, link->before);
        return;
    }
    uint32_t resumed = mrti_forest_cut(forest, link->child);
    if (link->closes_cycle)
        mrti_forest_suspend(forest, link->child, link->parent);
    else if (link->parent != MRTI_NONE)
        mrti_forest_attach(forest, link->child, link->parent, link->before);
    if (forest->on_relink)
        forest->on_relink(w, forest, link->child, true);
    if (forest->on_relink && resumed != MRTI_NONE)
        forest->on_relink(w, forest, resumed, true);

    if (link->closes_cycle && w->desc.on_loop) {
        MrtLoop loop = {forest->info->name, mrti_handle_at(&w->entities, link->child),
                        mrti_handle_at(&w->entities, link->parent)};
        w->desc.on_loop(&loop, w->desc.context);
    }
}

MrtStatus mrti_set_parent(MrtiWorld *w, int h, MrtEntity child, MrtEntity parent)
{
    MrtiLink link = {0};
    MrtStatus status = mrti_link_plan(w, &w->forests[h], child, parent, &link);
    if (status == MRT_OK)
        mrti_link_apply(w, &link);
    return status;
}

MrtStatus mrti_insert_before(MrtiWorld *w, int h, MrtEntity child, MrtEntity sibling)
{
    MrtiForest *forest = &w->forests[h];
    if (!can_link(w, sibling))
        return mrti_refuse(w, MRT_DEAD, sibling, "link to a sibling in", forest->info->name);
    uint32_t parent = mrti_node(forest, sibling.index).parent;
    if (parent == MRTI_NONE)
        return mrti_report(&w->desc, MRT_INVALID, sibling,
                           "cannot insert before a root of %s: to order roots, give them a common parent",
                           forest->info->name);
    MrtiLink link = {0};
    MrtStatus status = mrti_link_plan(w, forest, child, mrti_handle_at(&w->entities, parent), &link);
    link.before = sibling.index;
    if (status == MRT_OK)
        mrti_link_apply(w, &link);
    return status;
}

typedef struct ChildOrder {
    const MrtiHandles *entities;
    MrtiCompareEntities *compare;
    void *context;
} ChildOrder;

static int compare_children(uint32_t a, uint32_t b, void *context)
{
    const ChildOrder *order = context;
    return order->compare(mrti_handle_at(order->entities, a), mrti_handle_at(order->entities, b),
                          order->context);
}

MrtStatus mrti_sort_children(MrtiWorld *w, int h, MrtEntity parent, MrtiCompareEntities *compare,
                             void *context)
{
    MrtiForest *forest = &w->forests[h];
    MrtStatus status = !mrti_may(w, MRTI_RESTRUCTURE) ? MRT_BUSY : compare ? MRT_OK : MRT_INVALID;
    if (!mrti_alive(&w->entities, parent))
        status = MRT_DEAD;
    if (status != MRT_OK)
        return mrti_refuse(w, status, parent, "sort children in", forest->info->name);

    // The sort works on a copy of the links, so that the comparison sees a sound hierarchy.
    uint32_t *next = w->scratch_list, head = mrti_node(forest, parent.index).first_child;
    for (uint32_t child = head; child != MRTI_NONE; child = next[child])
        next[child] = forest->nodes[child].next;
    unsigned outer = mrti_restrict(w, MRTI_FROZEN);
    head = mrti_merge_sort(next, head, compare_children, &(ChildOrder){&w->entities, compare, context});
    mrti_end_restriction(w, outer);
    for (; head != MRTI_NONE; head = next[head])
        mrti_forest_reorder(forest, head, MRTI_NONE);
    return MRT_OK;
}
