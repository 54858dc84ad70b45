#include "battle.h"

enum { RELOAD_FRAMES = 28, RESPAWN_FRAMES = 70, BULLET_SPEED = 6, FRAMES_PER_RUT = 5 };
static const float drive_speed = 1.6f, hull_turn = 2.5f, turret_turn = 3.5f;

void battle_begin(TanksWorld *w)
{
    static const TanksWall walls[] = {
        {0, 0, ARENA_WIDTH, 12},  {0, ARENA_HEIGHT - 12, ARENA_WIDTH, 12},
        {0, 0, 12, ARENA_HEIGHT}, {ARENA_WIDTH - 12, 0, 12, ARENA_HEIGHT},
        {120, 100, 20, 110},      {460, 270, 20, 110},
        {370, 100, 110, 20},      {120, 360, 110, 20},
        {280, 220, 40, 40},
    };
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++)
        tanks_wall_set(w, tanks_entity_create(w), walls[i]);
}

bool battle_touches_wall(const TanksWorld *w, MrtVec2 centre, float margin)
{
    for (TanksWalls it = tanks_walls_begin(w); tanks_walls_next(&it);) {
        float x = centre.x - it.wall->left, y = centre.y - it.wall->top;
        if (x > -margin && x < it.wall->width + margin && y > -margin && y < it.wall->height + margin)
            return true;
    }
    return false;
}

/* Chance is part of the world too, so a replayed frame rolls the same dice. */
static float roll(TanksWorld *w, int sides)
{
    return (float)next_random(&tanks_battle_edit(w)->random, sides);
}

static bool within(MrtVec2 a, MrtVec2 b, float reach)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < reach * reach;
}

/* +1, -1 or 0, from a pair of opposed buttons. */
static float axis(Input input, Input plus, Input minus)
{
    return (float)(!!(input & plus) - !!(input & minus));
}

static TanksVelocity heading(float degrees, float speed)
{
    return (TanksVelocity){point_ahead((MrtVec2){0, 0}, degrees, speed)};
}

static void throw_sparks(TanksWorld *w, MrtVec2 position, int count)
{
    TanksSpark spark = tanks_spark_default();
    spark.pose.position = position;
    for (int i = 0; i < count; i++) {
        /* One roll in each statement, because compilers evaluate arguments in different orders. */
        spark.pose.degrees = roll(w, 360);
        spark.velocity = heading(spark.pose.degrees, 0.6f + roll(w, 20) / 10);
        tanks_spark_spawn(w, &spark);
    }
}

/* Whether a hull would meet a wall or another hull there. */
static bool is_taken(TanksWorld *w, MrtVec2 position, MrtEntity hull)
{
    for (TanksHulls it = tanks_hulls_begin(w); tanks_hulls_next(&it);)
        if (!mrt_same(it.entity, hull) && within(it.pose->position, position, 2 * TANK_RADIUS))
            return true;
    return battle_touches_wall(w, position, TANK_RADIUS);
}

static void respawn(TanksWorld *w, int number)
{
    TanksPlayer *player = &tanks_battle_edit(w)->players[number];
    if (tanks_entity_alive(w, player->tank) || player->respawn_in-- > 0)
        return;
    MrtVec2 start = {number == 0 ? 60 : ARENA_WIDTH - 60, 60 + roll(w, ARENA_HEIGHT - 120)};
    if (is_taken(w, start, MRT_NULL))
        return;

    TanksHull hull = tanks_hull_default();
    hull.pose = (MrtTrs2){start, number == 0 ? 0 : 180, {1, 1}};
    hull.tank.player = number;
    hull.tank.turret = tanks_turret_spawn(w, NULL);
    hull.tank.muzzle = tanks_muzzle_spawn(w, NULL);
    player->tank = tanks_hull_spawn(w, &hull);
    tanks_parts_set_parent(w, hull.tank.turret, player->tank);
    tanks_parts_set_parent(w, hull.tank.muzzle, hull.tank.turret);
}

