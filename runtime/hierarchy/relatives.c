/* Reading a hierarchy: an entity's relatives, values in tree order, and the loops over children and over
 * trees. */
#include "base/guard.h"
#include "base/report.h"
#include "hierarchy/forest.h"
#include "mortise/internal/hierarchy.h"
#include "store/store.h"

static MrtEntity handle_or_null(const MrtiWorld *w, uint32_t index)
{
    return index == MRTI_NONE ? MRT_NULL : mrti_handle_at(&w->entities, index);
}

static bool readable(const MrtiWorld *w, int h, MrtEntity e)
{
    return mrti_alive(&w->entities, e) ||
           mrti_refuse(w, MRT_DEAD, e, "read the links in", w->forests[h].info->name) == MRT_OK;
}

static inline uint32_t relative(const MrtiForest *forest, uint32_t index, MrtiRelative which)
{
    MrtiNode node = mrti_node(forest, index);
    switch (which) {
    case MRTI_PARENT: return node.parent;
    case MRTI_SUSPENDED_PARENT:
        return node.parent == MRTI_NONE ? mrti_requested_parent(forest, index) : MRTI_NONE;
    case MRTI_FIRST_CHILD: return node.first_child;
    case MRTI_LAST_CHILD: return node.child_count != 0 ? forest->nodes[node.first_child].previous : MRTI_NONE;
    case MRTI_NEXT_SIBLING: return node.next;
    case MRTI_PREV_SIBLING:
        return node.parent == MRTI_NONE || forest->nodes[node.parent].first_child == index ? MRTI_NONE
                                                                                           : node.previous;
    case MRTI_ROOT: break;
    }
    return mrti_forest_root(forest, index);
}

MrtEntity mrti_relative(const MrtiWorld *w, int h, MrtEntity e, MrtiRelative which)
{
    return readable(w, h, e) ? handle_or_null(w, relative(&w->forests[h], e.index, which)) : MRT_NULL;
}

bool mrti_has_relative(const MrtiWorld *w, int h, MrtEntity e, MrtiRelative which)
{
    return mrti_alive(&w->entities, e) && relative(&w->forests[h], e.index, which) != MRTI_NONE;
}

size_t mrti_child_count(const MrtiWorld *w, int h, MrtEntity e)
{
    return readable(w, h, e) ? mrti_node(&w->forests[h], e.index).child_count : 0;
}

size_t mrti_depth(const MrtiWorld *w, int h, MrtEntity e)
{
    if (!readable(w, h, e))
        return 0;
    const MrtiForest *forest = &w->forests[h];
    size_t depth = 0;
    for (uint32_t up = mrti_node(forest, e.index).parent; up != MRTI_NONE; up = forest->nodes[up].parent)
        depth++;
    return depth;
}

bool mrti_is_ancestor(const MrtiWorld *w, int h, MrtEntity ancestor, MrtEntity e)
{
    return mrti_alive(&w->entities, ancestor) && mrti_alive(&w->entities, e) &&
           mrti_forest_is_ancestor(&w->forests[h], ancestor.index, e.index);
}

/* ---- Tree order ---- */

MrtStatus mrti_sort_by_tree(MrtiWorld *w, MrtiStore *store, int h)
{
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "sort", store->type->name);
    const MrtiForest *forest = &w->forests[h];
    if (mrti_in_tree_order(store, forest))
        return MRT_OK;
    mrti_keep_owners(store);
    uint32_t rank = 0;
    MRTI_EACH_IN_TREE_ORDER (index, forest, w)
        if (mrti_bitset_has(&store->present, index))
            store->slots[index] = rank++;
    mrti_move_to_slots(store);
    mrti_note_tree_order(store, forest);
    return MRT_OK;
}

static uint32_t last_descendant(const MrtiForest *forest, uint32_t index)
{
    for (uint32_t last; (last = relative(forest, index, MRTI_LAST_CHILD)) != MRTI_NONE;)
        index = last;
    return index;
}

// A subtree's values lie together, so it is enough to find the first from the front and the last from the
// back.
bool mrti_slice_by_tree(const MrtiWorld *w, MrtId id, int h, MrtEntity top, MrtiPack *slice)
{
    const MrtiStore *store = mrti_store(w, id);
    const MrtiForest *forest = &w->forests[h];
    *slice = (MrtiPack){store->values, store->owners, 0};
    if (!readable(w, h, top) || !mrti_in_tree_order(store, forest))
        return false;
    uint32_t first = top.index;
    while (first != MRTI_NONE && !mrti_bitset_has(&store->present, first))
        first = mrti_next_in_tree(forest, first, top.index);
    if (first == MRTI_NONE)
        return true;
    uint32_t last = last_descendant(forest, top.index);
    while (!mrti_bitset_has(&store->present, last)) {
        uint32_t previous = relative(forest, last, MRTI_PREV_SIBLING);
        last = previous != MRTI_NONE ? last_descendant(forest, previous) : forest->nodes[last].parent;
    }
    uint32_t slot = store->slots[first];
    *slice =
        (MrtiPack){store->values + slot * store->size, store->owners + slot, store->slots[last] - slot + 1};
    return true;
}

