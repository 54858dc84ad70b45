/* The panel beside the map, and the chronicle and the prompt over it. */
#include "view.h"

#include <stdio.h>

static const Color backdrop = 0x141A24, rule = 0x2A3444, bright = 0xE6EBF2, dim = 0x8C9AAE;
static const Color danger = 0xFF6B6B, friendly = 0x6FDB8F, veil = 0x38141A24;
static const float left = PANEL_LEFT + 16, width = VIEW_WIDTH - PANEL_LEFT - 32;

static void draw_heading(Canvas *canvas, float top, const char *text)
{
    float used = canvas_text(canvas, left, top, 1, dim, "%s", text) + 6;
    canvas_rect(canvas, left + used, top + 3, width - used, 1, rule);
}

static void draw_bar(Canvas *canvas, float x, float y, float length, float part, Color color)
{
    canvas_rect(canvas, x, y, length, 5, rule);
    canvas_rect(canvas, x, y, length * fminf(1, part), 5, color);
}

static void draw_clock(const View *view, const ColonyWorld *w, float top)
{
    const ColonyRules *rules = colony_rules_get(w);
    Canvas *canvas = view->canvas;
    canvas_text(canvas, left, top, 3, bright, "COLONY");
    canvas_text(canvas, left + 140, top + 1, 1, dim, "%zu entities\nframe %d%s", colony_entity_count(w),
                now(w), view->paused ? " ||" : "");
    canvas_text(canvas, left, top + 36, 2, bright, "Day %d", now(w) / rules->day_frames + 1);
    canvas_text(canvas, left + 112, top + 36, 2, colony_band_count(w) ? danger : dim, "Wave %d",
                colony_clock_get(w)->wave);
    draw_bar(canvas, left, top + 57, 100, (float)(now(w) % rules->day_frames) / (float)rules->day_frames,
             0xF0D060);
    draw_bar(canvas, left + 112, top + 57, 112,
             (float)(now(w) % rules->wave_frames) / (float)rules->wave_frames, danger);
}

static void draw_minimap(const View *view, const ColonyWorld *w, float top)
{
    Canvas *canvas = view->canvas;
    float scale = width / (float)map_width(w), height = width * 3 / 4;
    for (ColonyTiles it = colony_tiles_begin(w); colony_tiles_next(&it);) {
        Color color = it.tile->ground == COLONY_GROUND_ROAD     ? 0xD9BE8A
                      : it.tile->ground == COLONY_GROUND_FOREST ? 0x3F7A42
                                                                : ground_color(it.tile->height);
        MrtVec2 at = it.place->at;
        canvas_rect(canvas, left + (at.x - 0.5f) * scale, top + (at.y - 0.5f) * scale, scale, scale,
                    mix(color, 0x0A1038, 0.5f * darkness(w, at.x)));
    }
    for (ColonyPeople it = colony_people_begin(w); colony_people_next(&it);) {
        float x = it.place->at.x * scale, y = it.place->at.y * scale;
        if (it.look->shape != COLONY_SHAPE_VILLAGER && x > 1 && x < width - 1 && y > 1 && y < height - 1)
            canvas_rect(canvas, left + x - 1, top + y - 1, 2, 2, faction_color(w, it.entity));
    }
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);) {
        float x = left + it.place->at.x * scale, y = top + it.place->at.y * scale;
        canvas_circle(canvas, x, y, 5.5f, now(w) < it.town->alarm_until ? danger : 0xFFFFFF);
        canvas_circle(canvas, x, y, 4, faction_color(w, it.entity));
    }

    MrtVec2 first = to_map(view, (MrtVec2){0, 0}), last = to_map(view, (MrtVec2){PANEL_LEFT, VIEW_HEIGHT});
    float x0 = left + fmaxf(0, first.x * scale), x1 = left + fminf(width, last.x * scale);
    float y0 = top + fmaxf(0, first.y * scale), y1 = top + fminf(height, last.y * scale);
    canvas_line(canvas, x0, y0, x1, y0, 1, bright);
    canvas_line(canvas, x0, y1, x1, y1, 1, bright);
    canvas_line(canvas, x0, y0, x0, y1, 1, bright);
    canvas_line(canvas, x1, y0, x1, y1, 1, bright);
}

/* Draws a word and then a flag in the colour of a faction. Returns where the next one goes. */
static float draw_treaty(Canvas *canvas, float x, float y, const char *word, Color color, Color flag)
{
    x += canvas_text(canvas, x, y, 1, color, "%s", word) + 2;
    canvas_rect(canvas, x, y, 8, 8, flag);
    return x + 14;
}

