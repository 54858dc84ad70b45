/* The order of a step, and what every system needs: random numbers, ids and news. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { NEWS_LINES = 6 };

/* Returns what the rules could not play in a scene or a save, or NULL. */
static const char *find_problem(const ColonyWorld *w)
{
    const ColonyRules *rules = colony_rules_get(w);
    if (rules->width < MIN_WIDTH || rules->width > MAX_WIDTH)
        return "Rules.width is not from 32 to 256";
    if (rules->day_frames < 60 || rules->wave_frames < 60)
        return "a day or a wave is shorter than 60 frames";
    if (colony_towns_count(w) == 0 || colony_hordes_count(w) != 1)
        return "there must be a town, and one faction that is the Horde";
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);)
        if (!colony_faction_has(w, colony_realm_parent(w, it.entity)))
            return "a town is not the child of a faction";
    for (ColonyFactions it = colony_factions_begin(w); colony_factions_next(&it);) {
        if (colony_recruits_count_from(w, it.entity) == 0)
            return "a faction recruits nobody";
        for (ColonyRecruitsIter kind = colony_recruits_from(w, it.entity); colony_recruits_next(&kind);)
            if (!colony_blueprint_has(w, kind.entity) || !colony_mover_has(w, kind.entity))
                return "a faction recruits something that is not the Blueprint of a person";
    }
    return NULL;
}

const char *game_begin(ColonyWorld *w, const char *scene, int width, int seed)
{
    if (colony_world_load_json(w, scene) != MRT_OK)
        return "there is no scene to play";
    ColonyRules *rules = colony_rules_edit(w);
    rules->width = width ? width : rules->width;
    rules->seed = seed ? (uint32_t)seed : rules->seed;
    if (find_problem(w))
        return find_problem(w);

    colony_clock_edit(w)->random = rules->seed;
    for (ColonyFactions it = colony_factions_begin(w); colony_factions_next(&it);)
        give_id(w, it.entity);
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);) {
        colony_place_edit(w, it.entity)->at = between((MrtVec2){0, 0}, it.place->at, map_scale(w));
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
    (void)migration;
    return find_problem(loaded) ? MRT_INVALID : MRT_OK;
}

const char *game_load(ColonyWorld *w, const char *path)
{
    MrtStatus status = colony_world_migrate(w, &(MrtLoadDesc){.path = path}, check_save);
    return status == MRT_OK ? NULL : "there is no saved colony to play";
}

void game_step(ColonyWorld *w)
{
    colony_clock_edit(w)->frame++;
    grow(w, by_area(w, 12));
    run_towns(w);
    run_people(w);
    run_combat(w);
    run_waves(w);
    for (ColonyFading it = colony_fading_begin(w); colony_fading_next(&it);)
        if (++it.trace->age >= it.trace->life)
            colony_entity_destroy(w, it.entity);
}

MrtEntity game_find(const ColonyWorld *w, const char *text)
{
    MrtEntity e = text[0] == '#' ? colony_id_find_by_number(w, (uint32_t)strtoul(text + 1, NULL, 10))
                                 : colony_name_find_by_text(w, text);
    return colony_id_has(w, e) && colony_place_has(w, e) ? e : MRT_NULL;
}

const char *game_rename(ColonyWorld *w, MrtEntity e, const char *text)
{
    ColonyName name;
    if (!mrt_text_copy(name.text, sizeof name.text, text) || text[0] == '\0' || text[0] == '#')
        return "A name has 1 to 23 bytes, and does not begin with #";
    MrtStatus status = colony_name_try_set(w, e, name);
    return status == MRT_OK ? NULL : status == MRT_TAKEN ? "That name is taken" : "Nothing is selected";
}

int roll(ColonyWorld *w, int bound)
{
    return (int)(scramble(colony_clock_edit(w)->random += 0x9E3779B97F4A7C15u) % (uint32_t)bound);
}

float roll_fraction(ColonyWorld *w)
{
    return (float)roll(w, 1 << 16) / (1 << 16);
}

MrtVec2 roll_point(ColonyWorld *w, MrtVec2 centre, float nearest, float farthest)
{
    float degrees = 360 * roll_fraction(w);
    float reach = nearest + (farthest - nearest) * sqrtf(roll_fraction(w));
    return mrt_trs2_point((MrtTrs2){centre, degrees, {1, 1}}, (MrtVec2){reach, 0});
}

void give_id(ColonyWorld *w, MrtEntity e)
{
    colony_id_set(w, e, (ColonyId){++colony_clock_edit(w)->last_id});
}

const char *name_of(const ColonyWorld *w, MrtEntity e)
{
    const ColonyName *name = colony_name_get(w, e);
    return name ? name->text : "";
}

void announce(ColonyWorld *w, const char *format, MrtEntity a, MrtEntity b)
{
    ColonyNews news;
    snprintf(news.text, sizeof news.text, format, name_of(w, a), name_of(w, b));
    colony_news_send(w, news);
    if (colony_news_count(w) > NEWS_LINES)
        colony_news_drop(w, 1);
}

void leave_trace(ColonyWorld *w, MrtVec2 at, ColonyTrace trace)
{
    colony_flash_spawn(w, &(ColonyFlash){.place = {at}, .trace = trace});
}
