/* The map, from the ground up. */
#include "view.h"

/* The ground is drawn as contours: each colour covers all that is above its height. */
static const struct Contour {
    float height;
    Color color;
} contours[] = {
    {-99, 0x1D4E78},     {-0.55f, 0x225C89}, {-0.3f, 0x2A719C}, {-0.14f, 0x3A8DB0}, {-0.05f, 0x5BB0C2},
    {-0.012f, 0xD5EEF0}, {0, 0xE6D5A0},      {0.07f, 0x9CC068}, {0.16f, 0x86B45C},  {0.32f, 0x76A654},
    {0.5f, 0x6A9850},    {0.66f, 0x8C9A66},  {0.76f, 0x999682}, {0.88f, 0xB2AFA3},  {0.98f, 0xEEF1F4},
};
enum { CONTOURS = sizeof contours / sizeof *contours };

static const Color road = 0xD9BE8A, road_edge = 0xA88B5C, plank = 0x8A623A, night = 0x081458;

/* The tiles that can be seen, with a margin for what reaches in from outside. */
typedef struct Visible {
    int left, top, right, bottom;
} Visible;

MrtVec2 to_screen(const View *view, MrtVec2 at)
{
    return (MrtVec2){(at.x - view->centre.x) * view->zoom + PANEL_LEFT / 2.0f,
                     (at.y - view->centre.y) * view->zoom + VIEW_HEIGHT / 2.0f};
}

MrtVec2 to_map(const View *view, MrtVec2 pixel)
{
    return (MrtVec2){(pixel.x - PANEL_LEFT / 2.0f) / view->zoom + view->centre.x,
                     (pixel.y - VIEW_HEIGHT / 2.0f) / view->zoom + view->centre.y};
}

Color mix(Color a, Color b, float part)
{
    Color mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (Color)((float)(a >> shift & 255) * (1 - part) + (float)(b >> shift & 255) * part) << shift;
    return mixed;
}

Color faction_color(const ColonyWorld *w, MrtEntity e)
{
    const ColonyFaction *faction = colony_faction_get(w, faction_of(w, e));
    return faction ? (Color)(faction->color[0] << 16 | faction->color[1] << 8 | faction->color[2]) : 0x808080;
}

static int contour_at(float height)
{
    int i = 0;
    while (i + 1 < CONTOURS && contours[i + 1].height <= height)
        i++;
    return i;
}

Color ground_color(float height)
{
    return contours[contour_at(height)].color;
}

static bool is_visible(Visible visible, MrtVec2 at)
{
    return at.x >= (float)visible.left && at.x < (float)visible.right && at.y >= (float)visible.top &&
           at.y < (float)visible.bottom;
}

/* Draws the square between the middles of four tiles, cut along each contour that crosses it. */
static void draw_ground(const View *view, const ColonyWorld *w, int x, int y)
{
    MrtVec2 corners[4];
    float heights[4], lowest = INFINITY, highest = -INFINITY;
    for (int i = 0; i < 4; i++) {
        MrtVec2 at = {(float)(x + (i == 1 || i == 2)) + 0.5f, (float)(y + (i >= 2)) + 0.5f};
        const ColonyTile *tile = tile_at(w, at);
        corners[i] = to_screen(view, at);
        heights[i] = tile ? tile->height : -1;
        lowest = fminf(lowest, heights[i]);
        highest = fmaxf(highest, heights[i]);
    }
    for (int level = contour_at(lowest); level <= contour_at(highest); level++) {
        SDL_FPoint above[8];
        int count = 0;
        for (int i = 0; i < 4; i++) {
            float here = heights[i] - contours[level].height,
                  next = heights[(i + 1) % 4] - contours[level].height;
            if (here >= 0)
                above[count++] = (SDL_FPoint){corners[i].x, corners[i].y};
            if ((here >= 0) != (next >= 0)) {
                MrtVec2 cut = between(corners[i], corners[(i + 1) % 4], here / (here - next));
                above[count++] = (SDL_FPoint){cut.x, cut.y};
            }
        }
        if (level != 0) // The window was cleared to that one.
            canvas_polygon(view->canvas, above, count, contours[level].color);
    }
}

static void draw_roads(const View *view, const ColonyWorld *w, float width, Color by_land, Color by_water)
{
    for (ColonyWays it = colony_ways_begin(w); colony_ways_next(&it);)
        for (size_t i = 1; i < it.path.count; i++) {
            const ColonyTile *tile = tile_at(w, it.path.values[i]);
            Color color = tile && tile->height < -0.05f ? by_water : by_land;
            MrtVec2 a = to_screen(view, it.path.values[i - 1]), b = to_screen(view, it.path.values[i]);
            canvas_line(view->canvas, a.x, a.y, b.x, b.y, width * view->zoom, color);
            canvas_circle(view->canvas, b.x, b.y, width * view->zoom / 2, color);
        }
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);) {
        MrtVec2 square = to_screen(view, it.place->at);
        canvas_circle(view->canvas, square.x, square.y, (1.5f + width / 2) * view->zoom, by_land);
    }
}

