/* Linking and unlinking, as the user calls for it. */
#include "base/bytes.h"
#include "base/guard.h"
#include "base/report.h"
#include "relation/relation.h"

static MRTI_COLD MrtStatus refuse_link(const MrtiWorld *w, const MrtiRelation *r, MrtStatus status,
                                       MrtEntity e)
{
    if (status == MRT_FULL)
        return mrti_report(&w->desc, status, e, "cannot link by %s: its capacity of %lu is used up",
                           r->store->type->name, (unsigned long)r->capacity);
    return mrti_refuse(w, status, e, "link by", r->store->type->name);
}

static bool can_be_linked(const MrtiWorld *w, MrtEntity e)
{
    return mrti_alive(&w->entities, e) && !mrti_dying(w, e.index);
}

// Lists the links that a new one replaces, and returns their number.
static uint32_t find_replaced(const MrtiRelation *r, uint32_t from, uint32_t to, uint32_t replaced[2])
{
    const MrtiChain *chains = r->links.chains[MRTI_FROM];
    uint32_t count = 0;
    if (r->single && chains[from].count != 0)
        replaced[count++] = mrti_link_of(chains[from].first);
    if (r->single && r->symmetric && to != from && chains[to].count != 0)
        replaced[count++] = mrti_link_of(chains[to].first);
    return count;
}

// The new link is in place before any hook runs, so nothing that a hook does can make the call fail.
static MrtStatus create_link(MrtiWorld *w, MrtiRelation *r, MrtEntity from, MrtEntity to, const void *value)
{
    uint32_t replaced[2], count = find_replaced(r, from.index, to.index, replaced);
    bool takes_number = count == 0 || r->hooks;
    if (!mrti_may(w, MRTI_CREATE) || !mrti_may(w, MRTI_RESTRUCTURE))
        return refuse_link(w, r, MRT_BUSY, from);
    if (r->links.by_age.count - count == r->capacity)
        return refuse_link(w, r, MRT_FULL, from);
    if (takes_number && r->numbers.count == r->numbers.capacity)
        return refuse_link(w, r, MRT_BUSY, from);
    if (takes_number && !mrti_links_reserve(w, r, 1))
        return refuse_link(w, r, MRT_NO_MEMORY, from);
    for (uint32_t i = 0; i < count; i++) {
        mrti_link_detach(r, replaced[i]);
        if (!r->hooks)
            mrti_link_release(r, replaced[i]);
    }
    uint32_t link = mrti_link_attach(r, from, to);
    if (r->size != 0)
        mrti_copy_value(mrti_link_value(r, link), value ? value : r->store->type->defaults, r->size);
    if (r->hooks)
        r->hooks->created(w, r, link, replaced, count);
    return MRT_OK;
}

MrtStatus mrti_link_put(MrtiWorld *w, MrtiRelation *r, MrtEntity from, MrtEntity to, const void *value)
{
    if (!can_be_linked(w, from) || !can_be_linked(w, to))
        return refuse_link(w, r, MRT_DEAD, can_be_linked(w, from) ? to : from);
    uint32_t link = mrti_link_between(r, from.index, to.index);
    if (link == MRTI_NONE)
        return create_link(w, r, from, to, value);
    if (r->hooks && (r->phases[link] == MRTI_HOOK_REMOVING || (value && !mrti_may(w, MRTI_RESTRUCTURE))))
        return refuse_link(w, r, MRT_BUSY, from);
    if (value && r->hooks)
        r->hooks->overwrite(w, r, link, value);
    else if (value)
        mrti_copy_value(mrti_link_value(r, link), value, r->size);
    return MRT_OK;
}

MrtStatus mrti_link(MrtiWorld *w, MrtId type_index, MrtEntity from, MrtEntity to)
{
    return mrti_link_put(w, mrti_relation(w, type_index), from, to, NULL);
}

void *mrti_link_set(MrtiWorld *w, MrtId type_index, MrtEntity from, MrtEntity to, const void *value)
{
    MrtiRelation *r = mrti_relation(w, type_index);
    return mrti_link_put(w, r, from, to, value) == MRT_OK ? mrti_link_get(w, type_index, from, to, r->size)
                                                          : NULL;
}

uint32_t mrti_link_find(const MrtiWorld *w, MrtId type_index, MrtEntity from, MrtEntity to)
{
    if (!mrti_current(&w->entities, from) || !mrti_current(&w->entities, to))
        return MRTI_NONE;
    return mrti_link_between(mrti_relation(w, type_index), from.index, to.index);
}

MrtStatus mrti_unlink(MrtiWorld *w, MrtId type_index, MrtEntity from, MrtEntity to)
{
    MrtiRelation *r = mrti_relation(w, type_index);
    uint32_t link = mrti_link_find(w, type_index, from, to);
    if (link == MRTI_NONE)
        return mrti_alive(&w->entities, from) ? mrti_why_absent(&w->entities, to) : MRT_DEAD;
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_refuse(w, MRT_BUSY, from, "unlink by", r->store->type->name);
    if (r->hooks) {
        r->hooks->remove(w, r, link);
    } else {
        mrti_link_detach(r, link);
        mrti_link_release(r, link);
    }
    return MRT_OK;
}

// As in any loop, a link that a `removed` hook makes is not visited, so it stays.
MrtStatus mrti_unlink_from(MrtiWorld *w, MrtId type_index, MrtEntity from)
{
    if (!mrti_alive(&w->entities, from))
        return MRT_DEAD;
    MrtiChainCursor links = mrti_links_begin(w, type_index, MRTI_FROM, from);
    for (MrtEntity to; mrti_links_next(&links, type_index, &to);)
        if (mrti_unlink(w, type_index, from, to) == MRT_BUSY)
            return MRT_BUSY;
    return MRT_OK;
}
