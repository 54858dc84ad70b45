#include "mixed_fixture.h"

#include <math.h>

FIXTURE(create_worlds, destroy_worlds);

TEST(types_and_fields_are_found_by_id_and_by_name)
{
    static const char *const names[] = {"Body", "Bag",   "Note", "Sound", "Frozen",
                                        "Pose", "Clock", "Mesh", "Board"};
    for (MrtId id = 0; id < (MrtId)COUNT_OF(names); id++) {
        ck_assert_str_eq(mixed_world_type(w, id)->name, names[id]);
        ck_assert_int_eq(mixed_world_find_type(w, names[id]), id);
    }
    ck_assert(!mixed_world_type(w, COUNT_OF(names)) && !mixed_world_type(w, MRT_NO_ID));
    ck_assert(mixed_world_find_type(w, "body") == MRT_NO_ID && mixed_world_find_type(w, NULL) == MRT_NO_ID);

    const MrtType *bag = mixed_world_type(w, MIXED_ID_BAG);
    const MrtField *grid = mrt_type_field(bag, "grid");
    ck_assert(grid->kind == MRT_KIND_ENTITY && grid->offset == offsetof(MixedBag, grid));
    ck_assert(grid->rank == 2 && grid->count == 4 && grid->size == sizeof(MrtEntity));
    ck_assert(mrt_type_field(mrt_type_field(bag, "slots")->type, "cache")->transient);
    ck_assert(!mrt_type_field(bag, "Grid") && !mrt_type_field(bag, NULL) && !mrt_type_field(NULL, "grid"));
}

TEST(every_type_is_added_and_removed_by_id)
{
    MrtEntity e = mixed_entity_create(w);
    for (MrtId id = 0; id < MIXED_MASK_BITS; id++) {
        const MrtType *type = mixed_world_type(w, id);
        ck_assert(!mixed_entity_has(w, e, id) && !mixed_entity_get(w, e, id));
        assert_ok(mixed_entity_add(w, e, id));
        ck_assert(mixed_entity_has(w, e, id) && mixed_mask_has(mixed_mask_of(w, e), id));
        if (type->role == MRT_ROLE_TAG)
            ck_assert(!mixed_entity_get(w, e, id) && !mixed_entity_edit(w, e, id));
        else
            ck_assert_mem_eq(mixed_entity_get(w, e, id), type->defaults, type->size);
        assert_ok(mixed_entity_remove(w, e, id));
        ck_assert_int_eq(mixed_entity_remove(w, e, id), MRT_MISSING);
        assert_refused(mixed_entity_add(w, MRT_NULL, id), MRT_DEAD);
    }
}

TEST(writes_by_id_act_as_the_typed_calls_do)
{
    MrtEntity e = child_of(w, MRT_NULL), child = child_of(w, e), bare = mixed_entity_create(w);
    assert_ok(mixed_entity_set(w, e, MIXED_ID_BODY, &(MixedBody){.position.x = 2}));
    assert_ok(mixed_entity_add(w, e, MIXED_ID_BODY));
    ck_assert_float_eq(mixed_body_get(w, e)->position.x, 2);
    MrtTick since = mixed_world_tick(w);
    ck_assert_ptr_eq(mixed_entity_edit(w, e, MIXED_ID_BODY), mixed_body_get(w, e));
    ck_assert(mixed_body_changed(w, e, since));

    assert_ok(mixed_entity_set(w, e, MIXED_ID_POSE, &(MrtTrs2){{3, 0}, 0, {1, 1}}));
    ck_assert_float_eq(mixed_pose_world(w, child).position.x, 3);
    assert_fails(!mixed_entity_edit(w, e, MIXED_ID_POSE), MRT_INVALID);
    assert_refused(mixed_entity_set(w, bare, MIXED_ID_POSE, &(MrtTrs2){.degrees = NAN}), MRT_INVALID);
    ck_assert(!mixed_pose_has(w, bare));

    assert_ok(mixed_entity_spawn(w, MIXED_MASK(MIXED_ID_SOUND), 4, NULL));
    assert_refused(mixed_entity_add(w, e, MIXED_ID_SOUND), MRT_FULL);
}

