#include "mixed_fixture.h"

#include <stdio.h>

FIXTURE(create_worlds, destroy_worlds);

// Uses every part of a world, and leaves holes in each.
static void populate(MixedWorld *world, int count)
{
    MrtEntity parent = MRT_NULL;
    for (int i = 0; i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%d of %d", i, count);
        MrtEntity e = child_of(world, i % 5 ? parent : MRT_NULL);
        MixedMeshKey mesh = mixed_mesh_insert(world, (MixedMesh){i});
        mixed_bag_add(world, e)->slots[1] = (MixedSlot){2, parent, mixed_string_intern(world, name), mesh, i};
        mixed_body_add(world, e)->position.x = (float)i;
        mixed_pose_set_local_position(world, e, (MrtVec2){1, (float)i});
        if (i % 5 == 0)
            parent = e;
        if (i % 7 == 3 && i % 5 != 0)
            mixed_entity_destroy_later(world, e);
        if (i % 11 == 4)
            mixed_entity_spawn(world, i % 2 ? MIXED_MASK(MIXED_ID_FROZEN) : MIXED_MASK(MIXED_ID_NOTE), 1,
                               NULL);
        if (i % 13 == 6)
            mixed_mesh_erase(world, mesh);
        if (i == count / 2)
            mixed_world_sweep(world);
    }
    mixed_clock_edit(world)->frame = count;
}

static void assert_equal_worlds(void)
{
    MrtDifference difference;
    ck_assert_msg(!mixed_world_differs(w, other, &difference), "%s", difference.message);
    ck_assert_uint_eq(mixed_world_hash(w), mixed_world_hash(other));
    ck_assert_pstr_eq(mixed_world_validate(other), NULL);
}

