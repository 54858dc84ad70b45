/* What people do: an idle one chooses a goal, all walk to theirs, and each that arrives acts on its state. */
#include "game.h"

MrtEntity settle(ColonyWorld *w, MrtEntity e, MrtEntity owner, MrtVec2 at)
{
    if (colony_realm_set_parent(w, e, owner) != MRT_OK)
        return MRT_NULL;
    colony_place_set(w, e, (ColonyPlace){at});
    give_id(w, e);
    enter_grid(w, e);
    return e;
}

MrtEntity recruit(ColonyWorld *w, MrtEntity owner, MrtVec2 at)
{
    MrtEntity faction = faction_of(w, owner);
    ColonyRecruitsIter kind = colony_recruits_from(w, faction);
    for (int n = roll(w, (int)colony_recruits_count_from(w, faction)); n >= 0; n--)
        colony_recruits_next(&kind);
    MrtEntity e = colony_entity_clone(w, w, kind.entity);
    colony_blueprint_remove(w, e);
    colony_name_remove(w, e);
    ColonyMover *mover = colony_mover_edit(w, e);
    if (mover) {
        mover->lane = roll_point(w, (MrtVec2){0, 0}, 0, town_radius(w) / 2);
        mover->speed *= 0.85f + 0.3f * roll_fraction(w);
    }
    return settle(w, e, owner, at);
}

static void head_for(ColonyWorld *w, MrtEntity e, MrtVec2 goal, int stay)
{
    ColonyMover *mover = colony_mover_edit(w, e);
    mover->goal = add(goal, mover->lane);
    mover->stay = stay;
}

/* Returns the town's building site if that lacks builders, or else a resource nearby, or else MRT_NULL. */
static MrtEntity find_work(ColonyWorld *w, MrtEntity town)
{
    MrtEntity site = colony_town_has(w, town) ? colony_town_get(w, town)->site : MRT_NULL;
    if (colony_site_has(w, site) && colony_errand_count_to(w, site) < 4)
        return site;
    for (int tries = 0; tries < 4; tries++) {
        MrtVec2 at = roll_point(w, place_of(w, town), town_radius(w), 2.5f * town_radius(w));
        MrtEntity found = colony_plot_find_by_tile(w, tile_key(at));
        if (colony_resource_has(w, found))
            return found;
    }
    return MRT_NULL;
}

static void choose(ColonyWorld *w, MrtEntity e)
{
    ColonyPathView path = colony_path_get(w, e);
    if (path.count != 0) {
        head_for(w, e, path.values[path.count - 1], 0);
        colony_travelling_add(w, e);
        return;
    }
    MrtEntity owner = colony_realm_parent(w, e);
    MrtEntity town = colony_band_has(w, owner) ? colony_errand_target(w, owner) : owner;
    bool works = colony_worker_has(w, e) && darkness(w, place_of(w, town).x) == 0;
    MrtEntity work = works ? find_work(w, town) : MRT_NULL;
    if (mrt_is_null(work)) {
        head_for(w, e, roll_point(w, place_of(w, town), 1, town_radius(w) + 1), 60);
        colony_strolling_add(w, e);
    } else {
        colony_errand_link(w, e, work);
        head_for(w, e, roll_point(w, place_of(w, work), 0.2f, 0.4f), 90);
        colony_working_add(w, e);
    }
}

/* A parallel loop may not change an index or a tag, so it sends events for those who must. */
static void walk(const ColonyWalkersSpan *s, void *w)
{
    for (size_t i = 0; i < s->count; i++) {
        ColonyMover *mover = &s->mover[i];
        MrtEntity e = colony_walkers_span_entity(s, i);
        MrtVec2 from = s->place[i].at;
        bool chilled = s->effects && suffers(s->effects[i], COLONY_STATUS_CHILLED);
        float step = mover->speed * (chilled ? 0.3f : 1), left = distance(from, mover->goal);
        MrtVec2 to = s->place[i].at = left <= step ? mover->goal : between(from, mover->goal, step / left);
        if (square_of(from) != square_of(to))
            colony_crossed_send_by(w, e, (ColonyCrossed){e});
        if (left <= step && !s->fighting && mover->stay-- <= 0)
            colony_arrived_send_by(w, e, (ColonyArrived){e});
    }
}

/* The link to the work is gone if others used it up first, or raiders burnt it. */
static void finish_work(ColonyWorld *w, MrtEntity e)
{
    MrtEntity work = colony_errand_target(w, e);
    colony_errand_unlink_from(w, e);
    ColonySite *site = colony_site_edit(w, work);
    if (site && --site->work_left == 0)
        colony_site_remove(w, work);

    ColonyResource *resource = colony_resource_edit(w, work);
    if (!resource) {
        colony_idle_add(w, e);
        return;
    }
    add_goods(w, e, resource->good, resource->load);
    if (--resource->left == 0)
        colony_entity_destroy(w, work);
    head_for(w, e, roll_point(w, place_of(w, colony_realm_parent(w, e)), 1.5f, 2.5f), 10);
    colony_hauling_add(w, e);
}

static void pass_waypoint(ColonyWorld *w, MrtEntity e)
{
    size_t ahead = colony_path_get(w, e).count - 1;
    colony_path_erase(w, e, ahead);
    const ColonyTrader *trader = colony_trader_get(w, e);
    if (ahead == 0 && trader) {
        add_goods(w, trader->home, COLONY_GOOD_GOLD, unload(w, e, colony_errand_target(w, e)) / 3);
        leave_trace(w, place_of(w, e), (ColonyTrace){.mark = COLONY_MARK_DELIVERY, .life = 50});
        colony_entity_destroy(w, e);
    } else {
        colony_idle_add(w, e);
    }
}

static void arrive(ColonyWorld *w, MrtEntity e)
{
    if (colony_working_has(w, e)) {
        finish_work(w, e);
    } else if (colony_travelling_has(w, e)) {
        pass_waypoint(w, e);
    } else {
        MrtEntity owner = colony_realm_parent(w, e);
        if (colony_hauling_has(w, e))
            unload(w, e, owner);
        else if (colony_band_has(w, owner) &&
                 take_goods(w, colony_errand_target(w, owner), COLONY_GOOD_GOLD, 5))
            add_goods(w, e, COLONY_GOOD_GOLD, 5); // Plunder.
        colony_idle_add(w, e);
    }
}

void run_people(ColonyWorld *w)
{
    for (ColonyIdlers it = colony_idlers_begin(w); colony_idlers_next(&it);)
        choose(w, it.entity);

    colony_walkers_parallel(w, walk, w);
    for (ColonyCrossedIter it = colony_crossed_begin(w); colony_crossed_next(&it);)
        enter_grid(w, it.value->who);
    for (ColonyArrivedIter it = colony_arrived_begin(w); colony_arrived_next(&it);)
        arrive(w, it.value->who);
    colony_crossed_clear(w);
    colony_arrived_clear(w);
}
