/* The hooks of links. A hook may unlink or replace any link, even its own. Whichever call began a link's
 * `removed` hooks gives its number back, so the value lasts until all of them have returned. */
#include "store/hooks.h"
#include "base/subsystem.h"
#include "entity/destroy.h"
#include "hook/listeners.h"
#include "relation/relation.h"

// One more phase: the hooks have run because an end is dying, and the link stays until that is freed.
enum { HOOKS_DONE = UINT8_MAX };

static MrtiHookSubject find_link(const MrtiWorld *w, const MrtiStore *store, uint32_t link)
{
    const MrtiRelation *r = mrti_relation(w, mrti_type_index(w, store));
    const MrtEntity *ends = r->links.records[link].ends;
    return (MrtiHookSubject){ends[MRTI_FROM], ends[MRTI_TO], mrti_link_value(r, link)};
}

static MrtiHooked hooked_link(const MrtiRelation *r, uint32_t link)
{
    return (MrtiHooked){r->store, &r->phases[link], find_link, link};
}

static bool is_leaving(const MrtiRelation *r, uint32_t link)
{
    return r->phases[link] == MRTI_HOOK_REMOVING || r->phases[link] == HOOKS_DONE;
}

// Runs the `removed` hooks of an attached link that is not leaving. False if they, or its overdue `added`
// hooks, took it away: it is then gone.
static bool run_link_removed(MrtiWorld *w, MrtiRelation *r, uint32_t link)
{
    MrtiHooked hooked = hooked_link(r, link);
    uint64_t stamp = mrti_link_stamp(r, link);
    mrti_call_added(w, &hooked);
    if (mrti_link_stamp(r, link) != stamp)
        return false;
    mrti_call_removed(w, &hooked);
    if (mrti_link_stamp(r, link) == stamp)
        return true;
    mrti_link_release(r, link);
    return false;
}

// No other call can reach a detached link.
static void finish_detached(MrtiWorld *w, MrtiRelation *r, uint32_t link)
{
    MrtiHooked hooked = hooked_link(r, link);
    if (r->phases[link] == MRTI_HOOK_REMOVING)
        return;
    if (r->phases[link] != HOOKS_DONE) {
        mrti_call_added(w, &hooked);
        mrti_call_removed(w, &hooked);
    }
    mrti_link_release(r, link);
}

/* ---- The calls on one link ---- */

static void link_created(MrtiWorld *w, MrtiRelation *r, uint32_t link, const uint32_t *replaced,
                         uint32_t count)
{
    MrtiHooked hooked = hooked_link(r, link);
    uint64_t stamp = mrti_link_stamp(r, link);
    r->phases[link] = MRTI_HOOK_ADDED_PENDING;
    for (uint32_t i = 0; i < count; i++)
        finish_detached(w, r, replaced[i]);
    if (mrti_link_stamp(r, link) == stamp)
        mrti_call_added(w, &hooked);
    mrti_finish_destroys(w);
}

static void overwrite_link(MrtiWorld *w, MrtiRelation *r, uint32_t link, const void *value)
{
    if (run_link_removed(w, r, link)) {
        memcpy(mrti_link_value(r, link), value, r->size);
        link_created(w, r, link, NULL, 0);
    }
    mrti_finish_destroys(w);
}

static void remove_link(MrtiWorld *w, MrtiRelation *r, uint32_t link)
{
    if (is_leaving(r, link)) {
        mrti_link_detach(r, link);
        finish_detached(w, r, link);
    } else if (run_link_removed(w, r, link)) {
        mrti_link_detach(r, link);
        mrti_link_release(r, link);
    }
    mrti_finish_destroys(w);
}

/* ---- All the links of an entity ---- */

static MrtiChainCursor begin_at(const MrtiWorld *w, const MrtiRelation *r, int end, uint32_t index)
{
    return mrti_chain_begin(w, mrti_link_nodes(&r->links), &r->links.chains[end][index], r->links.newest);
}

static void make_links_pending(MrtiWorld *w)
{
    MRTI_EACH_RELATION (r, w)
        if (r->hooks)
            MRTI_EACH_LINK (link, r)
                r->phases[link] = MRTI_HOOK_ADDED_PENDING;
}

static void run_links_added(MrtiWorld *w, uint32_t index)
{
    MRTI_EACH_RELATION (r, w) {
        if (!r->hooks || !mrti_bitset_has(&r->linked, index))
            continue;
        MrtiChainCursor cursor = begin_at(w, r, MRTI_FROM, index);
        for (uint32_t link; (link = mrti_link_of(mrti_chain_next(&cursor))) != MRTI_NONE;) {
            MrtiHooked hooked = hooked_link(r, link);
            if (r->phases[link] == MRTI_HOOK_ADDED_PENDING)
                mrti_call_added(w, &hooked);
        }
    }
}

static void run_links_removed(MrtiWorld *w, uint32_t index)
{
    MRTI_EACH_RELATION (r, w) {
        for (int end = 0; r->hooks && mrti_bitset_has(&r->linked, index) && end < 2; end++) {
            MrtiChainCursor cursor = begin_at(w, r, end, index);
            for (uint32_t link; (link = mrti_link_of(mrti_chain_next(&cursor))) != MRTI_NONE;)
                if (!is_leaving(r, link) && run_link_removed(w, r, link))
                    r->phases[link] = HOOKS_DONE;
        }
    }
}

/* ---- The subsystem ---- */

static void lay_out_link_hooks(MrtiLayout *layout, MrtiWorld *w)
{
    (void)layout;
    (void)w;
}

static void init_link_hooks(MrtiWorld *w)
{
    static const MrtiLinkHooks of_one_link = {link_created, overwrite_link, remove_link, run_link_removed};
    static const MrtiEntityLinkHooks of_entities = {make_links_pending, run_links_added, run_links_removed};
    w->link_hooks = &of_entities;
    w->any_hooks = true;
    MRTI_EACH_RELATION (r, w)
        r->hooks = r->store->type->hooks ? &of_one_link : NULL;
}

MRTI_DEFINE_SUBSYSTEM(link_hook, lay_out_link_hooks, init_link_hooks, NULL, NULL, NULL)
