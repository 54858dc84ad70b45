/* A headless game of a million entities. Crates fall and bounce, some catch fire and burn away, and new
 * ones drop in their place. Lamps swing from cranes overhead.
 * Every game_ name is generated from schema/game.ecs. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ENTITIES = 1000000, CRANES = 1000, PARTS_PER_CRANE = 3 };
enum { FRAMES = 180, FRAMES_PER_SECOND = 60, SPARKS_PER_FRAME = 200 };

static const float time_step = 1.0f / FRAMES_PER_SECOND;
static const float gravity = 9.81f;     // Metres per second squared.
static const float resting_speed = 1;   // A crate that lands slower than this does not bounce.
static const float fire_damage = 80;    // Health per second.
static const float field_radius = 1000; // Metres.

static float random_between(float low, float high)
{
    return low + (high - low) * ((float)rand() / (float)RAND_MAX);
}

static MrtVec3 random_place(float height)
{
    float x = random_between(-field_radius, field_radius);
    float z = random_between(-field_radius, field_radius);
    return (MrtVec3){x, height, z};
}

/* ---- Making entities ---- */

/// A prefab gives an entity all its types and values at once, and puts it beside others of its kind.
static MrtEntity drop_crate(GameWorld *w)
{
    GameCrate crate = game_crate_default();
    crate.physics.position = random_place(random_between(0, 10));
    return game_crate_spawn(w, &crate);
}

/// Each part's position is relative to its parent. What is not set here is as in the schema.
static void raise_crane(GameWorld *w, bool casts_shadows)
{
    GameMast mast_values = game_mast_default();
    mast_values.pose.position = random_place(0);
    mast_values.swing.period = random_between(20, 40);
    MrtEntity mast = game_mast_spawn(w, &mast_values);

    MrtEntity cable = game_cable_spawn(w, NULL);
    game_scene_set_parent(w, cable, mast);

    GameLamp lamp_values = game_lamp_default();
    lamp_values.light.radius = random_between(20, 60);
    MrtEntity lamp = game_lamp_spawn(w, &lamp_values);
    game_scene_set_parent(w, lamp, cable);
    if (casts_shadows)
        game_shadow_add(w, lamp); // Types can be added and removed at any time.
}

/* ---- Systems ---- */

/// The body of an `each`, which is the fastest loop, and suits very many entities.
static inline void fall(const GameMoving *it, void *context)
{
    (void)context;
    GamePhysics *body = it->physics;
    if (body->grounded)
        return;
    body->velocity.y -= gravity * time_step;
    body->position.y += body->velocity.y * time_step;
    if (body->position.y < 0) {
        body->position.y = 0;
        body->grounded = body->velocity.y > -resting_speed;
        body->velocity.y *= body->grounded ? 0 : -0.4f;
    }
}

/// Handles may be kept for as long as you like. Those of crates that burnt away are simply not alive.
static void throw_sparks(GameWorld *w, const MrtEntity *crates, size_t count)
{
    for (int spark = 0; spark < SPARKS_PER_FRAME; spark++) {
        MrtEntity crate = crates[(size_t)random_between(0, (float)(count - 1))];
        if (game_entity_alive(w, crate))
            game_burning_add(w, crate);
    }
}

/// A loop may destroy and create entities as it goes. Returns how many crates burnt away.
static size_t burn(GameWorld *w)
{
    size_t burnt = 0;
    for (GameOnFire it = game_on_fire_begin(w); game_on_fire_next(&it);) {
        it.health->current -= fire_damage * time_step;
        if (it.health->current <= 0) {
            game_entity_destroy(w, it.entity);
            drop_crate(w);
            burnt++;
        }
    }
    return burnt;
}

/// Rotating a part moves all its descendants. Nothing is computed until it is read.
static void swing(GameWorld *w, float seconds)
{
    for (GameSwinging it = game_swinging_begin(w); game_swinging_next(&it);) {
        float degrees = it.swing->degrees * (float)mrt_sin_degrees(360 * seconds / it.swing->period);
        game_pose_set_local_rotation(w, it.entity, mrt_quat_from_axis_angle(it.swing->axis, degrees));
    }
}

/// How many shadow maps a renderer would draw. In a query a transform is its current world value, and an
/// optional term is NULL where the entity has none.
static size_t count_shadow_maps(GameWorld *w)
{
    const GameCamera *camera = game_camera_get(w);
    size_t maps = 0;
    for (GameLamps it = game_lamps_begin(w); game_lamps_next(&it);) {
        float ahead = camera->position.z - it.pose->position.z;
        bool in_view = ahead > -it.light->radius && ahead < camera->far_plane + it.light->radius;
        if (in_view && it.shadow && it.shadow->enabled)
            maps++;
    }
    return maps;
}

/* ---- The program ---- */

static double milliseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/// The world reports every failed call here, so the code above need not check each one.
static void stop(const MrtError *error, void *context)
{
    (void)context;
    fprintf(stderr, "simulation: %s\n", error->message);
    exit(EXIT_FAILURE);
}

int main(void)
{
    static MrtEntity crates[ENTITIES - CRANES * PARTS_PER_CRANE];
    const size_t crate_count = sizeof crates / sizeof crates[0];

    double start = milliseconds();
    GameWorld *w = game_world_create(&(MrtWorldDesc){.on_error = stop});
    if (!w)
        return EXIT_FAILURE;
    for (size_t i = 0; i < crate_count; i++)
        crates[i] = drop_crate(w);
    for (int i = 0; i < CRANES; i++)
        raise_crane(w, i % 4 == 0);
    printf("Made %zu entities in %.0f ms: %zu crates and %zu cranes with lamps.\n", game_entity_count(w),
           milliseconds() - start, game_moving_count(w), game_lamps_count(w));

    start = milliseconds();
    size_t burnt = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        game_moving_each(w, fall, NULL);
        swing(w, (float)frame * time_step);
        throw_sparks(w, crates, crate_count);
        burnt += burn(w);
        game_camera_edit(w)->position.z -= 50 * time_step;
        size_t shadow_maps = count_shadow_maps(w);
        if (frame % FRAMES_PER_SECOND == 0)
            printf("  after %d s: %zu crates on fire, %zu burnt and replaced, %zu shadow maps in view\n",
                   frame / FRAMES_PER_SECOND, game_on_fire_count(w), burnt, shadow_maps);
    }
    printf("Stepped %zu entities for %d frames: %.2f ms a frame.\n", game_entity_count(w), FRAMES,
           (milliseconds() - start) / FRAMES);

    game_world_destroy(w);
    return EXIT_SUCCESS;
}