static void copy_and_go_on(void)
{
    assert_ok(mixed_world_copy(other, w));
    assert_equal_worlds();
    for (MixedBodies it = mixed_bodies_begin(w); mixed_bodies_next(&it);)
        require(mixed_pose_world(w, it.entity).position.y == mixed_pose_world(other, it.entity).position.y);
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

LOOP_TEST(a_copy_has_the_same_future_whatever_the_destination_held, COUNT_OF(pairs))
{
    restart(&w, (MrtWorldDesc){.capacity = pairs[_i].src_capacity});
    restart(&other, (MrtWorldDesc){.capacity = pairs[_i].dst_capacity});
    populate(w, pairs[_i].src_count);
    populate(other, pairs[_i].dst_count);
    copy_and_go_on();
}

TEST(a_tiny_world_and_a_large_one_take_each_others_state)
{
    restart(&w, (MrtWorldDesc){.capacity = 40});
    populate(w, 30);
    populate(other, 3000);
    assert_ok(mixed_world_copy(other, w));
    assert_equal_worlds();
    assert_ok(mixed_entity_spawn(other, MIXED_MASK(MIXED_ID_NOTE), 3000, NULL));
    ck_assert_pstr_eq(mixed_world_validate(other), NULL);

    restart(&other, (MrtWorldDesc){0});
    assert_ok(mixed_entity_spawn(other, MIXED_MASK(MIXED_ID_NOTE), 40, NULL));
    assert_ok(mixed_world_copy(w, other));
    assert_equal_worlds();
    assert_fails(mrt_is_null(mixed_entity_create(w)), MRT_FULL);
}

TEST(a_destination_that_is_too_small_is_left_as_it_was)
{
    static const MrtWorldDesc small[] = {{.capacity = 100}, {.string_bytes = 200}};
    static const char *const causes[] = {"the world needs a capacity of", "the string table needs"};
    populate(w, 200);
    for (size_t i = 0; i < COUNT_OF(small); i++) {
        restart(&other, small[i]);
        populate(other, 10);
        uint64_t before = mixed_world_hash(other);
        assert_refused(mixed_world_copy(other, w), MRT_FULL);
        ck_assert_ptr_nonnull(strstr(errors.message, causes[i]));
        ck_assert_uint_eq(mixed_world_hash(other), before);
    }
}

static void retire(MixedWorld *world, MrtEntity e)
{
    // No public call gets here in less than two thousand million rounds.
    ((MrtiWorld *)world)->entities.generations[e.index] = UINT32_MAX;
    assert_ok(mixed_entity_destroy(world, (MrtEntity){e.index, UINT32_MAX}));
}

TEST(the_retired_indexes_are_those_of_the_source)
{
    retire(w, mixed_entity_create(w));
    mixed_entity_create(other);
    retire(other, mixed_entity_create(other));
    assert_ok(mixed_world_copy(other, w));
    assert_same(mixed_entity_create(other), ((MrtEntity){1, 1}));
    copy_and_go_on();
}

TEST(keys_strings_and_sweep_marks_are_those_of_the_source)
{
    MrtEntity spared = mixed_entity_create(w), marked = mixed_entity_create(w);
    MixedMeshKey mesh = mixed_mesh_insert(w, (MixedMesh){12});
    MrtString oak = mixed_string_intern(w, "oak");
    mixed_entity_destroy_later(w, marked);
    mixed_entity_destroy_later(other, mixed_entity_create(other));
    mixed_string_intern(other, "elm");
    assert_ok(mixed_world_copy(other, w));
    assert_ok(mixed_world_sweep(other));
    ck_assert(mixed_entity_alive(other, spared) && !mixed_entity_alive(other, marked));
    ck_assert_int_eq(mixed_mesh_get(other, mesh)->triangles, 12);
    ck_assert_uint_eq(mixed_string_intern(other, "oak"), oak);
    ck_assert_uint_eq(mixed_string_intern(other, "elm"), oak + 1);
}

static void count_call(MixedWorld *world, MrtEntity e, MixedSound *sound, void *calls)
{
    (void)world, (void)e, (void)sound;
    ++*(int *)calls;
}

TEST(a_copy_keeps_the_callbacks_and_runs_none)
{
    static int src_calls, dst_calls;
    MrtEntity e = mixed_entity_create(w);
    mixed_sound_add(w, e);
    mixed_sound_add(other, mixed_entity_create(other));
    mixed_sound_set_hooks(w, (MixedSoundHooks){count_call, count_call, &src_calls});
    mixed_sound_set_hooks(other, (MixedSoundHooks){count_call, count_call, &dst_calls});
    assert_ok(mixed_world_copy(other, w));
    ck_assert(src_calls == 0 && dst_calls == 0);
    assert_ok(mixed_sound_remove(other, e));
    ck_assert(src_calls == 0 && dst_calls == 1);
}

static void try_to_copy(MixedWorld *world, MrtEntity e, MixedSound *sound, void *context)
{
    (void)e, (void)sound, (void)context;
    assert_refused(mixed_world_copy(world, other), MRT_BUSY);
    assert_refused(mixed_world_copy(other, world), MRT_BUSY);
}

TEST(a_hook_cannot_copy_its_world)
{
    mixed_sound_set_hooks(w, (MixedSoundHooks){.added = try_to_copy});
    mixed_sound_add(w, mixed_entity_create(w));
    ck_assert(mixed_entity_count(w) == 1 && mixed_entity_count(other) == 0);
}

TEST(a_copy_changes_every_tracked_value_once)
{
    populate(w, 5000);
    MrtEntity e = mixed_bodies_first(w);
    MrtTick before = mixed_world_tick(other);
    assert_ok(mixed_world_copy(other, w));
    ck_assert_uint_eq(mixed_touched_count(other, before), mixed_body_count(w));
    ck_assert(mixed_pose_changed(other, e, before));
    MrtTick after = mixed_world_tick(other);
    ck_assert(mixed_touched_count(other, after) == 0 && !mixed_pose_changed(other, e, after));
    mixed_body_edit(other, e);
    ck_assert_uint_eq(mixed_touched_count(other, after), 1);
}

TEST(a_copy_ends_the_loops_of_the_destination_only)
{
    populate(w, 20);
    assert_ok(mixed_world_copy(other, w));
    MrtEntity root = mixed_bodies_first(w);
    MixedBodies ended = mixed_bodies_begin(other), running = mixed_bodies_begin(w);
    MixedSceneChildren children = mixed_scene_children(other, root);
    MixedSceneWalk walk = mixed_scene_walk(other, root);
    ck_assert(mixed_bodies_next(&ended) && mixed_scene_next_child(&children) &&
              mixed_scene_next_in_walk(&walk));
    assert_ok(mixed_world_copy(other, w));
    ck_assert(!mixed_bodies_next(&ended) && !mixed_scene_next_child(&children) &&
              !mixed_scene_next_in_walk(&walk));
    assert_ok(mixed_world_copy(w, w));
    ck_assert(mixed_bodies_next(&running));
}
