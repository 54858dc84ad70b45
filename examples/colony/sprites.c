/* What each thing looks like. A sprite is measured in tiles, from the point where it stands. */
#include "view.h"

static const Color shadow = 0xC0102010, wall = 0xF3E9D2, timber = 0x6B4A2B, stone = 0xB9BCC4, skin = 0xF5CFA6;
static const Color steel = 0xE4E9F0, flame = 0xFF8A1E, ember = 0xFFE066, frost = 0xB5F0FF, lamp = 0xFFD76A;

typedef struct Pen {
    Canvas *canvas;
    MrtVec2 origin; /* In pixels. */
    MrtVec2 scale;  /* A negative x mirrors the sprite. */
} Pen;

static Pen pen_at(const View *view, MrtVec2 at, float size)
{
    return (Pen){view->canvas, to_screen(view, at), {view->zoom * size, view->zoom * size}};
}

static SDL_FPoint point(Pen pen, float x, float y)
{
    return (SDL_FPoint){pen.origin.x + x * pen.scale.x, pen.origin.y + y * pen.scale.y};
}

static void triangle(Pen pen, float x0, float y0, float x1, float y1, float x2, float y2, Color color)
{
    canvas_polygon(pen.canvas, (SDL_FPoint[]){point(pen, x0, y0), point(pen, x1, y1), point(pen, x2, y2)}, 3,
                   color);
}

static void box(Pen pen, float left, float top, float width, float height, Color color)
{
    SDL_FPoint corner = point(pen, left, top);
    canvas_rect(pen.canvas, corner.x, corner.y, width * pen.scale.x, height * pen.scale.y, color);
}

static void disc(Pen pen, float x, float y, float radius, Color color)
{
    SDL_FPoint centre = point(pen, x, y);
    canvas_circle(pen.canvas, centre.x, centre.y, radius * pen.scale.y, color);
}

static void stroke(Pen pen, float x0, float y0, float x1, float y1, float width, Color color)
{
    SDL_FPoint a = point(pen, x0, y0), b = point(pen, x1, y1);
    canvas_line(pen.canvas, a.x, a.y, b.x, b.y, width * pen.scale.y, color);
}

/* A number from 0 to below 1 that is always the same for one point. */
static float variety(MrtVec2 at)
{
    return (float)(scramble((uint64_t)(int64_t)(at.x * 977 + at.y * 131071)) % 256) / 256;
}

Color good_color(ColonyGood good)
{
    const Color colors[] = {0xF0D060, 0xA06C38, 0xC8CCD4, 0xFFB820};
    return colors[good % (COLONY_GOOD_GOLD + 1)];
}

static void draw_tree(Pen pen, bool pine, float shade)
{
    Color leaves = pine           ? mix(0x1F5E43, 0x2F7448, shade)
                   : shade > 0.9f ? 0xC9A23C
                                  : mix(0x377A38, 0x589A3E, shade);
    box(pen, -0.2f, -0.06f, 0.6f, 0.16f, shadow);
    box(pen, -0.06f, -0.3f, 0.12f, 0.32f, timber);
    if (pine) {
        triangle(pen, -0.38f, -0.15f, 0.38f, -0.15f, 0, -1.15f, leaves);
        triangle(pen, 0.04f, -0.15f, 0.38f, -0.15f, 0, -1.15f, mix(leaves, 0, 0.22f));
    } else {
        disc(pen, 0, -0.52f, 0.38f, mix(leaves, 0, 0.22f));
        disc(pen, -0.06f, -0.6f, 0.29f, leaves);
    }
}

static void draw_wheat(Pen pen, int left)
{
    box(pen, -0.5f, -0.5f, 1, 1, 0xB08F4E);
    for (int row = 0; row < 3; row++)
        box(pen, -0.5f, -0.42f + (float)row / 3, 1, 0.2f, left > 4 * row ? 0xEBCB5E : 0x967640);
}

static void draw_house(Pen pen, Color roof)
{
    box(pen, -0.35f, 0.2f, 0.95f, 0.22f, shadow);
    box(pen, -0.38f, -0.12f, 0.76f, 0.46f, wall);
    box(pen, 0.1f, 0.05f, 0.16f, 0.29f, timber);
    box(pen, -0.26f, 0.02f, 0.18f, 0.16f, 0x5A6A80);
    triangle(pen, -0.52f, -0.08f, 0, -0.08f, 0, -0.62f, roof);
    triangle(pen, 0.52f, -0.08f, 0, -0.08f, 0, -0.62f, mix(roof, 0, 0.28f));
}

