/* Each property of a rigid body: one experiment is run without it, with it from the start, and with it edited
 * in after the first step. */
#include "fixture.h"

#include <stddef.h>
#include <string.h>

FIXTURE(create_world, destroy_world);

/* ---- Experiments. Each builds a scene and returns its subject. ---- */

static MrtEntity falling(void)
{
    return add_box(0, 0, 0);
}

static MrtEntity floating(void)
{
    MrtEntity e = falling();
    EDIT(e)->gravity.y = 0;
    return e;
}

// Both are slow enough to fall asleep.
static MrtEntity drifting(void)
{
    MrtEntity e = floating();
    EDIT(e)->linear_velocity.x = 0.5f;
    return e;
}

static MrtEntity spinning(void)
{
    MrtEntity e = floating();
    EDIT(e)->angular_velocity.z = 0.5f;
    return e;
}

// Towards a ball of one kilogram, to which it sticks.
static MrtEntity ramming(void)
{
    MrtEntity e = floating(), target = floating();
    stage_pose_set_local_position(w, target, (MrtDVec3){2, 0, 0});
    EDIT(target)->collider = STAGE_COLLIDER_SPHERE;
    EDIT(e)->linear_velocity.x = 4;
    return e;
}

static MrtEntity dropped(void)
{
    add_floor();
    return add_box(0, 5.5, 0);
}

static MrtEntity dropped_ball(void)
{
    MrtEntity e = dropped();
    EDIT(e)->collider = STAGE_COLLIDER_SPHERE;
    return e;
}

static MrtEntity dropped_pillar(void)
{
    MrtEntity e = dropped();
    EDIT(e)->size.y = 3;
    return e;
}

static MrtEntity sliding(void)
{
    add_floor();
    MrtEntity e = add_box(0, 0.5, 0);
    EDIT(e)->linear_velocity.x = 4;
    return e;
}

static MrtEntity rolling(void)
{
    MrtEntity e = sliding();
    EDIT(e)->collider = STAGE_COLLIDER_SPHERE;
    EDIT(e)->angular_velocity.z = -8;
    return e;
}

// It lands with no spin, so friction must start it rolling, at 5/7 of its speed.
static MrtEntity bowled(void)
{
    MrtEntity e = dropped_ball();
    EDIT(e)->linear_velocity.x = 3.5f;
    return e;
}

/* ---- Measures ---- */

static double height(MrtEntity e)
{
    return PLACE(e).y;
}

static double distance(MrtEntity e)
{
    return PLACE(e).x;
}

static double roll(MrtEntity e)
{
    return mrt_dquat_to_euler(stage_pose_world_rotation(w, e)).roll;
}

static double speed(MrtEntity e)
{
    return BODY(e)->linear_velocity.x;
}

static double spin(MrtEntity e)
{
    return BODY(e)->angular_velocity.z;
}

typedef struct Property {
    const char *name;
    size_t offset;
    const void *value;
    size_t size;
    MrtEntity (*experiment)(void);
    double seconds;
    double (*measure)(MrtEntity e);
    double without, with, tolerance;
} Property;

#define SET(field, Type, value) #field, offsetof(StageRigidBody, field), &(const Type){value }, sizeof(Type)

static const Property properties[] = {
    {SET(mass, float, 3), ramming, 1, speed, 2, 3, 0.1},
    {SET(mass, float, 0), falling, 1, height, -4.9, 0, 0.1},
    {SET(linear_damping, float, 0.75f), drifting, 1, speed, 0.5, 0.125, 0.01},
    {SET(angular_damping, float, 0.75f), spinning, 1, spin, 0.5, 0.125, 0.01},
    {SET(friction, float, 0.1f), sliding, 1, speed, 0, 3.02, 0.25},
    {SET(rolling_friction, float, 0.3f), rolling, 3, speed, 4, 0, 0.1},
    {SET(restitution, float, 0.8f), dropped_ball, 1.8, height, 0.5, 3.7, 0.2},
    {SET(linear_sleep_threshold, float, 0.1f), drifting, 3, speed, 0, 0.5, 0.001},
    {SET(angular_sleep_threshold, float, 0.1f), spinning, 3, spin, 0, 0.5, 0.001},
    {SET(linear_factor.y, float, 0.5f), falling, 1, height, -4.9, -2.5, 0.25},
    {SET(angular_factor.z, float, 0), bowled, 2, spin, -5, 0, 0.1},
    {SET(linear_velocity.x, float, 3), floating, 1, distance, 0, 3, 0.01},
    {SET(angular_velocity.z, float, 1), floating, 1, roll, 0, 57.3, 0.1},
    {SET(gravity.y, float, 2), floating, 1, height, 0, 1, 0.02},
    {SET(size.y, float, 3), dropped, 2, height, 0.5, 1.5, 0.05},
    {SET(collider, StageCollider, STAGE_COLLIDER_SPHERE), dropped_pillar, 2, height, 1.5, 0.5, 0.05},
};

static void apply(const Property *property, MrtEntity e)
{
    memcpy((char *)EDIT(e) + property->offset, property->value, property->size);
}

static void expect(const Property *property, MrtEntity e, double expected)
{
    run(property->seconds);
    double found = property->measure(e), error = found > expected ? found - expected : expected - found;
    ck_assert_msg(error < property->tolerance, "%s: %g, not %g", property->name, found, expected);
}

LOOP_TEST(without_the_property, COUNT_OF(properties))
{
    expect(&properties[_i], properties[_i].experiment(), properties[_i].without);
}

LOOP_TEST(with_it_from_the_start, COUNT_OF(properties))
{
    MrtEntity e = properties[_i].experiment();
    apply(&properties[_i], e);
    expect(&properties[_i], e, properties[_i].with);
}

LOOP_TEST(with_it_edited_later, COUNT_OF(properties))
{
    MrtEntity e = properties[_i].experiment();
    run(1.0 / 60);
    apply(&properties[_i], e);
    expect(&properties[_i], e, properties[_i].with);
}
