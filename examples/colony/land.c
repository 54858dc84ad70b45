/* The island: its tiles, what grows on them, the ways across them, and the night. */
#include "game.h"

#include <float.h>

/* Smooth noise from 0 to 1, with features of about `size` tiles of the standard map. */
static float noise(const ColonyWorld *w, MrtVec2 at, float size)
{
    float x = at.x / map_scale(w) / size, y = at.y / map_scale(w) / size, sum = 0;
    uint64_t seed = (uint64_t)scramble(colony_rules_get(w)->seed * 100 + (uint32_t)size) << 32;
    for (int i = 0; i < 4; i++) {
        MrtVec2 corner = {floorf(x) + (float)(i & 1), floorf(y) + (float)(i >> 1)};
        float u = 1 - fabsf(x - corner.x), v = 1 - fabsf(y - corner.y);
        float value = (float)(scramble(seed + (uint32_t)tile_key(corner)) % 1024) / 1024;
        sum += value * u * u * (3 - 2 * u) * v * v * (3 - 2 * v);
    }
    return sum;
}

/* The land falls away towards the edges of the map, and is level around each town. */
static ColonyTile survey(const ColonyWorld *w, MrtVec2 at)
{
    float x = 2 * at.x / (float)map_width(w) - 1, y = 2 * at.y / (float)map_height(w) - 1;
    float height = 1.3f * noise(w, at, 15) + 0.5f * noise(w, at, 7) + 0.2f * noise(w, at, 3) - 0.55f;
    height -= 1.3f * (x * x * x * x + y * y * y * y);
    float nearest = FLT_MAX;
    for (ColonyTowns it = colony_towns_begin(w); colony_towns_next(&it);)
        nearest = fminf(nearest, distance(at, it.place->at) / town_radius(w));
    height += (0.22f - height) * fminf(0.9f, fmaxf(0, 1.7f - 0.75f * nearest));

    bool wooded = height > 0.12f && nearest > 1.5f && noise(w, at, 9) + 0.4f * noise(w, at, 2) > 0.5f;
    ColonyGround ground = height < 0      ? COLONY_GROUND_WATER
                          : height > 0.7f ? COLONY_GROUND_HILLS
                          : wooded        ? COLONY_GROUND_FOREST
                                          : COLONY_GROUND_MEADOW;
    return (ColonyTile){tile_key(at), ground, height};
}

void make_land(ColonyWorld *w)
{
    for (int y = 0; y < map_height(w); y++)
        for (int x = 0; x < map_width(w); x++) {
            MrtVec2 at = {(float)x + 0.5f, (float)y + 0.5f};
            colony_land_spawn(w, &(ColonyLand){.tile = survey(w, at), .place = {at}});
        }
}

const ColonyTile *tile_at(const ColonyWorld *w, MrtVec2 at)
{
    return colony_tile_get(w, colony_tile_find_by_key(w, tile_key(at)));
}

void put_on_plot(ColonyWorld *w, MrtEntity e, MrtVec2 at)
{
    colony_place_set(w, e, (ColonyPlace){at});
    colony_plot_set(w, e, (ColonyPlot){tile_key(at)});
}

void grow(ColonyWorld *w, int tiles)
{
    for (int i = 0; i < tiles; i++) {
        float x = roll_fraction(w) * (float)map_width(w);
        MrtVec2 at = {x, roll_fraction(w) * (float)map_height(w)};
        const ColonyTile *tile = tile_at(w, at);
        size_t crowd = colony_plot_count_by_tile(w, tile_key(at));
        if (tile && tile->ground == COLONY_GROUND_FOREST && crowd < 3)
            put_on_plot(w, colony_tree_spawn(w, NULL), at);
        else if (tile && tile->ground == COLONY_GROUND_HILLS && crowd == 0 && scramble(tile->key) % 3 == 0)
            put_on_plot(w, colony_rock_spawn(w, NULL), at);
    }
}

