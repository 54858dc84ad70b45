/* The rules of the game. They know nothing of windows or networks, and they read nothing but the world and
 * the inputs, so the same inputs always give the same world. */
#ifndef ROLLBACK_BATTLE_H
#define ROLLBACK_BATTLE_H

#include "tanks.h"

enum { PLAYERS = 2, ARENA_WIDTH = 600, ARENA_HEIGHT = 480, TANK_RADIUS = 19 };

/* The buttons that one player holds during one frame. */
typedef uint8_t Input;
enum {
    INPUT_FORWARD = 1 << 0,
    INPUT_BACK = 1 << 1,
    INPUT_LEFT = 1 << 2,
    INPUT_RIGHT = 1 << 3,
    INPUT_AIM_LEFT = 1 << 4,
    INPUT_AIM_RIGHT = 1 << 5,
    INPUT_FIRE = 1 << 6,
};

/* Builds the arena in an empty world. */
void battle_begin(TanksWorld *w);
void battle_step(TanksWorld *w, const Input inputs[PLAYERS]);

/* Whether a square, which reaches `margin` from its centre, touches a wall. */
bool battle_touches_wall(const TanksWorld *w, MrtVec2 centre, float margin);

/* libm's sine differs between platforms in its last bits, which is enough to part two peers. */
static inline MrtVec2 point_ahead(MrtVec2 from, float degrees, float distance)
{
    return (MrtVec2){from.x + distance * (float)mrt_cos_degrees(degrees),
                     from.y + distance * (float)mrt_sin_degrees(degrees)};
}

/* A number below `bound`, by xorshift. The state must not be zero. */
static inline int next_random(uint32_t *state, int bound)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (int)(*state % (uint32_t)bound);
}

#endif
