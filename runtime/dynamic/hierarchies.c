/* Hierarchies by number. */
#include "dynamic/hierarchies.h"

#include "base/report.h"
#include "dynamic/iter.h"
#include "mortise/internal/extras.h"
#include "mortise/internal/hierarchy.h"

const MrtHierarchy *mrt_world_hierarchy(const MrtWorld *w, int h)
{
    const MrtiSchema *schema = mrti_const_inner(w)->schema;
    return h >= 0 && h < schema->hierarchy_count ? &schema->hierarchies[h] : NULL;
}

int mrt_world_find_hierarchy(const MrtWorld *w, const char *name)
{
    for (int h = 0; name && mrt_world_hierarchy(w, h); h++)
        if (strcmp(mrt_world_hierarchy(w, h)->name, name) == 0)
            return h;
    return -1;
}

bool mrti_check_hierarchy(const MrtWorld *w, int h)
{
    if (mrt_world_hierarchy(w, h))
        return true;
    const MrtiWorld *inner = mrti_const_inner(w);
    mrti_report(&inner->desc, MRT_INVALID, MRT_NULL, "cannot use hierarchy %d: the schema has %d", h,
                inner->schema->hierarchy_count);
    return false;
}

MrtStatus mrt_hierarchy_set_parent(MrtWorld *w, int h, MrtEntity child, MrtEntity parent)
{
    return mrti_check_hierarchy(w, h) ? mrti_set_parent(mrti_inner(w), h, child, parent) : MRT_INVALID;
}

MrtStatus mrt_hierarchy_insert_before(MrtWorld *w, int h, MrtEntity child, MrtEntity sibling)
{
    return mrti_check_hierarchy(w, h) ? mrti_insert_before(mrti_inner(w), h, child, sibling) : MRT_INVALID;
}

static MrtEntity checked_relative(const MrtWorld *w, int h, MrtEntity e, MrtiRelative which)
{
    return mrti_check_hierarchy(w, h) ? mrti_relative(mrti_const_inner(w), h, e, which) : MRT_NULL;
}

MrtEntity mrt_hierarchy_parent(const MrtWorld *w, int h, MrtEntity e)
{
    return checked_relative(w, h, e, MRTI_PARENT);
}

MrtEntity mrt_hierarchy_suspended_parent(const MrtWorld *w, int h, MrtEntity e)
{
    return checked_relative(w, h, e, MRTI_SUSPENDED_PARENT);
}

MrtEntity mrt_hierarchy_first_child(const MrtWorld *w, int h, MrtEntity e)
{
    return checked_relative(w, h, e, MRTI_FIRST_CHILD);
}

MrtEntity mrt_hierarchy_last_child(const MrtWorld *w, int h, MrtEntity e)
{
    return checked_relative(w, h, e, MRTI_LAST_CHILD);
}

MrtEntity mrt_hierarchy_next_sibling(const MrtWorld *w, int h, MrtEntity e)
{
    return checked_relative(w, h, e, MRTI_NEXT_SIBLING);
}

MrtEntity mrt_hierarchy_prev_sibling(const MrtWorld *w, int h, MrtEntity e)
{
    return checked_relative(w, h, e, MRTI_PREV_SIBLING);
}

MrtEntity mrt_hierarchy_root(const MrtWorld *w, int h, MrtEntity e)
{
    return checked_relative(w, h, e, MRTI_ROOT);
}

size_t mrt_hierarchy_child_count(const MrtWorld *w, int h, MrtEntity e)
{
    return mrti_check_hierarchy(w, h) ? mrti_child_count(mrti_const_inner(w), h, e) : 0;
}

size_t mrt_hierarchy_depth(const MrtWorld *w, int h, MrtEntity e)
{
    return mrti_check_hierarchy(w, h) ? mrti_depth(mrti_const_inner(w), h, e) : 0;
}

bool mrt_hierarchy_is_ancestor(const MrtWorld *w, int h, MrtEntity ancestor, MrtEntity e)
{
    return mrti_check_hierarchy(w, h) && mrti_is_ancestor(mrti_const_inner(w), h, ancestor, e);
}

static bool step_in_tree(MrtIter *it, MrtEntity (*next)(MrtiTreeCursor *cursor))
{
    MrtiTreeCursor cursor;
    MRTI_LOAD_CURSOR(cursor, it);
    it->entity = next(&cursor);
    MRTI_SAVE_CURSOR(cursor, it);
    return !mrt_is_null(it->entity);
}

static bool step_to_child(MrtIter *it)
{
    return step_in_tree(it, mrti_next_child);
}

static bool step_in_walk(MrtIter *it)
{
    return step_in_tree(it, mrti_next_in_walk);
}

static MrtIter begin_in_tree(const MrtWorld *w, int h, MrtEntity top, bool (*step)(MrtIter *it))
{
    if (!mrti_check_hierarchy(w, h))
        return (MrtIter){.value = NULL};
    MrtIter it = {.cursor.step = step};
    MrtiTreeCursor cursor = mrti_tree_begin(mrti_const_inner(w), h, top);
    MRTI_SAVE_CURSOR(cursor, &it);
    return it;
}

MrtIter mrt_hierarchy_children(const MrtWorld *w, int h, MrtEntity parent)
{
    return begin_in_tree(w, h, parent, step_to_child);
}

MrtIter mrt_hierarchy_walk(const MrtWorld *w, int h, MrtEntity top)
{
    return begin_in_tree(w, h, top, step_in_walk);
}

size_t mrt_hierarchy_dump(const MrtWorld *w, int h, MrtEntity top, char *text, size_t size)
{
    mrt_text_copy(text, size, "");
    return mrti_check_hierarchy(w, h) ? mrti_dump_tree(mrti_const_inner(w), h, top, text, size) : 0;
}
