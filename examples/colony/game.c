/* The order of a step, and what every system needs: random numbers, ids, names and news. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { NEWS_LINES = 6 };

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
    char *end;
    unsigned long long number = strtoull(text + (text[0] == '#'), &end, 10);
    bool is_id = text[0] == '#' && *end == '\0' && number <= UINT32_MAX;
    MrtEntity e = is_id ? colony_id_find_by_number(w, (uint32_t)number) : colony_name_find_by_text(w, text);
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
