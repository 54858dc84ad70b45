/* How bodies come and go, and how they and their poses drive each other. */
#include "fixture.h"

#include <math.h>

FIXTURE(create_world, destroy_world);

#define assert_height(e, expected) ck_assert_double_eq_tol(PLACE(e).y, expected, 0.06)

static const double FALL_IN_A_SECOND = 9.81 / 2;

static bool sleeps(MrtEntity e)
{
    MrtTick before = stage_world_tick(w);
    run(0.1);
    return !stage_pose_changed(w, e, before) && !stage_rigid_body_changed(w, e, before);
}

static MrtEntity add_sleeper(void)
{
    MrtEntity e = add_box(0, 0.5, 0);
    ck_assert(!sleeps(e));
    run(3);
    ck_assert(sleeps(e));
    return e;
}

TEST(pose_and_body_come_in_either_order)
{
    MrtEntity pose_first = stage_entity_create(w), body_first = stage_entity_create(w);
    stage_pose_add(w, pose_first);
    stage_rigid_body_add(w, body_first);
    run(0.5);
    stage_rigid_body_add(w, pose_first);
    stage_pose_add(w, body_first);
    stage_pose_set_local_position(w, body_first, (MrtDVec3){5, 0, 0});
    run(1);
    assert_height(pose_first, -FALL_IN_A_SECOND);
    assert_height(body_first, -FALL_IN_A_SECOND);
    ck_assert_float_eq_tol(BODY(body_first)->linear_velocity.y, -9.81f, 0.001f);
}

TEST(a_clone_or_a_copied_value_has_a_body_of_its_own)
{
    MrtEntity original = add_box(0, 0, 0), copy = add_box(10, 0, 0);
    run(0.5);
    MrtEntity clone = stage_entity_clone(w, w, original);
    stage_pose_translate(w, clone, (MrtDVec3){5, 0, 0}, MRT_AXES_WORLD);
    stage_rigid_body_set(w, copy, *BODY(original));
    stage_entity_destroy(w, original);
    run(0.5);
    assert_height(clone, -FALL_IN_A_SECOND);
    assert_height(copy, -FALL_IN_A_SECOND);
}

#ifdef WITH_JSON
TEST(a_scene_saved_in_mid_fall_goes_on_falling)
{
    add_box(0, 0, 0);
    run(0.5);
    char text[4096];
    size_t length;
    MrtJsonSaveDesc save = {.text = text, .size = sizeof text, .length = &length};
    assert_ok(stage_world_save_json_with(w, &save));
    stage_world_clear(w);
    assert_ok(stage_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text, .length = length}));
    run(0.5);
    assert_height(stage_bodies_first(w), -FALL_IN_A_SECOND);
}
#endif

LOOP_TEST(a_sleeper_falls_however_its_floor_goes, 5)
{
    MrtEntity floor = add_floor(), box = add_sleeper();
    switch (_i) {
    case 0: stage_entity_destroy(w, floor); break;
    case 1: stage_rigid_body_remove(w, floor); break;
    case 2: stage_pose_remove(w, floor); break;
    case 3: stage_pose_set_local_position(w, floor, (MrtDVec3){0, -50, 0}); break;
    default: EDIT(floor)->mass = 1;
    }
    run(1);
    assert_height(box, 0.5 - FALL_IN_A_SECOND);
}

TEST(a_rising_floor_lifts_a_sleeper)
{
    MrtEntity floor = add_floor(), box = add_sleeper();
    for (int frame = 0; frame < 100; frame++) {
        stage_pose_translate(w, floor, (MrtDVec3){0, 0.01, 0}, MRT_AXES_WORLD);
        run(1.0 / 60);
    }
    run(1);
    assert_height(box, 1.5);
}

TEST(writing_a_pose_moves_and_wakes_the_body)
{
    add_floor();
    MrtEntity box = add_sleeper();
    stage_pose_set_world_position(w, box, (MrtDVec3){7, 20, 0});
    run(1);
    assert_height(box, 20 - FALL_IN_A_SECOND);
    ck_assert_double_eq_tol(PLACE(box).x, 7, 0.001);
}

TEST(an_edit_wakes_the_body)
{
    add_floor();
    MrtEntity box = add_sleeper();
    EDIT(box)->gravity.y = 2;
    run(1);
    assert_height(box, 1.5);
}

TEST(a_body_ignores_its_parent_and_leads_its_children)
{
    MrtEntity parent = stage_entity_create(w), box = add_box(0, 1, 0), child = stage_entity_create(w);
    stage_pose_add(w, parent);
    stage_pose_add(w, child);
    stage_pose_set_local_position(w, parent, (MrtDVec3){0, 10, 0});
    stage_pose_set_local_position(w, child, (MrtDVec3){0, 2, 0});
    stage_scene_set_parent(w, box, parent);
    stage_scene_set_parent(w, child, box);
    run(0.5);
    ck_assert(stage_pose_pinned(w, box));
    stage_pose_set_local_position(w, parent, (MrtDVec3){0, 100, 0});
    run(0.5);
    assert_height(box, 11 - FALL_IN_A_SECOND);
    assert_height(child, 13 - FALL_IN_A_SECOND);
}

TEST(a_moving_parent_does_not_wake_a_body)
{
    add_floor();
    MrtEntity parent = add_box(200, 0, 0), box = add_sleeper();
    stage_scene_set_parent(w, box, parent);
    run(3);
    ck_assert(sleeps(box) && !sleeps(parent));
}

TEST(scale_sizes_the_collider)
{
    add_floor();
    MrtEntity box = add_box(0, 3, 0);
    stage_pose_set_local_scale(w, box, (MrtDVec3){2, 4, 2});
    run(2);
    assert_height(box, 2);
    stage_pose_set_local_scale(w, box, (MrtDVec3){2, -2, 2});
    run(2);
    assert_height(box, 1);
    ck_assert_double_eq(stage_pose_world_scale(w, box).y, -2);
}

TEST(a_scene_far_from_the_origin_behaves_the_same)
{
    double moved[2];
    for (int i = 0; i < 2; i++) {
        double x = i * 1e8;
        stage_pose_translate(w, add_floor(), (MrtDVec3){x, 0, 0}, MRT_AXES_WORLD);
        MrtEntity box = add_box(x, 1, 0);
        EDIT(box)->linear_velocity.x = 3;
        run(2);
        assert_height(box, 0.5);
        moved[i] = PLACE(box).x - x;
    }
    ck_assert_double_gt(moved[0], 1);
    ck_assert_double_eq_tol(moved[1], moved[0], 0.001);
}

TEST(odd_times_and_sizes_do_no_harm)
{
    MrtEntity speck = add_box(0, 0, 0), negative = add_box(5, 0, 0);
    stage_pose_set_local_scale(w, speck, (MrtDVec3){0, 0, 0});
    EDIT(negative)->mass = -1;
    const double times[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        physics_step(physics, times[i]);
    ck_assert_float_eq_tol(BODY(speck)->linear_velocity.y, -9.81f / 4, 0.001f);
    assert_height(negative, 0);
}
