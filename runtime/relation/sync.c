/* A link is kept if both worlds have one between the same two handles, whatever its age. */
#include "extras/sync/sync.h"
#include "relation/state.h"

// The number in `r`, of the world `w`, of the same link as one of another world; or MRTI_NONE.
static uint32_t find_same_link(const MrtiWorld *w, const MrtiRelation *r, const MrtiRelation *other,
                               uint32_t link)
{
    const MrtEntity *ends = other->links.records[link].ends;
    if (link < r->numbers.limit && mrti_link_stamp(r, link) != 0 &&
        memcmp(r->links.records[link].ends, ends, 2 * sizeof *ends) == 0)
        return link;
    if (ends[MRTI_FROM].index >= w->entities.limit)
        return MRTI_NONE;
    uint32_t found = mrti_link_between(r, ends[MRTI_FROM].index, ends[MRTI_TO].index);
    for (int end = 0; found != MRTI_NONE && end < 2; end++)
        if (!mrt_same(r->links.records[found].ends[end], ends[MRTI_FROM]) &&
            !mrt_same(r->links.records[found].ends[end], ends[MRTI_TO]))
            return MRTI_NONE;
    return found;
}

static void run_leaving_links(MrtiSync *sync)
{
    MrtiWorld *w = sync->copy.dst;
    MRTI_EACH_RELATION (r, w) {
        if (!r->hooks)
            continue;
        const MrtiRelation *src = mrti_same_relation(sync->copy.src, w, r);
        MrtiSavedBytes saved;
        mrti_find_saved_bytes(&saved, r->store->type);
        MRTI_EACH_LINK (link, r) {
            uint32_t same = find_same_link(sync->copy.src, src, r, link);
            if (same == MRTI_NONE ||
                mrti_sync_differs(sync, &saved, mrti_link_value(r, link), mrti_link_value(src, same)))
                r->hooks->run_removed(w, r, link);
        }
    }
}

// Moves the value of each kept link to the number that the link is about to get. Returns, by that number,
// whether it is kept.
static const uint32_t *move_kept_links(const MrtiWorld *w, MrtiRelation *r, const MrtiRelation *src)
{
    bool keeps_numbers = mrti_copy_keeps_numbers(r, src);
    uint32_t count = mrti_max(r->numbers.limit, keeps_numbers ? src->numbers.limit : src->numbers.count);
    uint32_t *targets = memset(r->sorting, 0xff, count * sizeof *targets), age = 0;
    uint32_t *kept = memset(targets + count, 0, count * sizeof *kept);
    MRTI_EACH_LINK (link, src) {
        uint32_t old = find_same_link(w, r, src, link), number = keeps_numbers ? link : age++;
        if (old != MRTI_NONE && !(r->phases && r->phases[old] == MRTI_HOOK_REMOVING)) {
            targets[old] = number;
            kept[number] = true;
        }
    }
    if (r->size != 0)
        mrti_permute_values(r->links.values, r->size, targets, count);
    if (r->phases)
        memset(r->phases, MRTI_HOOK_IDLE, count);
    return kept;
}

static void take_relation(const MrtiSync *sync, MrtiRelation *r, const MrtiRelation *src)
{
    MrtiSavedBytes saved;
    mrti_find_saved_bytes(&saved, r->store->type);
    if (!saved.has_unsaved && !r->hooks) {
        mrti_copy_relation(r, src, sync->copy.entities);
        return;
    }
    if (mrti_sync_renumbers_strings(sync, saved.type, false))
        MRTI_EACH_LINK (link, r)
            mrti_sync_renumber_strings(sync, saved.type, false, mrti_link_value(r, link));
    const uint32_t *kept = move_kept_links(sync->copy.dst, r, src);
    mrti_copy_links(r, src, sync->copy.entities);
    uint32_t link = mrti_oldest_link(r);
    MRTI_EACH_LINK (original, src) {
        if (r->size != 0)
            (kept[link] ? mrti_copy_saved : mrti_init_from_saved)(&saved, mrti_link_value(r, link),
                                                                  mrti_link_value(src, original));
        if (r->phases && !kept[link])
            r->phases[link] = MRTI_HOOK_ADDED_PENDING;
        link = mrti_newer_link(r, link);
    }
}

static void take_relations(MrtiSync *sync)
{
    MRTI_EACH_RELATION (r, sync->copy.dst)
        take_relation(sync, r, mrti_same_relation(sync->copy.src, sync->copy.dst, r));
}

static void run_new_links(MrtiSync *sync)
{
    MRTI_EACH_RELATION (r, sync->copy.dst)
        if (r->hooks)
            MRTI_EACH_LINK (link, r)
                if (r->phases[link] == MRTI_HOOK_ADDED_PENDING)
                    r->hooks->created(sync->copy.dst, r, link, NULL, 0);
}

MRTI_DEFINE_SYNC_PART(relation, NULL, run_leaving_links, NULL, take_relations, run_new_links)
