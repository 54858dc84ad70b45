/* The rules of the colony. They keep nothing outside the world, and need no window. */
#ifndef COLONY_GAME_H
#define COLONY_GAME_H

#include "colony.h"

#include <math.h>

enum { MIN_WIDTH = 32, MAX_WIDTH = 256 };

/* ---- start.c. Both calls return NULL, or else what went wrong. ---- */

/* Loads a scene such as island.json into an empty world, and makes the land, the roads and the people.
 * `width` and `seed` override those of the scene, unless they are zero. */
const char *game_begin(ColonyWorld *w, const char *scene, int width, int seed);
/* Replaces the game by a saved one, or changes nothing. */
const char *game_load(ColonyWorld *w, const char *path);

/* ---- game.c ---- */

void game_step(ColonyWorld *w);

/* Returns what is on the map with this name, or with this Id after a #, or else MRT_NULL. */
MrtEntity game_find(const ColonyWorld *w, const char *text);
/* Returns NULL, or else why `e` cannot have that name. */
const char *game_rename(ColonyWorld *w, MrtEntity e, const char *text);

/* The next random number: from 0 to below `bound`, or from 0 to below 1. Draw at most one in a statement,
 * because C does not specify the order in which operands are evaluated. */
int roll(ColonyWorld *w, int bound);
float roll_fraction(ColonyWorld *w);
/* A random point between two distances from the centre. */
MrtVec2 roll_point(ColonyWorld *w, MrtVec2 centre, float nearest, float farthest);

void give_id(ColonyWorld *w, MrtEntity e);
const char *name_of(const ColonyWorld *w, MrtEntity e);
/* Adds a line to the chronicle. The format has up to two %s, for the names of `a` and `b`. */
void announce(ColonyWorld *w, const char *format, MrtEntity a, MrtEntity b);
void leave_trace(ColonyWorld *w, MrtVec2 at, ColonyTrace trace);

/* ---- land.c ---- */

void make_land(ColonyWorld *w);
void make_roads(ColonyWorld *w);
/* Makes `e` stand at a point, on the tile that is there. */
void put_on_plot(ColonyWorld *w, MrtEntity e, MrtVec2 at);
/* Gives this many random tiles the chance to grow a tree or a rock. */
void grow(ColonyWorld *w, int tiles);
/* Returns NULL outside the map. */
const ColonyTile *tile_at(const ColonyWorld *w, MrtVec2 at);
/* Sets the Path of `e` to the easiest way between two points of the map. */
void find_path(ColonyWorld *w, MrtEntity e, MrtVec2 from, MrtVec2 to);
/* From 0 by day to 1 at night, which crosses the map from east to west. */
float darkness(const ColonyWorld *w, float x);

/* ---- towns.c ---- */

typedef struct Census {
    int workers, soldiers, buildings, towers;
} Census;

Census census_of(const ColonyWorld *w, MrtEntity town);
float town_radius(const ColonyWorld *w);
void found_towns(ColonyWorld *w);
void run_towns(ColonyWorld *w);

/* ---- goods.c ---- */

int amount_of(const ColonyWorld *w, MrtEntity e, ColonyGood good);
/* The amount may be negative, but not more than `e` has. */
void add_goods(ColonyWorld *w, MrtEntity e, ColonyGood good, int amount);
/* Takes the whole amount and returns true, or takes nothing. */
bool take_goods(ColonyWorld *w, MrtEntity e, ColonyGood good, int amount);
/* Moves all that one entity has to another, and returns how much that was. */
int unload(ColonyWorld *w, MrtEntity from, MrtEntity to);

/* ---- people.c ---- */

/* Puts a new person or building on the map, as a child of `owner`. Returns `e`. */
MrtEntity settle(ColonyWorld *w, MrtEntity e, MrtEntity owner, MrtVec2 at);
/* Settles a clone of one of the blueprints of the owner's faction. */
MrtEntity recruit(ColonyWorld *w, MrtEntity owner, MrtVec2 at);
void run_people(ColonyWorld *w);

/* ---- combat.c ---- */

/* How far a fighter sees, which is also the side of a square of the grid. */
enum { SIGHT = 6 };

void enter_grid(ColonyWorld *w, MrtEntity e);
bool suffers(ColonyEffectsView effects, ColonyStatus status);
void run_combat(ColonyWorld *w);

/* ---- waves.c ---- */

void run_waves(ColonyWorld *w);

/* ---- Small things that all of them use ---- */

static inline int now(const ColonyWorld *w)
{
    return colony_clock_get(w)->frame;
}

static inline int map_width(const ColonyWorld *w)
{
    return colony_rules_get(w)->width;
}

static inline int map_height(const ColonyWorld *w)
{
    return map_width(w) * 3 / 4;
}

/* The size of the map, as a multiple of the standard one's. */
static inline float map_scale(const ColonyWorld *w)
{
    return (float)map_width(w) / COLONY_STANDARD_WIDTH;
}

/* A number of things on the standard map, for this map's area. It is at least one. */
static inline int by_area(const ColonyWorld *w, int count)
{
    return (int)fmaxf(1, (float)count * map_scale(w) * map_scale(w));
}

/* It is never zero, which a unique index takes for "no key". */
static inline int32_t tile_key(MrtVec2 at)
{
    return ((int32_t)floorf(at.y) + 1024) * 4096 + (int32_t)floorf(at.x) + 1024;
}

/* The number of the square of the grid that a point is in. */
static inline int32_t square_of(MrtVec2 at)
{
    return tile_key((MrtVec2){at.x / SIGHT, at.y / SIGHT});
}

/* The top left corner for what is dead, or is not on the map. */
static inline MrtVec2 place_of(const ColonyWorld *w, MrtEntity e)
{
    const ColonyPlace *place = colony_place_get(w, e);
    return place ? place->at : (MrtVec2){0, 0};
}

/* Zero for what has none, such as a person that the inspector has spawned. */
static inline uint32_t id_of(const ColonyWorld *w, MrtEntity e)
{
    const ColonyId *id = colony_id_get(w, e);
    return id ? id->number : 0;
}

static inline MrtEntity faction_of(const ColonyWorld *w, MrtEntity e)
{
    return colony_realm_root(w, e);
}

static inline float distance(MrtVec2 a, MrtVec2 b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline MrtVec2 add(MrtVec2 a, MrtVec2 b)
{
    return (MrtVec2){a.x + b.x, a.y + b.y};
}

static inline MrtVec2 scaled(MrtVec2 a, float factor)
{
    return (MrtVec2){a.x * factor, a.y * factor};
}

static inline MrtVec2 between(MrtVec2 a, MrtVec2 b, float part)
{
    return (MrtVec2){a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part};
}

/* Stirs the bits of a number, so that neighbours give unrelated results. */
static inline uint32_t scramble(uint64_t n)
{
    n = (n ^ n >> 30) * 0xBF58476D1CE4E5B9u;
    n = (n ^ n >> 27) * 0x94D049BB133111EBu;
    return (uint32_t)(n >> 32);
}

#endif
