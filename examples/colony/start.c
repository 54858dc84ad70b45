/* Starting a game, from a scene or from a save. Both are files that people can get wrong. */
#include "game.h"

/* Returns what the rules could not play in a scene or a save, or NULL. */
static const char *find_problem(const ColonyWorld *w)
{
    const ColonyRules *rules = colony_rules_get(w);
    if (rules->width < MIN_WIDTH || rules->width > MAX_WIDTH)
        return "Rules.width is not from 32 to 256";
    if (rules->day_frames < 60 || rules->wave_frames < 60)
        return "a day or a wave is shorter than 60 frames";
    if (!(rules->greed >= 0 && rules->greed <= 100))
        return "Rules.greed is not from 0 to 100";
    if (colony_unsettled_count(w) != 0)
        return "a person or a building is in the scene, but is not a Blueprint";
    if (colony_towns_count(w) == 0 || colony_hordes_count(w) != 1)
        return "there must be a town, and one faction that is the Horde";
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);)
        if (!colony_faction_has(w, colony_realm_parent(w, it.entity)))
            return "a town is not the child of a faction";
    for (ColonyFactions it = colony_factions_begin(w); colony_factions_next(&it);) {
        if (colony_recruits_count_from(w, it.entity) == 0)
            return "a faction recruits nobody";
        for (ColonyRecruitsIter kind = colony_recruits_from(w, it.entity); colony_recruits_next(&kind);)
            if (!colony_mover_has(w, kind.entity) || !colony_health_has(w, kind.entity))
                return "a faction recruits something that is not based on a Person";
        for (ColonyWarIter enemy = colony_war_from(w, it.entity); colony_war_next(&enemy);)
            if (!colony_faction_has(w, enemy.entity))
                return "a faction is at war with something that is no faction";
    }
    return NULL;
}

const char *game_begin(ColonyWorld *w, const char *scene, int width, int seed)
{
    if (colony_world_load_json(w, scene) != MRT_OK)
        return "the scene cannot be read";
    ColonyRules *rules = colony_rules_edit(w);
    rules->width = width ? width : rules->width;
    rules->seed = seed ? (uint32_t)seed : rules->seed;
    if (find_problem(w))
        return find_problem(w);

    colony_clock_edit(w)->random = rules->seed;
    for (ColonyFactions it = colony_factions_begin(w); colony_factions_next(&it);)
        give_id(w, it.entity);
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);) {
        colony_place_edit(w, it.entity)->at = scaled(it.place->at, map_scale(w));
        give_id(w, it.entity);
    }
    make_land(w);
    make_roads(w);
    found_towns(w);
    grow(w, 5 * map_width(w) * map_height(w));
    colony_world_compact(w, NULL);
    return NULL;
}

/* It sees the loaded world before that replaces the game, and so can refuse the save of something else. */
static MrtStatus check_save(ColonyWorld *loaded, MrtMigration *migration)
{
    const char **problem = migration->context;
    *problem = find_problem(loaded);
    return *problem ? MRT_INVALID : MRT_OK;
}

const char *game_load(ColonyWorld *w, const char *path)
{
    const char *problem = NULL;
    MrtStatus status = colony_world_migrate(w, &(MrtLoadDesc){.path = path, .context = &problem}, check_save);
    return status == MRT_OK || problem ? problem : "the saved game cannot be read";
}