/* The index of plots gives them row by row, so what is nearer covers what is farther. */
static void draw_plots(const View *view, const ColonyWorld *w, Visible visible,
                       void (*draw)(const View *, const ColonyWorld *, MrtEntity))
{
    for (int y = visible.top; y < visible.bottom; y++)
        for (int x = visible.left; x < visible.right; x++) {
            int32_t key = tile_key((MrtVec2){(float)x, (float)y});
            for (ColonyPlotIter it = colony_plot_begin_by_tile(w, key); colony_plot_next(&it);)
                draw(view, w, it.entity);
        }
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);)
        draw(view, w, it.entity);
}

static void draw_night(const View *view, const ColonyWorld *w)
{
    for (int x = 0; x < PANEL_LEFT; x += 8) {
        float dark = darkness(w, to_map(view, (MrtVec2){(float)x, 0}).x);
        if (dark > 0)
            canvas_rect(view->canvas, (float)x, 0, 8, VIEW_HEIGHT, color_faded(night, 0.55f * dark));
    }
}

static void draw_label(const View *view, MrtVec2 at, float scale, Color color, const char *text)
{
    float width = canvas_text_width(text, scale), left = roundf(at.x - width / 2),
          top = roundf(at.y - 11 * scale);
    canvas_rect(view->canvas, left - 3 * scale, top - 2 * scale, width + 5 * scale, 12 * scale, 0x38141A24);
    canvas_rect(view->canvas, left - 3 * scale, top + 10 * scale, width + 5 * scale, 1.5f * scale, color);
    canvas_text(view->canvas, left, top, scale, 0xFFFFFF, "%s", text);
}

static void draw_labels(const View *view, const ColonyWorld *w)
{
    for (ColonyLabels it = colony_labels_begin(w); colony_labels_next(&it);) {
        MrtVec2 at = to_screen(view, it.place->at);
        at.y -= (it.town ? town_radius(w) + 0.8f : 1) * view->zoom;
        draw_label(view, at, it.town && view->zoom >= 12 ? 2 : 1, faction_color(w, it.entity), it.name->text);
        for (int i = 0; it.town && it.asleep && i < 3; i++) {
            float rise = (float)((now(w) + 40 * i) % 120) / 120;
            MrtVec2 z =
                to_screen(view, (MrtVec2){it.place->at.x + 0.6f + rise, it.place->at.y - 2 - 2 * rise});
            canvas_text(view->canvas, z.x, z.y, 1 + rise, color_faded(0xFFFFFF, 1 - rise * rise), "z");
        }
    }
}

static void draw_selection(const View *view, const ColonyWorld *w)
{
    MrtEntity e = colony_id_find_by_number(w, view->selected);
    if (!colony_place_has(w, e))
        return;
    ColonyPathView path = colony_path_get(w, e);
    for (size_t i = 0; i < path.count; i++) {
        MrtVec2 dot = to_screen(view, path.values[i]);
        canvas_circle(view->canvas, dot.x, dot.y, 2, 0xFFFFFF);
    }
    MrtVec2 at = to_screen(view, place_of(w, e));
    float radius = (colony_town_has(w, e) ? 2.1f : 0.8f) * view->zoom;
    for (int i = 0; i < 12; i++) {
        float angle = (float)i * 0.5236f + (float)now(w) / 60;
        canvas_turned_rect(view->canvas, at.x + radius * cosf(angle), at.y + radius * sinf(angle), 2,
                           radius / 3.5f, angle, 0xFFFFFF);
    }
}

void view_draw(const View *view, const ColonyWorld *w)
{
    MrtVec2 first = to_map(view, (MrtVec2){0, 0}), last = to_map(view, (MrtVec2){PANEL_LEFT, VIEW_HEIGHT});
    Visible visible = {(int)first.x - 2, (int)first.y - 2, (int)last.x + 2, (int)last.y + 3};

    canvas_clear(view->canvas, contours[0].color);
    for (int y = visible.top; y < visible.bottom; y++)
        for (int x = visible.left; x < visible.right; x++)
            draw_ground(view, w, x, y);
    draw_roads(view, w, 0.7f, road_edge, mix(plank, 0, 0.4f));
    draw_roads(view, w, 0.5f, road, plank);
    draw_plots(view, w, visible, draw_standing);
    for (ColonyPeople it = colony_people_begin(w); colony_people_next(&it);)
        if (is_visible(visible, it.place->at))
            draw_person(view, w, &it);

    draw_night(view, w);
    draw_plots(view, w, visible, draw_lights);
    for (ColonyTraces it = colony_traces_begin(w); colony_traces_next(&it);)
        if (is_visible(visible, it.place->at))
            draw_trace(view, it.place->at, it.trace);
    draw_selection(view, w);
    draw_labels(view, w);
    draw_panel(view, w);
}
