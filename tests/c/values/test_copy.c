#include "fixture.h"

#include <stdio.h>

// Uses every part of a world, and leaves holes in each.
static void populate(KitWorld *world, int count)
{
    MrtEntity parent = MRT_NULL;
    for (int i = 0; i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%d of %d", i, count);
        MrtEntity e = child_of(world, i % 5 ? parent : MRT_NULL);
        KitMeshKey mesh = kit_mesh_insert(world, (KitMesh){i});
        kit_bag_add(world, e)->slots[1] = (KitSlot){2, parent, kit_string_intern(world, name), mesh, i};
        kit_body_add(world, e)->position.x = (float)i;
        kit_pose_set_local_position(world, e, (MrtVec2){1, (float)i});
        if (i % 5 == 0)
            parent = e;
        if (i % 7 == 3 && i % 5 != 0)
            kit_entity_destroy_later(world, e);
        if (i % 11 == 4)
            kit_entity_spawn(world, i % 2 ? KIT_MASK(KIT_ID_FROZEN) : KIT_MASK(KIT_ID_NOTE), 1, NULL);
        if (i % 13 == 6)
            kit_mesh_erase(world, mesh);
        if (i == count / 2)
            kit_world_sweep(world);
    }
    kit_clock_edit(world)->frame = count;
}

static void assert_equal_worlds(void)
{
    MrtDifference difference;
    ck_assert_msg(!kit_world_differs(w, other, &difference), "%s", difference.message);
    ck_assert_uint_eq(kit_world_hash(w), kit_world_hash(other));
    ck_assert_pstr_eq(kit_world_validate(other), NULL);
}

static void copy_and_go_on(void)
{
    assert_ok(kit_world_copy(other, w));
    assert_equal_worlds();
    for (KitBodies it = kit_bodies_begin(w); kit_bodies_next(&it);)
        require(kit_pose_world(w, it.entity).position.y == kit_pose_world(other, it.entity).position.y);
    populate(w, 60);
    populate(other, 60);
    assert_equal_worlds();
}

static const struct {
    size_t src_capacity, dst_capacity;
    int src_count, dst_count;
} pairs[] = {
    {0, 0, 5000, 0},   {0, 0, 50, 9000},     {0, 0, 0, 5000},        {0, 0, 5000, 4000},
    {8192, 0, 50, 50}, {8192, 0, 900, 9000}, {0, 16384, 5000, 9000},
};

START_TEST(a_copy_has_the_same_future_whatever_the_destination_held)
{
    restart(&w, (MrtWorldDesc){.capacity = pairs[_i].src_capacity});
    restart(&other, (MrtWorldDesc){.capacity = pairs[_i].dst_capacity});
    populate(w, pairs[_i].src_count);
    populate(other, pairs[_i].dst_count);
    copy_and_go_on();
}
END_TEST

START_TEST(a_tiny_world_and_a_large_one_take_each_others_state)
{
    restart(&w, (MrtWorldDesc){.capacity = 40});
    populate(w, 30);
    populate(other, 3000);
    assert_ok(kit_world_copy(other, w));
    assert_equal_worlds();
    assert_ok(kit_entity_spawn(other, KIT_MASK(KIT_ID_NOTE), 3000, NULL));
    ck_assert_pstr_eq(kit_world_validate(other), NULL);

    restart(&other, (MrtWorldDesc){0});
    assert_ok(kit_entity_spawn(other, KIT_MASK(KIT_ID_NOTE), 40, NULL));
    assert_ok(kit_world_copy(w, other));
    assert_equal_worlds();
    assert_fails(mrt_is_null(kit_entity_create(w)), MRT_FULL);
}
END_TEST

START_TEST(a_destination_that_is_too_small_is_left_as_it_was)
{
    static const MrtWorldDesc small[] = {{.capacity = 100}, {.string_bytes = 200}};
    static const char *const causes[] = {"the world needs a capacity of", "the string table needs"};
    populate(w, 200);
    for (size_t i = 0; i < COUNT_OF(small); i++) {
        restart(&other, small[i]);
        populate(other, 10);
        uint64_t before = kit_world_hash(other);
        assert_refused(kit_world_copy(other, w), MRT_FULL);
        ck_assert_ptr_nonnull(strstr(errors.message, causes[i]));
        ck_assert_uint_eq(kit_world_hash(other), before);
    }
}
END_TEST

static void retire(KitWorld *world, MrtEntity e)
{
    // No public call gets here in less than two thousand million rounds.
    ((MrtiWorld *)world)->entities.generations[e.index] = UINT32_MAX;
    assert_ok(kit_entity_destroy(world, (MrtEntity){e.index, UINT32_MAX}));
}

START_TEST(the_retired_indexes_are_those_of_the_source)
{
    retire(w, kit_entity_create(w));
    kit_entity_create(other);
    retire(other, kit_entity_create(other));
    assert_ok(kit_world_copy(other, w));
    assert_same(kit_entity_create(other), ((MrtEntity){1, 1}));
    copy_and_go_on();
}
END_TEST

