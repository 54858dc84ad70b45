/* Relations by id. */
#include "dynamic/iter.h"
#include "relation/relation.h"

static bool is_relation(const MrtWorld *w, MrtId id)
{
    return mrti_check_role(w, id, MRT_ROLE_RELATION);
}

MrtStatus mrt_relation_set(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to, const void *value)
{
    if (!is_relation(w, id))
        return MRT_INVALID;
    MrtiRelation *r = mrti_relation(mrti_inner(w), id);
    return mrti_link_put(mrti_inner(w), r, from, to, r->size != 0 ? value : NULL);
}

MrtStatus mrt_relation_link(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to)
{
    return mrt_relation_set(w, id, from, to, NULL);
}

MrtStatus mrt_relation_unlink(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to)
{
    return is_relation(w, id) ? mrti_unlink(mrti_inner(w), id, from, to) : MRT_INVALID;
}

bool mrt_relation_has(const MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to)
{
    return is_relation(w, id) && mrti_link_find(mrti_const_inner(w), id, from, to) != MRTI_NONE;
}

const void *mrt_relation_get(const MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to)
{
    size_t size = is_relation(w, id) ? mrt_world_type(w, id)->size : 0;
    return size != 0 ? mrti_link_get(w, id, from, to, size) : NULL;
}

void *mrt_relation_edit(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to)
{
    return (void *)mrt_relation_get(w, id, from, to);
}

MrtEntity mrt_relation_target(const MrtWorld *w, MrtId id, MrtEntity from)
{
    return is_relation(w, id) ? mrti_link_target(w, id, from) : MRT_NULL;
}

size_t mrt_relation_count_from(const MrtWorld *w, MrtId id, MrtEntity from)
{
    return is_relation(w, id) ? mrti_link_count_at(w, id, MRTI_FROM, from) : 0;
}

size_t mrt_relation_count_to(const MrtWorld *w, MrtId id, MrtEntity to)
{
    return is_relation(w, id) ? mrti_link_count_at(w, id, MRTI_TO, to) : 0;
}

static bool step_to_link(MrtIter *it)
{
    MrtiChainCursor cursor;
    MRTI_LOAD_CURSOR(cursor, it);
    if (!mrti_links_next(&cursor, it->cursor.id, &it->entity))
        return false;
    it->value = mrti_link_value(mrti_relation(cursor.world, it->cursor.id), mrti_link_of(cursor.current));
    MRTI_SAVE_CURSOR(cursor, it);
    return true;
}

static MrtIter begin_links(const MrtWorld *w, MrtId id, int end, MrtEntity e)
{
    if (!is_relation(w, id))
        return (MrtIter){.value = NULL};
    MrtIter it = {.cursor = {.step = step_to_link, .id = id}};
    MrtiChainCursor cursor = mrti_links_begin(w, id, end, e);
    MRTI_SAVE_CURSOR(cursor, &it);
    return it;
}

MrtIter mrt_relation_from(const MrtWorld *w, MrtId id, MrtEntity from)
{
    return begin_links(w, id, MRTI_FROM, from);
}

MrtIter mrt_relation_to(const MrtWorld *w, MrtId id, MrtEntity to)
{
    return begin_links(w, id, MRTI_TO, to);
}
