#include "fixture.h"

#include <math.h>

START_TEST(types_and_fields_are_found_by_id_and_by_name)
{
    static const char *const names[] = {"Body", "Bag",   "Note", "Sound", "Frozen",
                                        "Pose", "Clock", "Mesh", "Board"};
    for (MrtId id = 0; id < (MrtId)COUNT_OF(names); id++) {
        ck_assert_str_eq(kit_world_type(w, id)->name, names[id]);
        ck_assert_int_eq(kit_world_find_type(w, names[id]), id);
    }
    ck_assert(!kit_world_type(w, COUNT_OF(names)) && !kit_world_type(w, MRT_NO_ID));
    ck_assert(kit_world_find_type(w, "body") == MRT_NO_ID && kit_world_find_type(w, NULL) == MRT_NO_ID);

    const MrtType *bag = kit_world_type(w, KIT_ID_BAG);
    const MrtField *grid = mrt_type_field(bag, "grid");
    ck_assert(grid->kind == MRT_KIND_ENTITY && grid->offset == offsetof(KitBag, grid));
    ck_assert(grid->rank == 2 && grid->count == 4 && grid->size == sizeof(MrtEntity));
    ck_assert(mrt_type_field(mrt_type_field(bag, "slots")->type, "cache")->transient);
    ck_assert(!mrt_type_field(bag, "Grid") && !mrt_type_field(bag, NULL) && !mrt_type_field(NULL, "grid"));
}
END_TEST

START_TEST(every_type_is_added_and_removed_by_id)
{
    MrtEntity e = kit_entity_create(w);
    for (MrtId id = 0; id < KIT_MASK_BITS; id++) {
        const MrtType *type = kit_world_type(w, id);
        ck_assert(!kit_entity_has(w, e, id) && !kit_entity_get(w, e, id));
        assert_ok(kit_entity_add(w, e, id));
        ck_assert(kit_entity_has(w, e, id) && kit_mask_has(kit_mask_of(w, e), id));
        if (type->role == MRT_ROLE_TAG)
            ck_assert(!kit_entity_get(w, e, id) && !kit_entity_edit(w, e, id));
        else
            ck_assert_mem_eq(kit_entity_get(w, e, id), type->defaults, type->size);
        assert_ok(kit_entity_remove(w, e, id));
        ck_assert_int_eq(kit_entity_remove(w, e, id), MRT_MISSING);
        assert_refused(kit_entity_add(w, MRT_NULL, id), MRT_DEAD);
    }
}
END_TEST

START_TEST(writes_by_id_act_as_the_typed_calls_do)
{
    MrtEntity e = child_of(w, MRT_NULL), child = child_of(w, e), bare = kit_entity_create(w);
    assert_ok(kit_entity_set(w, e, KIT_ID_BODY, &(KitBody){.position.x = 2}));
    assert_ok(kit_entity_add(w, e, KIT_ID_BODY));
    ck_assert_float_eq(kit_body_get(w, e)->position.x, 2);
    MrtTick since = kit_world_tick(w);
    ck_assert_ptr_eq(kit_entity_edit(w, e, KIT_ID_BODY), kit_body_get(w, e));
    ck_assert(kit_body_changed(w, e, since));

    assert_ok(kit_entity_set(w, e, KIT_ID_POSE, &(MrtTrs2){{3, 0}, 0, {1, 1}}));
    ck_assert_float_eq(kit_pose_world(w, child).position.x, 3);
    assert_fails(!kit_entity_edit(w, e, KIT_ID_POSE), MRT_INVALID);
    assert_refused(kit_entity_set(w, bare, KIT_ID_POSE, &(MrtTrs2){.degrees = NAN}), MRT_INVALID);
    ck_assert(!kit_pose_has(w, bare));

    assert_ok(kit_entity_spawn(w, KIT_MASK(KIT_ID_SOUND), 4, NULL));
    assert_refused(kit_entity_add(w, e, KIT_ID_SOUND), MRT_FULL);
}
END_TEST

