#include "fixture.h"

typedef struct Family {
    MrtEntity outsider, top, elder, younger, grandchild;
} Family;

// The order of the children is not that of their indexes.
static Family plant_family(void)
{
    Family f = {.outsider = child_of(w, MRT_NULL)};
    f.top = child_of(w, f.outsider);
    f.younger = child_of(w, f.top);
    f.elder = child_of(w, f.top);
    f.grandchild = child_of(w, f.younger);
    assert_ok(kit_scene_insert_before(w, f.elder, f.younger));
    return f;
}

static Family clone_family(KitWorld *dst, Family original)
{
    size_t before = kit_entity_count(dst);
    Family f = {.top = kit_entity_clone(dst, w, original.top)};
    ck_assert_uint_eq(kit_entity_count(dst), before + 4);
    f.elder = kit_scene_first_child(dst, f.top);
    f.younger = kit_scene_next_sibling(dst, f.elder);
    f.grandchild = kit_scene_first_child(dst, f.younger);
    ck_assert(kit_entity_alive(dst, f.grandchild));
    return f;
}

// The loop tests clone within a world, and then into one that has other handles and strings.
static KitWorld *destination(int round)
{
    assert_ok(kit_entity_spawn(other, KIT_MASK_NONE, 9, NULL));
    kit_string_intern(other, "elm");
    return round == 0 ? w : other;
}

START_TEST(a_clone_is_a_root_with_what_a_destroy_would_take)
{
    KitWorld *dst = destination(_i);
    Family f = plant_family();
    kit_follows_set_parent(w, kit_entity_create(w), f.top);
    kit_follows_set_parent(w, f.elder, f.grandchild);
    kit_follows_set_parent(w, f.younger, f.outsider);
    kit_frozen_add(w, f.elder);
    kit_entity_destroy_later(w, f.elder);
    for (MrtEntity e = f.grandchild; !mrt_is_null(e); e = kit_scene_parent(w, e))
        kit_pose_set_local_position(w, e, (MrtVec2){1, 0});
    kit_pose_pin(w, f.elder);

    Family c = clone_family(dst, f);
    ck_assert(!kit_scene_has_parent(dst, c.top) && !kit_follows_has_children(dst, c.top));
    assert_same(kit_follows_parent(dst, c.elder), c.grandchild);
    ck_assert(!kit_follows_has_parent(dst, c.younger));
    ck_assert(kit_frozen_has(dst, c.elder) && !kit_frozen_has(dst, c.younger));
    ck_assert(kit_pose_pinned(dst, c.elder) && !kit_pose_pinned(dst, c.younger));
    ck_assert_float_eq(kit_pose_world(dst, c.grandchild).position.x, 3);
    ck_assert_float_eq(kit_pose_world(dst, c.elder).position.x, 2);
    assert_ok(kit_world_sweep(dst));
    ck_assert(kit_entity_alive(dst, c.elder));
}
END_TEST

START_TEST(references_are_remapped_wherever_they_lie)
{
    KitWorld *dst = destination(_i);
    Family f = plant_family();
    KitMeshKey mesh = kit_mesh_insert(w, (KitMesh){3});
    MrtEntity stale = {f.younger.index, f.younger.generation + 2};
    KitBag *bag = kit_bag_add(w, f.elder);
    *bag = (KitBag){.grid = {{f.top, f.outsider}, {stale, f.elder}}};
    bag->slots[1] = (KitSlot){4, f.grandchild, kit_string_intern(w, "oak"), mesh, 99};

    Family c = clone_family(dst, f);
    const KitBag *copy = kit_bag_get(dst, c.elder);
    assert_same(copy->slots[0].owner, MRT_NULL);
    assert_same(copy->slots[1].owner, c.grandchild);
    assert_same(copy->grid[0][0], c.top);
    assert_same(copy->grid[1][1], c.elder);
    assert_same(copy->grid[0][1], dst == w ? f.outsider : MRT_NULL);
    assert_same(copy->grid[1][0], dst == w ? stale : MRT_NULL);
    ck_assert_str_eq(kit_string_text(dst, copy->slots[1].name), "oak");
    ck_assert_uint_eq(copy->slots[1].mesh.generation, dst == w ? mesh.generation : 0);
    ck_assert(copy->slots[1].count == 4 && copy->slots[1].cache == 7);
    ck_assert(mrt_same(bag->slots[1].owner, f.grandchild) && bag->slots[1].cache == 99);
}
END_TEST

static void start_voice(KitWorld *world, MrtEntity e, KitSound *sound, void *calls)
{
    ck_assert(sound->voice == NULL && sound->volume == 8);
    ck_assert_uint_eq(kit_sound_count(world), world == w ? 4 : 2);
    MrtEntity top = kit_scene_root(world, e);
    ck_assert_uint_eq(kit_scene_depth(world, kit_bag_get(world, top)->grid[0][0]), 2);
    sound->voice = calls;
    ++*(int *)calls;
}

