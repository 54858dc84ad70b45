#include "autopilot.h"

#include <math.h>

enum { FRAMES_PER_WAYPOINT = 170 };

/* The shorter turn, in degrees, that would point a pose at a target. */
static double bearing(MrtTrs2 from, MrtVec2 target)
{
    return remainder(mrt_atan2_degrees(target.y - from.position.y, target.x - from.position.x) - from.degrees,
                     360);
}

static Input turn(double degrees, Input left, Input right)
{
    return fabs(degrees) < 4 ? 0 : degrees < 0 ? left : right;
}

static Input steer(const TanksWorld *w, MrtTrs2 hull, int player)
{
    bool wall_left = battle_touches_wall(w, point_ahead(hull.position, hull.degrees - 30, 30), 8);
    bool wall_right = battle_touches_wall(w, point_ahead(hull.position, hull.degrees + 30, 30), 8);
    if (wall_left && wall_right)
        return INPUT_RIGHT;
    if (wall_left || wall_right)
        return INPUT_FORWARD | (wall_left ? INPUT_RIGHT : INPUT_LEFT);

    uint32_t leg = tanks_battle_get(w)->frame / FRAMES_PER_WAYPOINT;
    uint32_t seed = (leg * PLAYERS + (uint32_t)player + 1) * 2654435761u;
    float x = (float)next_random(&seed, ARENA_WIDTH);
    float y = (float)next_random(&seed, ARENA_HEIGHT);
    return INPUT_FORWARD | turn(bearing(hull, (MrtVec2){x, y}), INPUT_LEFT, INPUT_RIGHT);
}

Input autopilot(TanksWorld *w, int player)
{
    const TanksPlayer *players = tanks_battle_get(w)->players;
    MrtEntity hull = players[player].tank, enemy = players[1 - player].tank;
    const TanksTank *tank = tanks_tank_get(w, hull);
    if (!tank)
        return 0;

    Input input = steer(w, tanks_pose_world(w, hull), player);
    if (tanks_entity_alive(w, enemy)) {
        double error = bearing(tanks_pose_world(w, tank->turret), tanks_pose_world_position(w, enemy));
        input |= turn(error, INPUT_AIM_LEFT, INPUT_AIM_RIGHT) | (fabs(error) < 8 ? INPUT_FIRE : 0);
    }
    return input;
}