static void draw_tower(Pen pen, Color roof)
{
    box(pen, -0.25f, 0.2f, 0.85f, 0.22f, shadow);
    box(pen, -0.28f, -0.75f, 0.56f, 1.1f, stone);
    box(pen, 0.08f, -0.75f, 0.2f, 1.1f, mix(stone, 0, 0.22f));
    box(pen, -0.12f, -0.5f, 0.12f, 0.26f, 0x303644);
    triangle(pen, -0.42f, -0.72f, 0, -0.72f, 0, -1.4f, roof);
    triangle(pen, 0.42f, -0.72f, 0, -0.72f, 0, -1.4f, mix(roof, 0, 0.28f));
}

static void draw_hall(Pen pen, Color color, int frame)
{
    box(pen, -0.9f, 0.3f, 2.2f, 0.35f, shadow);
    box(pen, -0.8f, -0.4f, 1.6f, 0.9f, mix(stone, 0xFFFFFF, 0.3f));
    box(pen, -0.42f, -1.1f, 0.84f, 0.8f, mix(stone, 0xFFFFFF, 0.5f));
    triangle(pen, -0.58f, -1.05f, 0.58f, -1.05f, 0, -1.75f, color);
    triangle(pen, 0, -1.05f, 0.58f, -1.05f, 0, -1.75f, mix(color, 0, 0.28f));
    disc(pen, 0, 0.1f, 0.2f, timber);
    box(pen, -0.2f, 0.1f, 0.4f, 0.4f, timber);
    box(pen, -0.03f, -2.4f, 0.06f, 0.7f, timber);
    triangle(pen, 0, -2.4f, 0, -2, 0.7f, -2.2f + 0.08f * sinf((float)frame / 9), color);
    for (int side = -1; side <= 1; side += 2) {
        Pen turret = pen;
        turret.origin.x += 0.85f * (float)side * pen.scale.x;
        turret.origin.y += 0.2f * pen.scale.y;
        draw_tower(turret, color);
    }
}

static void draw_scaffold(Pen pen)
{
    box(pen, -0.4f, 0.15f, 0.8f, 0.2f, stone);
    stroke(pen, -0.35f, 0.3f, -0.35f, -0.35f, 0.08f, timber);
    stroke(pen, 0.35f, 0.3f, 0.35f, -0.35f, 0.08f, timber);
    stroke(pen, -0.45f, -0.25f, 0.45f, -0.25f, 0.08f, timber);
    stroke(pen, -0.35f, 0.2f, 0.35f, -0.25f, 0.06f, timber);
}

void draw_standing(const View *view, const ColonyWorld *w, MrtEntity e)
{
    MrtVec2 at = place_of(w, e);
    ColonyShape shape = colony_look_has(w, e) ? colony_look_get(w, e)->shape : COLONY_SHAPE_ROCK;
    Pen pen = pen_at(view, at, 1), varied = pen_at(view, at, 0.8f + 0.45f * variety((MrtVec2){at.y, at.x}));
    if (colony_site_has(w, e)) {
        draw_scaffold(pen);
    } else if (shape == COLONY_SHAPE_TREE) {
        const ColonyTile *tile = tile_at(w, at);
        draw_tree(varied, tile && tile->height > 0.25f + 0.25f * variety(at), variety(at));
    } else if (shape == COLONY_SHAPE_ROCK) {
        triangle(varied, -0.55f, 0.2f, 0.15f, 0.25f, -0.05f, -0.55f, 0xC9C8C2);
        triangle(varied, 0.55f, 0.15f, 0.15f, 0.25f, -0.05f, -0.55f, 0x6F7078);
    } else if (shape == COLONY_SHAPE_WHEAT) {
        draw_wheat(pen, colony_resource_has(w, e) ? colony_resource_get(w, e)->left : 0);
    } else if (shape == COLONY_SHAPE_HOUSE) {
        draw_house(pen, mix(faction_color(w, e), 0xFFFFFF, 0.2f * variety(at)));
    } else if (shape == COLONY_SHAPE_TOWER) {
        draw_tower(pen, faction_color(w, e));
    } else {
        draw_hall(pen, faction_color(w, e), now(w));
    }
}