/* Offers the tile at a point a way to the goal, which it takes if it knows of none as good. */
static void offer_route(ColonyWorld *w, MrtVec2 at, float cost, MrtEntity next)
{
    MrtEntity tile = colony_tile_find_by_key(w, tile_key(at));
    const ColonyRoute *known = colony_route_get(w, tile);
    if (mrt_is_null(tile) || (known && known->cost <= cost))
        return;
    colony_route_set(w, tile, (ColonyRoute){cost, next});
    colony_reached_send(w, (ColonyReached){tile, cost});
}

/* Spreads out from the goal until no tile can improve on the start's route. */
static void search(ColonyWorld *w, MrtEntity start, MrtVec2 goal)
{
    static const float effort[] = {[COLONY_GROUND_WATER] = 6,
                                   [COLONY_GROUND_MEADOW] = 2,
                                   [COLONY_GROUND_FOREST] = 2.5f,
                                   [COLONY_GROUND_HILLS] = 5,
                                   [COLONY_GROUND_ROAD] = 1.2f};
    offer_route(w, goal, 0, MRT_NULL);
    // The loop also visits what is sent while it runs.
    for (ColonyReachedIter it = colony_reached_begin(w); colony_reached_next(&it);) {
        ColonyReached reached = *it.value;
        colony_reached_drop(w, 1);
        const ColonyRoute *best = colony_route_get(w, start);
        MrtVec2 at = place_of(w, reached.tile);
        if (reached.cost > colony_route_get(w, reached.tile)->cost ||
            (best && reached.cost + distance(at, place_of(w, start)) >= best->cost))
            continue;
        float cost = effort[colony_tile_get(w, reached.tile)->ground];
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                MrtVec2 beside = {at.x + (float)dx, at.y + (float)dy};
                offer_route(w, beside, reached.cost + cost * distance(at, beside), reached.tile);
            }
    }
}

void find_path(ColonyWorld *w, MrtEntity e, MrtVec2 from, MrtVec2 to)
{
    // A Path has its end first, so search towards `from` and then follow the routes from `to`.
    MrtEntity last = colony_tile_find_by_key(w, tile_key(to));
    search(w, last, from);
    colony_path_set(w, e, &to, 1);
    for (MrtEntity tile = last; colony_route_has(w, tile); tile = colony_route_get(w, tile)->next) {
        to = between(to, place_of(w, tile), 0.5f); // This rounds the corners.
        colony_path_push(w, e, to);
    }
    colony_path_push(w, e, from);
    for (ColonyRoutes it = colony_routes_begin(w); colony_routes_next(&it);)
        colony_route_remove(w, it.entity);
}

static void pave(ColonyWorld *w, ColonyPathView path)
{
    for (size_t i = 0; i < path.count; i++) {
        const ColonyTile *tile = tile_at(w, path.values[i]);
        if (tile)
            colony_tile_set(w, colony_tile_find_by_key(w, tile->key),
                            (ColonyTile){tile->key, COLONY_GROUND_ROAD, tile->height});
    }
}

void make_roads(ColonyWorld *w)
{
    for (ColonyTowns a = colony_towns_begin(w); colony_towns_next(&a);)
        for (ColonyTowns b = a; colony_towns_next(&b);)
            if (distance(a.place->at, b.place->at) < 33 * map_scale(w)) {
                MrtEntity way = colony_way_spawn(w, NULL);
                find_path(w, way, a.place->at, b.place->at);
                pave(w, colony_path_get(w, way));
                colony_road_set(w, a.entity, b.entity, (ColonyRoad){way});
            }
}

float darkness(const ColonyWorld *w, float x)
{
    int day = colony_rules_get(w)->day_frames;
    double hour = (double)(now(w) % day) / day + 0.55 * x / map_width(w) + 0.15;
    return fminf(1, fmaxf(0, 2.5f * ((float)mrt_cos_degrees(360 * hour) - 0.45f)));
}
