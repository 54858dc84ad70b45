/* Small scenes whose world values were worked out on paper. */
#include "transform_fixture.h"

FIXTURE(create_world, destroy_world);

KIND_TEST(an_offset_is_scaled_then_turned_then_added, ALL_KINDS)
{
    MrtEntity child = place(place(MRT_NULL, planar(10, 0, 90, 2, 3)), planar(1, 0, 30, 2, 0.5));
    Value world = kind->world.parts(child);
    require(same_vector(world.position, _i == ADDITIVE ? VEC(11, 0, 0) : VEC(10, 2, 0)));
    if (!kind->affine)
        require(same_value(world, planar(world.position.x, world.position.y, 120, 4, 1.5)));
}

KIND_TEST(degrees_are_kept_within_one_turn, KINDS_2D)
{
    const double written[] = {370, -90, 360, 720, -720, 36000010}, read[] = {10, 270, 0, 0, 0, 8};
    MrtEntity parent = place(MRT_NULL, planar(0, 0, 350, 1, 1)), e = place(parent, planar(0, 0, 20, 1, 1));
    require(is_near(kind->world.parts(e).turn.degrees, 10, kind->affine ? 1e-5 : 0));
    for (size_t i = 0; i < COUNT_OF(written); i++) { // A float holds the last as 36,000,008.
        assert_ok(kind->local.set_turn(e, about_z(written[i])));
        require(identical(&(double){kind->local.parts(e).turn.degrees}, &read[i], sizeof(double)));
    }
    assert_ok(kind->local.set_turn(parent, about_z(-0.000001)));
    double degrees = kind->world.parts(parent).turn.degrees;
    require(degrees >= 0 && degrees < 360);
}

KIND_TEST(reparenting_keeps_the_world_value, ALL_KINDS)
{
    MrtEntity parent = place(MRT_NULL, planar(10, 0, 90, 2, 2)), e = place(MRT_NULL, planar(10, 4, 30, 1, 1));
    assert_ok(kind->reparent(w, e, parent));
    Value local = _i == ADDITIVE ? planar(0, 4, 300, 0.5, 0.5) : planar(2, 0, 300, 0.5, 0.5);
    require(same_value(kind->local.parts(e), local));
    assert_ok(kind->local.set_position(parent, VEC(11, 0, 0)));
    require(same_value(kind->world.parts(e), planar(11, 4, 30, 1, 1)));
}

KIND_TEST(detaching_sees_a_move_that_nobody_read, ALL_KINDS)
{
    MrtEntity parent = place(MRT_NULL, at(5, 0, 0)), child = place(parent, at(1, 2, 0));
    kind->flush(w);
    assert_ok(kind->local.set_position(parent, VEC(8, 0, 0)));
    assert_ok(kind->reparent(w, child, MRT_NULL));
    require(same_value(kind->local.parts(child), at(9, 2, 0)) && !stage_scene_has_parent(w, child));
}

KIND_TEST(a_world_position_is_stored_relative_to_the_parent, ALL_KINDS)
{
    MrtEntity parent = place(MRT_NULL, at(10, 0, 0)), child = place(parent, at(1, 0, 0));
    assert_ok(kind->world.set_position(child, VEC(20, 3, 0)));
    assert_ok(kind->local.set_position(parent, VEC(11, 0, 0)));
    require(same_value(kind->world.parts(child), at(21, 3, 0)));
}

KIND_TEST(looking_in_the_plane, KINDS_2D)
{
    MrtEntity e = place(MRT_NULL, at(1, 1, 0));
    for (int i = 0; i < 2; i++) {
        assert_ok(kind->look_at(e, i == 0 ? VEC(1, 5, 0) : VEC(1, 1, 0), UP));
        require(kind->world.parts(e).turn.degrees == 90);
        require(kind->forward(e).x == 0 && kind->forward(e).y == 1);
    }
}

KIND_TEST(a_turret_is_mirrored_with_its_tank, KINDS_2D)
{
    MrtEntity turret = place(place(MRT_NULL, planar(0, 0, 0, -1, 1)), planar(0, 0, 30, 1, 1));
    // Angles add whatever the scale by the additive rule, which leaves only the barrel reversed.
    require(same_vector(kind->forward(turret), VEC(-sqrt(0.75), _i == ADDITIVE ? -0.5 : 0.5, 0)));
}

KIND_TEST(turning_a_parent_carries_its_descendants, KINDS_3D)
{
    MrtEntity parent = place(MRT_NULL, at(10, 0, 0)), child = place(parent, at(1, 0, 0));
    MrtEntity grandchild = place(child, at(0, 0, 2));
    kind->flush(w);
    assert_ok(kind->local.set_turn(parent, about(UP, 90)));
    require(same_value(kind->world.parts(grandchild), (Value){{12, 0, -1}, {0, {0, H, 0, H}}, {1, 1, 1}}));
    require(same_value(kind->world.parts(child), (Value){{10, 0, -1}, {0, {0, H, 0, H}}, {1, 1, 1}}));
}