static void draw_effects(Pen pen, const ColonyWorld *w, MrtEntity e)
{
    ColonyEffectsView effects = colony_effects_get(w, e);
    if (suffers(effects, COLONY_STATUS_CHILLED))
        disc(pen, 0, -0.3f, 0.42f, color_faded(frost, 0.6f));
    if (suffers(effects, COLONY_STATUS_BURNING)) {
        float flicker = 0.12f * sinf((float)now(w) / 2.5f + pen.origin.x);
        disc(pen, 0, -0.5f, 0.6f, color_faded(flame, 0.22f));
        triangle(pen, -0.26f, -0.3f, 0.26f, -0.3f, flicker, -1.1f + flicker, flame);
        triangle(pen, -0.13f, -0.3f, 0.13f, -0.3f, -flicker / 2, -0.75f, ember);
    }
}

/* What shines through the night: a building's windows, and its fire. */
void draw_lights(const View *view, const ColonyWorld *w, MrtEntity e)
{
    if (colony_resource_has(w, e) || colony_site_has(w, e))
        return;
    MrtVec2 at = place_of(w, e);
    Pen pen = pen_at(view, at, 1);
    if (darkness(w, at.x) > 0.3f + 0.6f * variety(at)) {
        disc(pen, -0.17f, 0.1f, 0.5f, color_faded(lamp, 0.16f));
        box(pen, -0.27f, 0, 0.2f, 0.2f, lamp);
    }
    draw_effects(pen_at(view, at, 1.3f), w, e);
}

static void draw_wagon(Pen pen, Color color, ColonyInventoryView load)
{
    box(pen, -0.6f, -0.05f, 1.4f, 0.16f, shadow);
    box(pen, 0.3f, -0.4f, 0.42f, 0.22f, timber);
    box(pen, 0.62f, -0.56f, 0.22f, 0.2f, timber);
    box(pen, 0.32f, -0.2f, 0.07f, 0.22f, timber);
    box(pen, 0.62f, -0.2f, 0.07f, 0.22f, timber);
    disc(pen, -0.38f, -0.48f, 0.26f, 0xFFFFFF);
    disc(pen, -0.06f, -0.48f, 0.26f, load.count ? good_color(load.values[0].good) : 0xFFFFFF);
    box(pen, -0.66f, -0.44f, 0.88f, 0.3f, color);
    disc(pen, -0.44f, -0.08f, 0.14f, 0x3A2A1A);
    disc(pen, 0.02f, -0.08f, 0.14f, 0x3A2A1A);
}

static void draw_arms(Pen pen, ColonyShape shape, Color color)
{
    if (shape == COLONY_SHAPE_SPEARMAN) {
        stroke(pen, 0.22f, 0, 0.3f, -0.95f, 0.06f, steel);
        disc(pen, -0.12f, -0.24f, 0.15f, mix(color, 0xFFFFFF, 0.55f));
    } else if (shape == COLONY_SHAPE_ARCHER) {
        stroke(pen, 0.18f, -0.65f, 0.36f, -0.33f, 0.06f, timber);
        stroke(pen, 0.18f, -0.02f, 0.36f, -0.33f, 0.06f, timber);
    } else if (shape == COLONY_SHAPE_MAGE) {
        triangle(pen, -0.2f, -0.56f, 0.2f, -0.56f, 0, -0.98f, color);
        disc(pen, 0.28f, -0.6f, 0.1f, frost);
    } else if (shape != COLONY_SHAPE_VILLAGER) {
        triangle(pen, -0.12f, -0.52f, -0.06f, -0.62f, -0.22f, -0.76f, wall);
        triangle(pen, 0.12f, -0.52f, 0.06f, -0.62f, 0.22f, -0.76f, wall);
        stroke(pen, 0.18f, -0.1f, 0.34f, -0.55f, 0.06f, timber);
        triangle(pen, 0.3f, -0.48f, 0.52f, -0.58f, 0.46f, -0.32f, stone);
    }
}

