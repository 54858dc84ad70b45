/* Each wave, raiders land and factions at war march. Between waves they go home, and treaties change. */
#include "game.h"

static void muster(ColonyWorld *w, MrtEntity faction, MrtVec2 from, MrtEntity town, int size)
{
    MrtEntity band = colony_warband_spawn(w, NULL);
    colony_realm_set_parent(w, band, faction);
    colony_errand_link(w, band, town);
    find_path(w, band, from, place_of(w, town));
    for (int i = 0; i < size; i++) {
        MrtEntity e = recruit(w, band, roll_point(w, from, 0, town_radius(w)));
        ColonyPathView path = colony_path_get(w, band);
        colony_path_set(w, e, path.values, path.count);
    }
}

/* The point on the edge of the map that is straight out from its middle, past a town. */
static MrtVec2 open_sea(const ColonyWorld *w, MrtVec2 town)
{
    MrtVec2 middle = {(float)map_width(w) / 2, (float)map_height(w) / 2};
    float out = fmaxf(fabsf(town.x / middle.x - 1), fabsf(town.y / middle.y - 1));
    return out > 0 ? between(middle, town, 0.99f / out) : (MrtVec2){0, 0};
}

static void begin_wave(ColonyWorld *w)
{
    int wave = ++colony_clock_edit(w)->wave;
    MrtEntity horde = colony_hordes_first(w);
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);) {
        int size = census_of(w, it.entity).buildings + 1;
        if ((id_of(w, it.entity) + wave) % 3 == 2) { // Every third town, in turn.
            muster(w, horde, open_sea(w, it.place->at), it.entity,
                   (int)((float)size * colony_rules_get(w)->greed));
            announce(w, "%s sail for %s", horde, it.entity);
        }
        MrtEntity faction = faction_of(w, it.entity);
        for (ColonyRoadIter road = colony_road_from(w, it.entity); colony_road_next(&road);)
            if (colony_war_has(w, faction, faction_of(w, road.entity)))
                muster(w, faction, it.place->at, road.entity, size);
    }
}

/* A war may end, an alliance may lapse, and those with neither may begin one. */
static void negotiate(ColonyWorld *w, MrtEntity a, MrtEntity b)
{
    if (colony_war_unlink(w, a, b) == MRT_OK) {
        announce(w, "%s and %s make peace", a, b);
    } else if (colony_alliance_unlink(w, a, b) == MRT_OK) {
        announce(w, "%s and %s part ways", a, b);
    } else if (roll(w, 2) == 0) {
        colony_alliance_link(w, a, b);
        announce(w, "%s and %s are allies", a, b);
    } else {
        colony_war_link(w, a, b);
        announce(w, "%s and %s are at war", a, b);
    }
}

static void end_wave(ColonyWorld *w)
{
    for (ColonyBands it = colony_bands_begin(w); colony_bands_next(&it);) {
        for (ColonyRealmChildren left = colony_realm_children(w, it.entity); colony_realm_next_child(&left);)
            leave_trace(w, place_of(w, left.entity),
                        (ColonyTrace){.mark = COLONY_MARK_DEPARTURE, .life = 40});
        colony_entity_destroy(w, it.entity); // And with it, its children.
    }
    for (ColonyFactions a = colony_factions_begin(w); colony_factions_next(&a);)
        for (ColonyFactions b = a; colony_factions_next(&b);)
            if (!a.horde && !b.horde && roll(w, 4) == 0)
                negotiate(w, a.entity, b.entity);
    // Every handle that the game keeps is inside the world, so all of them follow.
    colony_world_compact(w, NULL);
}

void run_waves(ColonyWorld *w)
{
    int period = colony_rules_get(w)->wave_frames;
    if (now(w) % period == period / 10)
        begin_wave(w);
    else if (now(w) % period == 0)
        end_wave(w);
}