START_TEST(hooks_run_once_when_all_is_in_place_and_own_their_pointers)
{
    int calls = 0;
    KitWorld *dst = destination(_i);
    Family f = plant_family();
    kit_sound_set(w, f.top, (KitSound){8, &f});
    kit_sound_set(w, f.grandchild, (KitSound){8, &f});
    kit_bag_add(w, f.top)->grid[0][0] = f.grandchild;
    kit_note_add(w, f.top)->user = &f;
    kit_sound_set_hooks(dst, (KitSoundHooks){.added = start_voice, .context = &calls});
    Family c = clone_family(dst, f);
    ck_assert_int_eq(calls, 2);
    ck_assert_ptr_eq(kit_sound_get(dst, c.top)->voice, &calls);
    ck_assert_ptr_eq(kit_note_get(dst, c.top)->user, &f);
}
END_TEST

static void clone_in_hook(KitWorld *world, MrtEntity e, KitSound *sound, void *family)
{
    (void)e, (void)sound;
    clone_family(world, *(Family *)family);
}

START_TEST(a_hook_may_clone_during_a_clone_and_during_a_destroy)
{
    Family f = plant_family();
    MrtEntity top = child_of(w, MRT_NULL);
    kit_sound_add(w, top);
    kit_sound_add(w, child_of(w, top));
    kit_sound_set_hooks(w, (KitSoundHooks){clone_in_hook, clone_in_hook, &f});
    MrtEntity clone = kit_entity_clone(w, w, top);
    ck_assert_uint_eq(kit_entity_count(w), 7 + 2 + 2 * 4);
    assert_ok(kit_entity_destroy(w, clone));
    ck_assert_uint_eq(kit_entity_count(w), 7 + 4 * 4);
    kit_sound_set_hooks(w, (KitSoundHooks){0});
}
END_TEST

START_TEST(a_long_chain_is_cloned_into_a_world_that_just_holds_it)
{
    enum { LENGTH = 100000 };
    restart(&other, (MrtWorldDesc){.capacity = LENGTH});
    MrtEntity top = child_of(w, MRT_NULL), last = top;
    for (int i = 1; i < LENGTH; i++)
        last = child_of(w, last);
    kit_bag_add(w, top)->grid[0][0] = last;
    MrtEntity clone = kit_entity_clone(other, w, top);
    ck_assert_uint_eq(kit_scene_depth(other, kit_bag_get(other, clone)->grid[0][0]), LENGTH - 1);
}
END_TEST

START_TEST(clones_of_many_masks_each_find_memory_in_a_new_world)
{
    MrtEntity top = kit_entity_create(w);
    for (unsigned bits = 0; bits < 1u << KIT_MASK_BITS; bits++) {
        MrtEntity e = kit_entity_create(w);
        kit_scene_set_parent(w, e, top);
        for (MrtId id = 0; id < KIT_MASK_BITS; id++)
            if (id != KIT_ID_SOUND && (bits >> id & 1))
                assert_ok(kit_entity_add(w, e, id));
    }
    ck_assert_uint_eq(kit_scene_child_count(other, kit_entity_clone(other, w, top)), 1u << KIT_MASK_BITS);
    ck_assert_uint_eq(kit_bag_count(other), kit_bag_count(w));
}
END_TEST

static void assert_clone_fails(MrtEntity e, MrtStatus status, const char *cause)
{
    uint64_t before = kit_world_hash(other);
    assert_fails(mrt_is_null(kit_entity_clone(other, w, e)), status);
    ck_assert_msg(strstr(errors.message, cause), "%s", errors.message);
    ck_assert_uint_eq(kit_world_hash(other), before);
    ck_assert_pstr_eq(kit_world_validate(other), NULL);
}

START_TEST(a_clone_that_fails_changes_nothing)
{
    Family f = plant_family();
    kit_bag_add(w, f.top)->slots[0].name = kit_string_intern(w, "oak");
    kit_sound_add(w, f.top);
    kit_sound_add(w, f.grandchild);
    MrtEntity dead = kit_entity_create(w);
    kit_entity_destroy(w, dead);
    assert_clone_fails(dead, MRT_DEAD, "clone");
    assert_clone_fails(MRT_NULL, MRT_DEAD, "clone");

    assert_ok(kit_entity_spawn(other, KIT_MASK(KIT_ID_SOUND), 3, NULL));
    assert_clone_fails(f.top, MRT_FULL, "Sound");

    restart(&other, (MrtWorldDesc){.capacity = 4});
    kit_entity_create(other);
    assert_clone_fails(f.top, MRT_FULL, "entit");

    restart(&other, (MrtWorldDesc){.string_bytes = 16});
    kit_bag_add(w, f.grandchild)->slots[1].name = kit_string_intern(w, "a name that does not fit");
    assert_clone_fails(f.top, MRT_FULL, "string");
    ck_assert_uint_eq(kit_string_intern(other, "elm"), 1);
    ck_assert_uint_eq(kit_string_intern(other, "oak"), 2);
}
END_TEST

TCase *clone_tests(void)
{
    TCase *test_case = kit_case("clone", TESTS(a_hook_may_clone_during_a_clone_and_during_a_destroy,
                                               a_long_chain_is_cloned_into_a_world_that_just_holds_it,
                                               clones_of_many_masks_each_find_memory_in_a_new_world,
                                               a_clone_that_fails_changes_nothing));
    tcase_add_loop_test(test_case, a_clone_is_a_root_with_what_a_destroy_would_take, 0, 2);
    tcase_add_loop_test(test_case, references_are_remapped_wherever_they_lie, 0, 2);
    tcase_add_loop_test(test_case, hooks_run_once_when_all_is_in_place_and_own_their_pointers, 0, 2);
    return test_case;
}