void draw_person(const View *view, const ColonyWorld *w, const ColonyPeople *person)
{
    MrtEntity e = person->entity;
    MrtVec2 at = person->place->at;
    ColonyShape shape = person->look->shape;
    Color color = faction_color(w, e);
    bool villager = shape == COLONY_SHAPE_VILLAGER, horned = shape >= COLONY_SHAPE_RAIDER;
    Pen pen = pen_at(view, at, villager ? 0.72f : shape == COLONY_SHAPE_BRUTE ? 1.25f : 1);
    if (person->mover->goal.x < at.x)
        pen.scale.x = -pen.scale.x;
    ColonyInventoryView load = colony_inventory_get(w, e);
    if (shape == COLONY_SHAPE_CARAVAN) {
        draw_wagon(pen, color, load);
        return;
    }

    const ColonyTile *tile = tile_at(w, at);
    bool afloat = !tile || (tile->height < 0 && tile->ground != COLONY_GROUND_ROAD);
    box(pen, afloat ? -0.9f : -0.18f, -0.02f, afloat ? 1.3f : 0.42f, 0.12f, afloat ? 0x90FFFFFF : shadow);
    if (distance(at, person->mover->goal) > 0 || colony_working_has(w, e))
        pen.origin.y -= 0.08f * pen.scale.y * fabsf(sinf((float)((now(w) + person->id->number) % 1000) / 4));
    box(pen, -0.19f, -0.44f, 0.38f, 0.46f, mix(color, 0, 0.6f));
    box(pen, -0.14f, -0.42f, 0.28f, 0.36f, color);
    disc(pen, 0, -0.54f, 0.14f,
         villager                   ? skin
         : colony_veteran_has(w, e) ? ember
         : horned                   ? 0x2A2226
                                    : steel);
    draw_arms(pen, shape, color);
    if (load.count)
        box(pen, -0.42f, -0.62f, 0.32f, 0.32f, good_color(load.values[0].good));
    if (afloat) {
        triangle(pen, -0.6f, -0.25f, -0.3f, 0.08f, 0.4f, 0.08f, timber);
        triangle(pen, 0.65f, -0.3f, 0.35f, 0.08f, -0.4f, 0.08f, timber);
    }
    draw_effects(pen, w, e);

    float health = person->health->points / person->health->full;
    if (health < 0.6f) {
        pen.scale.x = pen.scale.y;
        box(pen, -0.3f, -1.05f, 0.6f, 0.1f, 0x402020);
        box(pen, -0.3f, -1.05f, 0.6f * health, 0.1f, mix(0xFF4030, 0x80FF60, fmaxf(0, health)));
    }
}

/* Where a shot is, relative to its mark, when it has flown this part of the way. */
static MrtVec2 along_arc(MrtVec2 from, float part)
{
    return (MrtVec2){from.x * (1 - part), from.y * (1 - part) - 0.4f - 2.4f * part * (1 - part)};
}

void draw_trace(const View *view, MrtVec2 at, const ColonyTrace *trace)
{
    Pen pen = pen_at(view, at, 1);
    float age = (float)trace->age / (float)trace->life;
    if (trace->mark == COLONY_MARK_SHOT) {
        Color color = trace->status == COLONY_STATUS_BURNING   ? flame
                      : trace->status == COLONY_STATUS_CHILLED ? frost
                                                               : 0xFFFFFF;
        MrtVec2 from = {trace->from.x - at.x, trace->from.y - at.y};
        MrtVec2 tail = along_arc(from, fmaxf(0, age - 0.25f)), head = along_arc(from, age);
        stroke(pen, tail.x, tail.y, head.x, head.y, 0.08f, color);
        if (trace->status != COLONY_STATUS_NONE)
            disc(pen, head.x, head.y, 0.14f, mix(color, 0xFFFFFF, 0.5f));
    } else if (trace->mark == COLONY_MARK_BLOW) {
        for (int i = 0; i < 5; i++) {
            float angle = 1.2566f * ((float)i + variety(at)), x = cosf(angle), y = sinf(angle);
            float inner = 0.5f * age, outer = 0.2f + 0.4f * age;
            stroke(pen, x * inner, y * inner - 0.3f, x * outer, y * outer - 0.3f, 0.07f, ember);
        }
    } else if (trace->mark == COLONY_MARK_DEATH) {
        if (age < 0.1f)
            disc(pen, 0, -0.3f - 4 * age, 0.3f + 4 * age, color_faded(0xFFFFFF, 0.7f - 7 * age));
        box(pen, -0.04f, -0.36f, 0.09f, 0.4f, color_faded(0x30282A, 1 - age));
        box(pen, -0.14f, -0.27f, 0.29f, 0.08f, color_faded(0x30282A, 1 - age));
    } else if (trace->mark == COLONY_MARK_DEPARTURE) {
        disc(pen, 0, -0.3f - age, 0.4f + 0.4f * age, color_faded(steel, 0.8f * (1 - age)));
    } else {
        disc(pen, 0, -1 - 2 * age, 0.3f, color_faded(0xB87810, 1 - age * age));
        disc(pen, 0, -1 - 2 * age, 0.22f, color_faded(ember, 1 - age * age));
    }
}