KIND_TEST(moving_and_turning_in_three_frames, KINDS_3D)
{
    const MrtAxes axes[] = {MRT_AXES_OWN, MRT_AXES_PARENT, MRT_AXES_WORLD};
    const Value expected[] = {{{10, 1, 0}, {0, {H, H, 0, 0}}, {1, 1, 1}},
                              {{10, 0, -1}, {0, {H, 0, 0, H}}, {1, 1, 1}},
                              {{11, 0, 0}, {0, {H, 0, H, 0}}, {1, 1, 1}}};
    MrtEntity parent = place(MRT_NULL, (Value){{10, 0, 0}, about(UP, 90), {1, 1, 1}});
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        MrtEntity child = place(parent, planar(0, 0, 90, 1, 1));
        assert_ok(kind->translate(child, VEC(1, 0, 0), axes[i]));
        assert_ok(kind->rotate(child, about(VEC(1, 0, 0), 90), axes[i]));
        require(same_value(kind->world.parts(child), expected[i]));
    }
}

KIND_TEST(looking_in_space, KINDS_3D)
{
    const MrtDVec3 targets[] = {{6, 2, 3}, {1, 2, -7}, {1, 2, 9}, {1, 2, 3}};
    const MrtDQuat expected[] = {{0, -H, 0, H}, {0, 0, 0, 1}, {0, 1, 0, 0}, {0, 1, 0, 0}};
    MrtEntity e = place(MRT_NULL, at(1, 2, 3));
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_ok(kind->look_at(e, targets[i], UP));
        require(same_rotation(kind->world.parts(e).turn.quat, expected[i]));
    }
    assert_ok(kind->look_at(e, VEC(1, 9, 3), UP));
    require(same_rotation(kind->world.parts(e).turn.quat, QUAT(H, 0, 0, H)));
    assert_ok(kind->look_at(e, VEC(1, -9, 3), UP));
    require(same_rotation(kind->world.parts(e).turn.quat, QUAT(-H, 0, 0, H)));
    assert_ok(kind->look_at(e, VEC(6, 2, 3), VEC(0, 0, 0)));
    require(same_vector(kind->forward(e), VEC(1, 0, 0)));
}

KIND_TEST(a_far_scene_keeps_its_small_offsets, ONLY(TRS3D))
{
    MrtEntity child = place(place(MRT_NULL, at(1e8, 0, 0)), at(0.001, 0, 0));
    require(is_near(stage_trs3d_world(w, child).position.x - 1e8, 0.001, 1e-7));
    float m[16];
    assert_ok(stage_trs3d_relative_matrix(w, child, VEC(1e8, 2, 0), m));
    require(is_near(m[12], 0.001, 1e-7) && m[13] == -2 && m[0] == 1 && m[15] == 1);
    assert_refused(stage_trs3d_relative_matrix(w, MRT_NULL, VEC(1e8, 2, 0), m), MRT_DEAD);
    require(m[12] == 0 && m[13] == 0 && m[0] == 1);
}

KIND_TEST(only_an_affine_kind_stretches_along_the_ancestors_axes, ALL_KINDS)
{
    MrtEntity child = place(place(MRT_NULL, planar(0, 0, 0, 2, 1)), planar(0, 0, 90, 1, 1));
    MrtDVec3 expected = _i == ADDITIVE ? VEC(1, 0, 0) : VEC(0, kind->affine ? 1 : 2, 0);
    require(same_vector(kind->world.parts(place(child, at(1, 0, 0))).position, expected));
}

LOOP_TEST(only_a_negative_scale_mirrors_a_childs_angle, KIND_COUNT)
{
    const struct {
        MrtVec2 scale;
        float degrees;
    } cases[] = {{{0, 1}, 30},   {{1, 0}, 30},   {{-0.0f, 1}, 30},
                 {{0, -1}, 330}, {{-1, 0}, 330}, {{-1, -1}, 30}};
    MrtEntity pair[2];
    assert_ok(stage_entity_spawn(w, STAGE_MASK(STAGE_ID_TRS2), 2, pair));
    assert_ok(stage_scene_set_parent(w, pair[1], pair[0]));
    assert_ok(stage_trs2_set_local_degrees(w, pair[1], 30));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(stage_trs2_set_local_scale(w, pair[0], cases[i].scale));
        ck_assert_float_eq(stage_trs2_world_degrees(w, pair[1]), cases[i].degrees);
    }
}