static void drive(TanksWorld *w, MrtEntity hull, Input input)
{
    tanks_pose_rotate(w, hull, hull_turn * axis(input, INPUT_RIGHT, INPUT_LEFT), MRT_AXES_OWN);
    float distance = drive_speed * axis(input, INPUT_FORWARD, INPUT_BACK);
    if (distance == 0)
        return;

    /* One axis at a time, so that a tank slides along what it hits. */
    MrtTrs2 pose = tanks_pose_local(w, hull);
    MrtVec2 goal = point_ahead(pose.position, pose.degrees, distance);
    if (!is_taken(w, (MrtVec2){goal.x, pose.position.y}, hull))
        pose.position.x = goal.x;
    if (!is_taken(w, (MrtVec2){pose.position.x, goal.y}, hull))
        pose.position.y = goal.y;
    tanks_pose_set_local(w, hull, pose);

    if (tanks_battle_get(w)->frame % FRAMES_PER_RUT == 0) {
        TanksRut rut = tanks_rut_default();
        rut.pose = pose;
        tanks_rut_spawn(w, &rut);
    }
}

static void work_gun(TanksWorld *w, TanksTank *tank, Input input)
{
    tanks_pose_rotate(w, tank->turret, turret_turn * axis(input, INPUT_AIM_RIGHT, INPUT_AIM_LEFT),
                      MRT_AXES_OWN);
    if (tank->reload_in > 0) {
        tank->reload_in--;
    } else if (input & INPUT_FIRE) {
        /* The hull and the turret have only just moved, and the muzzle's world pose is already right. */
        MrtTrs2 pose = tanks_pose_world(w, tank->muzzle);
        pose.degrees += roll(w, 5) - 2;
        tanks_shot_spawn(w, &(TanksShot){pose, heading(pose.degrees, BULLET_SPEED), {tank->player}});
        tanks_battle_edit(w)->players[tank->player].shots++;
        tank->reload_in = RELOAD_FRAMES;
    }
}

/* Returns whether the bullet struck its enemy. */
static bool hit_enemy(TanksWorld *w, MrtVec2 bullet, int shooter)
{
    for (TanksHulls it = tanks_hulls_begin(w); tanks_hulls_next(&it);)
        if (it.tank->player != shooter && within(bullet, it.pose->position, TANK_RADIUS))
            return tanks_hit_send(w, (TanksHit){shooter, it.tank->player}) == MRT_OK;
    return false;
}

static void take_hit(TanksWorld *w, TanksHit hit)
{
    TanksPlayer *players = tanks_battle_edit(w)->players, *victim = &players[hit.victim];
    TanksTank *tank = tanks_tank_edit(w, victim->tank); /* NULL if an earlier hit has destroyed it. */
    if (!tank || --tank->armour > 0)
        return;
    throw_sparks(w, tanks_pose_world_position(w, victim->tank), 40);
    tanks_entity_destroy(w, victim->tank); /* The turret and the muzzle go with it. */
    victim->respawn_in = RESPAWN_FRAMES;
    players[hit.shooter].kills++;
}

void battle_step(TanksWorld *w, const Input inputs[PLAYERS])
{
    for (int player = 0; player < PLAYERS; player++)
        respawn(w, player);

    for (TanksCrews it = tanks_crews_begin(w); tanks_crews_next(&it);) {
        drive(w, it.entity, inputs[it.tank->player]);
        work_gun(w, it.tank, inputs[it.tank->player]);
    }

    for (TanksFlying it = tanks_flying_begin(w); tanks_flying_next(&it);)
        tanks_pose_translate(w, it.entity, it.velocity->per_frame, MRT_AXES_PARENT);

    for (TanksBullets it = tanks_bullets_begin(w); tanks_bullets_next(&it);) {
        MrtVec2 position = it.pose->position;
        if (battle_touches_wall(w, position, 2) || hit_enemy(w, position, it.bullet->player)) {
            throw_sparks(w, position, 8);
            tanks_entity_destroy(w, it.entity);
        }
    }

    for (TanksHitIter it = tanks_hit_begin(w); tanks_hit_next(&it);)
        take_hit(w, *it.value);
    tanks_hit_clear(w);

    for (TanksAgeing it = tanks_ageing_begin(w); tanks_ageing_next(&it);)
        if (--it.lifetime->left == 0)
            tanks_entity_destroy(w, it.entity);

    tanks_battle_edit(w)->frame++;
}