TEST(singletons_and_pool_values_are_reached)
{
    MrtId clock = mixed_world_find_type(w, "Clock");
    ck_assert(mixed_world_singleton(w, clock) == mixed_clock_get(w));
    ck_assert(mixed_world_edit_singleton(w, clock) == mixed_clock_get(w));
    const MrtField *slots = mrt_type_field(mixed_world_type(w, MIXED_ID_BAG), "slots");
    const MrtField *field = mrt_type_field(slots->type, "mesh");
    MixedMeshKey key = mixed_mesh_insert(w, (MixedMesh){3});
    ck_assert_ptr_eq(mixed_world_pool_value(w, field, &key), mixed_mesh_get(w, key));
    assert_fails(!mixed_world_pool_value(w, slots, &key), MRT_INVALID);
    mixed_mesh_erase(w, key);
    ck_assert_ptr_null(mixed_world_pool_value(w, field, &key));
}

TEST(a_bad_id_is_refused)
{
    const MrtId ids[] = {MRT_NO_ID, mixed_world_find_type(w, "Mesh"), 100000};
    MrtEntity e = mixed_entity_create(w);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_fails(!mixed_entity_has(w, e, ids[i]), MRT_INVALID);
        assert_fails(!mixed_entity_get(w, e, ids[i]), MRT_INVALID);
        assert_fails(!mixed_entity_edit(w, e, ids[i]), MRT_INVALID);
        assert_fails(!mixed_world_singleton(w, ids[i]), MRT_INVALID);
        assert_refused(mixed_entity_add(w, e, ids[i]), MRT_INVALID);
        assert_refused(mixed_entity_remove(w, e, ids[i]), MRT_INVALID);
    }
}

TEST(a_dump_shows_every_sort_of_field)
{
    MrtEntity e = child_of(w, MRT_NULL);
    mixed_body_add(w, e)->position = (MrtVec3){0.1f, 100, -INFINITY};
    mixed_bag_add(w, e)->slots[1] =
        (MixedSlot){200, e, mixed_string_intern(w, "\"a\"\n\t\\"), mixed_mesh_insert(w, (MixedMesh){0}), -1};
    MixedNote *note = mixed_note_add(w, e);
    memcpy(note->code, (char[]){'f', 'u', 'l', 'l'}, 4);
    note->debt = INT64_MIN;
    mixed_frozen_add(w, e);
    char text[1000];
    mixed_entity_dump(w, e, text, sizeof text);
    ck_assert_str_eq(
        text, "entity 0:1\n"
              "  Body {.position = {0.1, 100, -inf}, .solid = true}\n"
              "  Bag {.slots = {{.count = 1, .owner = null, .name = \"\", .mesh = null, .cache = 7}, "
              "{.count = 200, .owner = entity 0:1, .name = \"\\\"a\\\"\\n\\011\\\\\", .mesh = Mesh 0:1, "
              ".cache = -1}}, .grid = {{null, null}, {null, null}}}\n"
              "  Note {.code = \"full\", .mood = calm, .weight = 0.1, .debt = -9223372036854775808, "
              ".user = <pointer>, .split = <extern>}\n"
              "  Frozen\n"
              "  Pose {.position = {0, 0}, .degrees = 0, .scale = {1, 1}}\n");
}

TEST(a_dump_shows_a_pin)
{
    MrtEntity e = mixed_entity_create(w);
    char text[200];
    assert_ok(mixed_pose_add(w, e));
    mixed_entity_dump(w, e, text, sizeof text);
    ck_assert(!strstr(text, "pinned"));
    assert_ok(mixed_pose_pin(w, e));
    mixed_entity_dump(w, e, text, sizeof text);
    ck_assert(strstr(text, "{1, 1}} pinned\n"));
}

TEST(a_tree_is_dumped_in_order_and_cut_like_snprintf)
{
    MrtEntity e[4];
    assert_ok(mixed_entity_spawn(w, MIXED_MASK_NONE, 4, e));
    mixed_scene_set_parent(w, e[2], e[0]);
    mixed_scene_set_parent(w, e[1], e[0]);
    mixed_scene_set_parent(w, e[3], e[2]);
    mixed_frozen_add(w, e[2]);
    const char *whole = "entity 0:1\n    entity 2:1\n      Frozen\n        entity 3:1\n    entity 1:1\n";
    char text[100];
    ck_assert_uint_eq(mixed_scene_dump(w, e[0], NULL, 0), strlen(whole));
    for (size_t size = 1; size <= strlen(whole) + 1; size++) {
        ck_assert_uint_eq(mixed_scene_dump(w, e[0], text, size), strlen(whole));
        ck_assert(strlen(text) == size - 1 && strncmp(text, whole, size - 1) == 0);
    }
    mixed_entity_destroy(w, e[3]);
    mixed_scene_dump(w, e[3], text, sizeof text);
    ck_assert_str_eq(text, "dead entity 3:1\n");
}