START_TEST(singletons_and_pool_values_are_reached)
{
    MrtId clock = kit_world_find_type(w, "Clock");
    ck_assert(kit_world_singleton(w, clock) == kit_clock_get(w));
    ck_assert(kit_world_edit_singleton(w, clock) == kit_clock_get(w));
    const MrtField *slots = mrt_type_field(kit_world_type(w, KIT_ID_BAG), "slots");
    const MrtField *field = mrt_type_field(slots->type, "mesh");
    KitMeshKey key = kit_mesh_insert(w, (KitMesh){3});
    ck_assert_ptr_eq(kit_world_pool_value(w, field, &key), kit_mesh_get(w, key));
    assert_fails(!kit_world_pool_value(w, slots, &key), MRT_INVALID);
    kit_mesh_erase(w, key);
    ck_assert_ptr_null(kit_world_pool_value(w, field, &key));
}
END_TEST

START_TEST(a_bad_id_is_refused)
{
    const MrtId ids[] = {MRT_NO_ID, kit_world_find_type(w, "Mesh"), 100000};
    MrtEntity e = kit_entity_create(w);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_fails(!kit_entity_has(w, e, ids[i]), MRT_INVALID);
        assert_fails(!kit_entity_get(w, e, ids[i]), MRT_INVALID);
        assert_fails(!kit_entity_edit(w, e, ids[i]), MRT_INVALID);
        assert_fails(!kit_world_singleton(w, ids[i]), MRT_INVALID);
        assert_refused(kit_entity_add(w, e, ids[i]), MRT_INVALID);
        assert_refused(kit_entity_remove(w, e, ids[i]), MRT_INVALID);
    }
}
END_TEST

START_TEST(a_dump_shows_every_sort_of_field)
{
    MrtEntity e = child_of(w, MRT_NULL);
    kit_body_add(w, e)->position = (MrtVec3){0.1f, 100, -INFINITY};
    kit_bag_add(w, e)->slots[1] =
        (KitSlot){200, e, kit_string_intern(w, "\"a\"\n\t\\"), kit_mesh_insert(w, (KitMesh){0}), -1};
    KitNote *note = kit_note_add(w, e);
    memcpy(note->code, (char[]){'f', 'u', 'l', 'l'}, 4);
    note->debt = INT64_MIN;
    kit_frozen_add(w, e);
    char text[1000];
    kit_entity_dump(w, e, text, sizeof text);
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
END_TEST

START_TEST(a_tree_is_dumped_in_order_and_cut_like_snprintf)
{
    MrtEntity e[4];
    assert_ok(kit_entity_spawn(w, KIT_MASK_NONE, 4, e));
    kit_scene_set_parent(w, e[2], e[0]);
    kit_scene_set_parent(w, e[1], e[0]);
    kit_scene_set_parent(w, e[3], e[2]);
    kit_frozen_add(w, e[2]);
    const char *whole = "entity 0:1\n    entity 2:1\n      Frozen\n        entity 3:1\n    entity 1:1\n";
    char text[100];
    ck_assert_uint_eq(kit_scene_dump(w, e[0], NULL, 0), strlen(whole));
    for (size_t size = 1; size <= strlen(whole) + 1; size++) {
        ck_assert_uint_eq(kit_scene_dump(w, e[0], text, size), strlen(whole));
        ck_assert(strlen(text) == size - 1 && strncmp(text, whole, size - 1) == 0);
    }
    kit_entity_destroy(w, e[3]);
    kit_scene_dump(w, e[3], text, sizeof text);
    ck_assert_str_eq(text, "dead entity 3:1\n");
}
END_TEST

TCase *reflection_tests(void)
{
    return kit_case("reflection",
                    TESTS(types_and_fields_are_found_by_id_and_by_name, every_type_is_added_and_removed_by_id,
                          writes_by_id_act_as_the_typed_calls_do, singletons_and_pool_values_are_reached,
                          a_bad_id_is_refused, a_dump_shows_every_sort_of_field,
                          a_tree_is_dumped_in_order_and_cut_like_snprintf));
}