START_TEST(keys_strings_and_sweep_marks_are_those_of_the_source)
{
    MrtEntity spared = kit_entity_create(w), marked = kit_entity_create(w);
    KitMeshKey mesh = kit_mesh_insert(w, (KitMesh){12});
    MrtString oak = kit_string_intern(w, "oak");
    kit_entity_destroy_later(w, marked);
    kit_entity_destroy_later(other, kit_entity_create(other));
    kit_string_intern(other, "elm");
    assert_ok(kit_world_copy(other, w));
    assert_ok(kit_world_sweep(other));
    ck_assert(kit_entity_alive(other, spared) && !kit_entity_alive(other, marked));
    ck_assert_int_eq(kit_mesh_get(other, mesh)->triangles, 12);
    ck_assert_uint_eq(kit_string_intern(other, "oak"), oak);
    ck_assert_uint_eq(kit_string_intern(other, "elm"), oak + 1);
}
END_TEST

static void count_call(KitWorld *world, MrtEntity e, KitSound *sound, void *calls)
{
    (void)world, (void)e, (void)sound;
    ++*(int *)calls;
}

START_TEST(a_copy_keeps_the_callbacks_and_runs_none)
{
    static int src_calls, dst_calls;
    MrtEntity e = kit_entity_create(w);
    kit_sound_add(w, e);
    kit_sound_add(other, kit_entity_create(other));
    kit_sound_set_hooks(w, (KitSoundHooks){count_call, count_call, &src_calls});
    kit_sound_set_hooks(other, (KitSoundHooks){count_call, count_call, &dst_calls});
    assert_ok(kit_world_copy(other, w));
    ck_assert(src_calls == 0 && dst_calls == 0);
    assert_ok(kit_sound_remove(other, e));
    ck_assert(src_calls == 0 && dst_calls == 1);
}
END_TEST

static void try_to_copy(KitWorld *world, MrtEntity e, KitSound *sound, void *context)
{
    (void)e, (void)sound, (void)context;
    assert_refused(kit_world_copy(world, other), MRT_BUSY);
    assert_refused(kit_world_copy(other, world), MRT_BUSY);
}

START_TEST(a_hook_cannot_copy_its_world)
{
    kit_sound_set_hooks(w, (KitSoundHooks){.added = try_to_copy});
    kit_sound_add(w, kit_entity_create(w));
    ck_assert(kit_entity_count(w) == 1 && kit_entity_count(other) == 0);
}
END_TEST

START_TEST(a_copy_changes_every_tracked_value_once)
{
    populate(w, 5000);
    MrtEntity e = kit_bodies_first(w);
    MrtTick before = kit_world_tick(other);
    assert_ok(kit_world_copy(other, w));
    ck_assert_uint_eq(kit_touched_count(other, before), kit_body_count(w));
    ck_assert(kit_pose_changed(other, e, before));
    MrtTick after = kit_world_tick(other);
    ck_assert(kit_touched_count(other, after) == 0 && !kit_pose_changed(other, e, after));
    kit_body_edit(other, e);
    ck_assert_uint_eq(kit_touched_count(other, after), 1);
}
END_TEST

START_TEST(a_copy_ends_the_loops_of_the_destination_only)
{
    populate(w, 20);
    assert_ok(kit_world_copy(other, w));
    MrtEntity root = kit_bodies_first(w);
    KitBodies ended = kit_bodies_begin(other), running = kit_bodies_begin(w);
    KitSceneChildren children = kit_scene_children(other, root);
    KitSceneWalk walk = kit_scene_walk(other, root);
    ck_assert(kit_bodies_next(&ended) && kit_scene_next_child(&children) && kit_scene_next_in_walk(&walk));
    assert_ok(kit_world_copy(other, w));
    ck_assert(!kit_bodies_next(&ended) && !kit_scene_next_child(&children) && !kit_scene_next_in_walk(&walk));
    assert_ok(kit_world_copy(w, w));
    ck_assert(kit_bodies_next(&running));
}
END_TEST

TCase *copy_tests(void)
{
    TCase *test_case = kit_case(
        "copy",
        TESTS(a_tiny_world_and_a_large_one_take_each_others_state,
              a_destination_that_is_too_small_is_left_as_it_was, the_retired_indexes_are_those_of_the_source,
              keys_strings_and_sweep_marks_are_those_of_the_source, a_copy_keeps_the_callbacks_and_runs_none,
              a_hook_cannot_copy_its_world, a_copy_changes_every_tracked_value_once,
              a_copy_ends_the_loops_of_the_destination_only));
    tcase_add_loop_test(test_case, a_copy_has_the_same_future_whatever_the_destination_held, 0,
                        (int)COUNT_OF(pairs));
    return test_case;
}
