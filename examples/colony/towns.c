/* What a town decides: to sleep, to sow, to build, to grow and to trade. */
#include "game.h"

enum { COUNCIL_PERIOD = 20, WORKERS_PER_BUILDING = 4, CARAVAN_LOAD = 30 };

Census census_of(const ColonyWorld *w, MrtEntity town)
{
    Census census = {0};
    for (ColonyRealmChildren it = colony_realm_children(w, town); colony_realm_next_child(&it);) {
        bool stands = colony_plot_has(w, it.entity), armed = colony_weapon_has(w, it.entity);
        census.buildings += stands;
        census.towers += stands && armed;
        census.soldiers += !stands && armed;
        census.workers += !stands && !armed;
    }
    return census;
}

float town_radius(const ColonyWorld *w)
{
    return 1 + 4.2f * map_scale(w);
}

/* Picks the middle of a random tile around the town. Returns whether that is a meadow with nothing on it. */
static bool roll_plot(ColonyWorld *w, MrtEntity town, float nearest, float farthest, MrtVec2 *at)
{
    MrtVec2 point = roll_point(w, place_of(w, town), nearest, farthest);
    *at = (MrtVec2){floorf(point.x) + 0.5f, floorf(point.y) + 0.5f};
    const ColonyTile *tile = tile_at(w, *at);
    return tile && tile->ground == COLONY_GROUND_MEADOW && tile->height > 0.06f &&
           colony_plot_count_by_tile(w, tile->key) == 0;
}

static void sow(ColonyWorld *w, MrtEntity town)
{
    MrtVec2 at;
    // Only some blocks of the land are good for it, which makes fields.
    if (roll_plot(w, town, town_radius(w) + 1, town_radius(w) * 1.5f + 1, &at) &&
        scramble(tile_key(scaled(at, 1.0f / 3))) % 2 == 0)
        put_on_plot(w, colony_wheat_spawn(w, NULL), at);
}

/* Returns the site of a new building, or MRT_NULL if the town lacks the room or the goods. */
static MrtEntity begin_building(ColonyWorld *w, MrtEntity town, Census census)
{
    bool tower = census.towers < census.buildings / 8 && amount_of(w, town, COLONY_GOOD_STONE) >= 40;
    MrtVec2 at;
    if (census.buildings > by_area(w, colony_rules_get(w)->town_buildings) ||
        !roll_plot(w, town, tower ? town_radius(w) - 1 : 1.7f, town_radius(w), &at) ||
        !take_goods(w, town, tower ? COLONY_GOOD_STONE : COLONY_GOOD_WOOD, 40))
        return MRT_NULL;
    MrtEntity site = settle(w, tower ? colony_tower_spawn(w, NULL) : colony_house_spawn(w, NULL), town, at);
    put_on_plot(w, site, at);
    return site;
}

static void raise_people(ColonyWorld *w, MrtEntity town, Census census)
{
    MrtVec2 at = roll_point(w, place_of(w, town), 0, town_radius(w));
    if (census.workers < WORKERS_PER_BUILDING * (census.buildings + 1) &&
        take_goods(w, town, COLONY_GOOD_FOOD, 2))
        settle(w, colony_villager_spawn(w, NULL), town, at);
    if (census.soldiers < census.buildings && take_goods(w, town, COLONY_GOOD_GOLD, 6))
        recruit(w, town, at);
}

/* Sends a load of what the town has more of than its neighbour. */
static void send_caravan(ColonyWorld *w, MrtEntity town, MrtEntity neighbour, MrtEntity way)
{
    ColonyGood good = (ColonyGood)roll(w, COLONY_GOOD_GOLD);
    if (amount_of(w, town, good) < amount_of(w, neighbour, good) || !take_goods(w, town, good, CARAVAN_LOAD))
        return;
    // It belongs to the faction, so that it goes on while its town sleeps.
    MrtEntity caravan = settle(w, colony_caravan_spawn(w, NULL), faction_of(w, town), place_of(w, town));
    colony_trader_set(w, caravan, (ColonyTrader){town});
    colony_errand_link(w, caravan, neighbour);
    add_goods(w, caravan, good, CARAVAN_LOAD);

    ColonyPathView road = colony_path_get(w, way);
    bool backwards = road.count != 0 && distance(road.values[0], place_of(w, town)) == 0;
    for (size_t i = 0; i < road.count; i++) {
        colony_path_push(w, caravan, road.values[backwards ? road.count - 1 - i : i]);
        road = colony_path_get(w, way); // A push may move every Path.
    }
}

static void trade(ColonyWorld *w, MrtEntity town)
{
    for (ColonyRoadIter it = colony_road_from(w, town); colony_road_next(&it);) {
        MrtEntity ours = faction_of(w, town), theirs = faction_of(w, it.entity);
        if ((mrt_same(ours, theirs) || colony_alliance_has(w, ours, theirs)) && roll(w, 9) == 0)
            send_caravan(w, town, it.entity, it.value->way);
    }
}

void found_towns(ColonyWorld *w)
{
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);)
        for (int i = 0; i < 12 + by_area(w, 130); i++) {
            for (ColonyGood good = 0; good <= COLONY_GOOD_GOLD; good++)
                add_goods(w, it.entity, good, good == COLONY_GOOD_GOLD ? 2 : 8);
            Census census = census_of(w, it.entity);
            colony_site_remove(w, begin_building(w, it.entity, census));
            raise_people(w, it.entity, census);
            sow(w, it.entity);
        }
}

void run_towns(ColonyWorld *w)
{
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);) {
        if ((now(w) + id_of(w, it.entity)) % COUNCIL_PERIOD != 0)
            continue;
        if (darkness(w, it.place->at.x) == 1 && now(w) >= it.town->alarm_until) {
            colony_asleep_add(w, it.entity);
            continue;
        }
        colony_asleep_remove(w, it.entity);

        Census census = census_of(w, it.entity);
        for (ColonyGood good = 0; good <= COLONY_GOOD_GOLD; good++)
            add_goods(w, it.entity, good, 1); // The hall's own income, with which a ruined town recovers.
        take_goods(w, it.entity, COLONY_GOOD_FOOD, census.workers / 64);
        if (!colony_site_has(w, it.town->site))
            colony_town_edit(w, it.entity)->site = begin_building(w, it.entity, census);
        raise_people(w, it.entity, census);
        sow(w, it.entity);
        trade(w, it.entity);
    }
}
