/* Moving, turning and looking, under mirrored, stretched and zero scales. */
#include "transform_fixture.h"

FIXTURE(create_world, destroy_world);

enum { ROUNDS = 200 };

static MrtDVec3 along(MrtDVec3 start, MrtDVec3 step, double factor)
{
    return VEC(start.x + factor * step.x, start.y + factor * step.y, start.z + factor * step.z);
}

static double length_of(MrtDVec3 v)
{
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static MrtDVec3 unit(MrtDVec3 v)
{
    return along(VEC(0, 0, 0), v, 1 / length_of(v));
}

static MrtDVec3 world_axis(MrtEntity e, size_t axis)
{
    float m[16];
    require(kind->matrix(w, e, m) == MRT_OK);
    return unit(mrt_vec3_widen(mrt_vec3_from_array(m + 4 * axis)));
}

static MrtEntity random_child(Random *random, Scaling above)
{
    MrtEntity root = place(MRT_NULL, random_value(random, above));
    MrtEntity parent = place(root, random_value(random, above));
    return place(parent, random_value(random, STRETCHED));
}

KIND_TEST(a_move_follows_the_axes_of_the_world_or_the_parent, ALL_KINDS)
{
    Random random = {10};
    for (int i = 0; i < ROUNDS; i++) {
        MrtEntity e = random_child(&random, STRETCHED);
        MrtDVec3 step = random_value(&random, UNIFORM).position;
        Value expected = kind->world.parts(e);
        expected.position = along(expected.position, step, 1);
        require(kind->translate(e, step, MRT_AXES_WORLD) == MRT_OK &&
                same_value(kind->world.parts(e), expected));
        expected = kind->local.parts(e);
        expected.position = along(expected.position, step, 1);
        require(kind->translate(e, step, MRT_AXES_PARENT) == MRT_OK &&
                same_value(kind->local.parts(e), expected));
    }
}

KIND_TEST(a_move_along_its_own_axes_follows_the_matrix, ALL_KINDS)
{
    Random random = {11};
    for (int i = 0; i < ROUNDS; i++) {
        // Only these kinds draw a child's axes as its parent's scale bends its offsets.
        Scaling above = kind->affine || _i == ADDITIVE ? STRETCHED : _i == TRS2 ? MIRRORED : UNIFORM;
        MrtEntity e = random_child(&random, above);
        MrtDVec3 start = kind->world.parts(e).position, local_start = kind->local.parts(e).position;
        require(kind->translate(e, VEC(0, 2, 0), MRT_AXES_OWN) == MRT_OK);
        require(same_vector(unit(along(kind->world.parts(e).position, start, -1)), world_axis(e, 1)));
        require(is_near(length_of(along(kind->local.parts(e).position, local_start, -1)), 2, 1e-5));
    }
}

KIND_TEST(a_turn_is_about_the_axes_that_are_named, ALL_KINDS)
{
    Random random = {12};
    for (int i = 0; i < ROUNDS; i++) {
        MrtEntity e = random_child(&random, kind->affine ? MIRRORED : STRETCHED);
        Turn turn = random_value(&random, UNIFORM).turn;
        Value expected = kind->world.parts(e);
        expected.turn.quat = mrt_dquat_multiply(turn.quat, expected.turn.quat);
        require(kind->rotate(e, turn, MRT_AXES_WORLD) == MRT_OK &&
                same_value(kind->world.parts(e), expected));
        expected = kind->local.parts(e);
        expected.turn.quat = mrt_dquat_multiply(turn.quat, expected.turn.quat);
        require(kind->rotate(e, turn, MRT_AXES_PARENT) == MRT_OK &&
                same_value(kind->local.parts(e), expected));
        expected.turn.quat = mrt_dquat_multiply(expected.turn.quat, turn.quat);
        require(kind->rotate(e, turn, MRT_AXES_OWN) == MRT_OK && same_value(kind->local.parts(e), expected));
    }
}

KIND_TEST(looking_points_the_matrix_at_the_target, ALL_KINDS)
{
    Random random = {13};
    for (int i = 0; i < ROUNDS; i++) {
        MrtEntity e = random_child(&random, STRETCHED);
        MrtDVec3 direction = unit(random_value(&random, UNIFORM).position);
        require(kind->look_at(e, along(kind->world.parts(e).position, direction, 5), UP) == MRT_OK);
        require(same_vector(kind->forward(e), direction));
        require(same_vector(world_axis(e, kind->flat ? 0 : 2),
                            along(VEC(0, 0, 0), direction, kind->flat ? 1 : -1)));
    }
}

KIND_TEST(an_entity_of_zero_scale_still_moves_turns_and_looks, ALL_KINDS)
{
    MrtEntity parent = place(MRT_NULL, planar(1, 0, 90, 1, 1));
    MrtEntity e = place(parent, (Value){{0, 0, 0}, about_z(90), {0, 0, 0}});
    assert_ok(kind->translate(e, VEC(3, 0, 0), MRT_AXES_OWN));
    assert_ok(kind->rotate(e, about_z(90), MRT_AXES_WORLD));
    require(same_value(kind->world.parts(e), (Value){{-2, 0, 0}, about_z(270), {0, 0, kind->flat}}));
    assert_ok(kind->look_at(e, VEC(9, 0, 0), UP));
    require(same_vector(kind->forward(e), VEC(1, 0, 0)));
}

KIND_TEST(forward_is_of_unit_length_under_a_zero_scale, ALL_KINDS)
{
    MrtEntity parent = place(MRT_NULL, (Value){{1, 2, 0}, about_z(0), {0, 0, 0}});
    MrtEntity e = place(parent, at(3, 4, 0));
    require(same_vector(kind->forward(e), kind->flat ? VEC(1, 0, 0) : VEC(0, 0, -1)));
}

// Rounding may make it wander, by about the root of the count. A bias would move it in proportion to the
// count.
KIND_TEST(an_entity_that_is_handed_among_parents_does_not_drift, ALL_KINDS)
{
    Random random = {15};
    MrtEntity parents[8];
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        Value value = random_value(&random, UNIFORM);
        value.scale = VEC(1.3, 1.3, 1.3);
        parents[i] = place(MRT_NULL, value);
    }
    MrtEntity e = place(MRT_NULL, planar(30, -20, 25, 1, 1));
    Value start = kind->world.parts(e);
    for (int i = 0; i < 50000; i++)
        require(kind->reparent(w, e, parents[random_below(&random, COUNT_OF(parents))]) == MRT_OK);
    Value end = kind->world.parts(e);
    double away =
        hypot(hypot(end.position.x - start.position.x, end.position.y - start.position.y), end.position.z);
    ck_assert_double_lt(away, _i == TRS3D ? 1e-11 : 5e-3);
    end.position = start.position;
    require(same_value(end, start));
}