static void draw_factions(Canvas *canvas, const ColonyWorld *w, float top)
{
    draw_heading(canvas, top, "FACTIONS");
    top += 18;
    float bottom = top + 5 * 38; // There is room for five.
    for (ColonyFactions it = colony_factions_begin(w); colony_factions_next(&it) && top < bottom; top += 38) {
        int people = 0;
        for (ColonyRealmWalk below = colony_realm_walk(w, it.entity); colony_realm_next_in_walk(&below);)
            people += colony_mover_has(w, below.entity);
        canvas_rect(canvas, left, top, 5, 28, faction_color(w, it.entity));
        canvas_text(canvas, left + 13, top, 2, bright, "%s", name_of(w, it.entity));
        canvas_text(canvas, left + 13, top + 20, 1, dim, "%d people", people);
        float x = left + 86;
        for (ColonyAllianceIter ally = colony_alliance_from(w, it.entity); colony_alliance_next(&ally);)
            x = draw_treaty(canvas, x, top + 20, "ally", friendly, faction_color(w, ally.entity));
        for (ColonyWarIter enemy = colony_war_from(w, it.entity); colony_war_next(&enemy);)
            if (!colony_horde_has(w, enemy.entity))
                x = draw_treaty(canvas, x, top + 20, "war", danger, faction_color(w, enemy.entity));
    }
}

static const char *activity_of(const ColonyWorld *w, MrtEntity e)
{
    return colony_asleep_has(w, e)       ? "asleep"
           : colony_fighting_has(w, e)   ? "fighting"
           : colony_working_has(w, e)    ? "working"
           : colony_hauling_has(w, e)    ? "hauling"
           : colony_travelling_has(w, e) ? "travelling"
           : colony_strolling_has(w, e)  ? "strolling"
                                         : "awake";
}

static void draw_selected(const View *view, const ColonyWorld *w, float top)
{
    Canvas *canvas = view->canvas;
    MrtEntity e = colony_id_find_by_number(w, view->selected);
    draw_heading(canvas, top, "SELECTED");
    const ColonyLook *look = colony_look_get(w, e);
    if (!look) {
        canvas_text(canvas, left, top + 20, 1, dim,
                    "Click a town, a building or a person.\nUntil then, the view follows the raiders.");
        return;
    }
    const char *shape = colony_shape_to_text(look->shape);
    canvas_text(canvas, left, top + 18, 2, bright, "%s", colony_name_has(w, e) ? name_of(w, e) : shape);
    canvas_text(canvas, left, top + 40, 1, dim, "#%lu of %s, %s", (unsigned long)view->selected,
                name_of(w, faction_of(w, e)), activity_of(w, e));
    const ColonyHealth *health = colony_health_get(w, e);
    Census census = census_of(w, e);
    if (health)
        draw_bar(canvas, left, top + 55, width, health->points / health->full, friendly);
    else
        canvas_text(canvas, left, top + 53, 1, dim, "%d workers, %d soldiers, %d buildings", census.workers,
                    census.soldiers, census.buildings);

    top += 72;
    if (colony_weapon_has(w, e)) {
        canvas_text(canvas, left, top, 1, bright, "%d kills%s", colony_weapon_get(w, e)->kills,
                    colony_veteran_has(w, e) ? ", a veteran" : "");
        top += 14;
    }
    for (ColonyGood good = 0; good <= COLONY_GOOD_GOLD; good++) {
        int amount = amount_of(w, e, good);
        if (amount == 0)
            continue;
        canvas_text(canvas, left, top, 1, bright, "%s", colony_good_to_text(good));
        draw_bar(canvas, left + 40, top + 1, 150, (float)amount / 999, good_color(good));
        canvas_text(canvas, left + 200, top, 1, bright, "%d", amount);
        top += 14;
    }
}

static void draw_banner(Canvas *canvas, float top, float scale, Color color, const char *text)
{
    canvas_rect(canvas, 12, top, canvas_text_width(text, scale) + 14, 8 * scale + 10, veil);
    canvas_text(canvas, 19, top + 5, scale, color, "%s", text);
}

static void draw_messages(const View *view, const ColonyWorld *w)
{
    float top = VIEW_HEIGHT - 12 - 18 * (float)colony_news_count(w);
    for (ColonyNewsIter it = colony_news_begin(w); colony_news_next(&it); top += 18)
        draw_banner(view->canvas, top, 1, bright, it.value->text);

    char prompt[64];
    snprintf(prompt, sizeof prompt, "%s: %s_",
             view->prompt == PROMPT_NAME ? "New name" : "Find a name or a #number", view->typed.text);
    if (view->prompt != PROMPT_NONE || view->notice[0])
        draw_banner(view->canvas, 12, 2, 0xFFE08A, view->prompt != PROMPT_NONE ? prompt : view->notice);
}

void draw_panel(const View *view, const ColonyWorld *w)
{
    Canvas *canvas = view->canvas;
    draw_messages(view, w);
    canvas_rect(canvas, PANEL_LEFT, 0, VIEW_WIDTH - PANEL_LEFT, VIEW_HEIGHT, backdrop);
    draw_clock(view, w, 18);
    draw_minimap(view, w, 96);
    draw_factions(canvas, w, 282);
    draw_selected(view, w, 504);
    draw_heading(canvas, 652, "KEYS");
    canvas_text(canvas, left, 672, 1, bright, "Arrows\nWheel, - =\nClick\nF\nN\nSpace\nR\nF5, F9");
    canvas_text(canvas, left + 70, 672, 1, dim,
                "move the map\nzoom\nselect\nfind by name or number\nname what is selected\npause\n"
                "rewind two seconds\nsave, load");
}