/* ---- Loops ---- */

MrtiTreeCursor mrti_tree_begin(const MrtiWorld *w, int h, MrtEntity top)
{
    return (MrtiTreeCursor){.world = w,
                            .births = w->births,
                            .h = h,
                            .steps_left = 2 * w->entities.count,
                            .current = readable(w, h, top) ? top : MRT_NULL};
}

static const MrtiForest *forest_of(const MrtiTreeCursor *c)
{
    return &c->world->forests[c->h];
}

// False at the end, and once a copy or a load has replaced the world's history.
static bool is_running(const MrtiTreeCursor *c)
{
    return !mrt_is_null(c->current) && !mrti_loop_ended(c->world, c->births);
}

// The first of an entity and its later siblings that was not created after the loop began; or MRTI_NONE.
static uint32_t skip_created_later(const MrtiTreeCursor *c, uint32_t index)
{
    while (index != MRTI_NONE && c->world->births != c->births && c->world->born[index] > c->births)
        index = forest_of(c)->nodes[index].next;
    return index;
}

static uint32_t first_child(const MrtiTreeCursor *c)
{
    return skip_created_later(c, mrti_node(forest_of(c), c->current.index).first_child);
}

static MrtEntity visit(MrtiTreeCursor *c, uint32_t index)
{
    if (index != MRTI_NONE && c->steps_left-- == 0) {
        mrti_report(&c->world->desc, MRT_INVALID, handle_or_null(c->world, index),
                    "cannot go on with a loop over %s: its body keeps moving entities back into its way",
                    forest_of(c)->info->name);
        index = MRTI_NONE;
    }
    c->started = true;
    c->skip = false;
    c->current = handle_or_null(c->world, index);
    if (index != MRTI_NONE) {
        c->parent = handle_or_null(c->world, relative(forest_of(c), index, MRTI_PARENT));
        c->next = handle_or_null(c->world, relative(forest_of(c), index, MRTI_NEXT_SIBLING));
        c->previous = handle_or_null(c->world, relative(forest_of(c), index, MRTI_PREV_SIBLING));
    }
    return c->current;
}

static bool is_still_child(const MrtiTreeCursor *c, MrtEntity e)
{
    const MrtiHandles *entities = &c->world->entities;
    return mrti_alive(entities, e) && mrti_current(entities, c->parent) &&
           mrti_node(forest_of(c), e.index).parent == c->parent.index;
}

// The sibling to visit next. If the body took that one away, the place is found from what is left.
static uint32_t next_sibling(const MrtiTreeCursor *c)
{
    const MrtiForest *forest = forest_of(c);
    if (mrt_is_null(c->next) || !mrti_alive(&c->world->entities, c->parent))
        return MRTI_NONE;
    if (is_still_child(c, c->next))
        return c->next.index;
    if (is_still_child(c, c->current))
        return forest->nodes[c->current.index].next;
    if (is_still_child(c, c->previous))
        return forest->nodes[c->previous.index].next;
    return mrt_is_null(c->previous) ? forest->nodes[c->parent.index].first_child : MRTI_NONE;
}

MrtEntity mrti_next_child(MrtiTreeCursor *cursor)
{
    if (!is_running(cursor) || (!cursor->started && !mrti_alive(&cursor->world->entities, cursor->current)))
        return visit(cursor, MRTI_NONE);
    if (!cursor->started)
        return visit(cursor, first_child(cursor));
    if (!is_still_child(cursor, cursor->moved_to_end) && is_still_child(cursor, cursor->current) &&
        forest_of(cursor)->nodes[cursor->current.index].next == MRTI_NONE)
        cursor->moved_to_end = cursor->current;
    uint32_t next = skip_created_later(cursor, next_sibling(cursor));
    return visit(cursor,
                 mrt_same(handle_or_null(cursor->world, next), cursor->moved_to_end) ? MRTI_NONE : next);
}

MrtEntity mrti_next_in_walk(MrtiTreeCursor *cursor)
{
    const MrtiForest *forest = forest_of(cursor);
    const MrtiHandles *entities = &cursor->world->entities;
    if (!is_running(cursor))
        return visit(cursor, MRTI_NONE);
    bool in_place =
        cursor->depth == 0 ? mrti_alive(entities, cursor->current) : is_still_child(cursor, cursor->current);
    if (!cursor->started)
        return visit(cursor, in_place ? cursor->current.index : MRTI_NONE);
    uint32_t child = in_place && !cursor->skip ? first_child(cursor) : MRTI_NONE;
    if (child != MRTI_NONE) {
        cursor->depth++;
        return visit(cursor, child);
    }
    if (cursor->depth == 0)
        return visit(cursor, MRTI_NONE);

    uint32_t next = skip_created_later(cursor, next_sibling(cursor));
    uint32_t up = mrti_alive(entities, cursor->parent) ? cursor->parent.index : MRTI_NONE;
    for (; next == MRTI_NONE && up != MRTI_NONE && --cursor->depth != 0; up = forest->nodes[up].parent)
        next = skip_created_later(cursor, forest->nodes[up].next);
    return visit(cursor, next);
}
