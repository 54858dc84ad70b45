#include "mixed_fixture.h"

FIXTURE(create_worlds, destroy_worlds);

typedef struct Family {
    MrtEntity outsider, top, elder, younger, grandchild;
} Family;

// The order of the children is not that of their indexes.
static Family build_family(void)
{
    Family f = {.outsider = child_of(w, MRT_NULL)};
    f.top = child_of(w, f.outsider);
    f.younger = child_of(w, f.top);
    f.elder = child_of(w, f.top);
    f.grandchild = child_of(w, f.younger);
    assert_ok(mixed_scene_insert_before(w, f.elder, f.younger));
    return f;
}

static Family clone_family(MixedWorld *dst, Family original)
{
    size_t before = mixed_entity_count(dst);
    Family f = {.top = mixed_entity_clone(dst, w, original.top)};
    ck_assert_uint_eq(mixed_entity_count(dst), before + 4);
    f.elder = mixed_scene_first_child(dst, f.top);
    f.younger = mixed_scene_next_sibling(dst, f.elder);
    f.grandchild = mixed_scene_first_child(dst, f.younger);
    ck_assert(mixed_entity_alive(dst, f.grandchild));
    return f;
}

// The loop tests clone within a world, and then into one that has other handles and strings.
static MixedWorld *destination(int round)
{
    assert_ok(mixed_entity_spawn(other, MIXED_MASK_NONE, 9, NULL));
    mixed_string_intern(other, "elm");
    return round == 0 ? w : other;
}

LOOP_TEST(a_clone_is_a_root_with_what_a_destroy_would_take, 2)
{
    MixedWorld *dst = destination(_i);
    Family f = build_family();
    mixed_follows_set_parent(w, mixed_entity_create(w), f.top);
    mixed_follows_set_parent(w, f.elder, f.grandchild);
    mixed_follows_set_parent(w, f.younger, f.outsider);
    mixed_frozen_add(w, f.elder);
    mixed_entity_destroy_later(w, f.elder);
    for (MrtEntity e = f.grandchild; !mrt_is_null(e); e = mixed_scene_parent(w, e))
        mixed_pose_set_local_position(w, e, (MrtVec2){1, 0});
    mixed_pose_pin(w, f.elder);

    Family c = clone_family(dst, f);
    ck_assert(!mixed_scene_has_parent(dst, c.top) && !mixed_follows_has_children(dst, c.top));
    assert_same(mixed_follows_parent(dst, c.elder), c.grandchild);
    ck_assert(!mixed_follows_has_parent(dst, c.younger));
    ck_assert(mixed_frozen_has(dst, c.elder) && !mixed_frozen_has(dst, c.younger));
    ck_assert(mixed_pose_pinned(dst, c.elder) && !mixed_pose_pinned(dst, c.younger));
    ck_assert_float_eq(mixed_pose_world(dst, c.grandchild).position.x, 3);
    ck_assert_float_eq(mixed_pose_world(dst, c.elder).position.x, 2);
    assert_ok(mixed_world_sweep(dst));
    ck_assert(mixed_entity_alive(dst, c.elder));
}

LOOP_TEST(references_are_remapped_wherever_they_lie, 2)
{
    MixedWorld *dst = destination(_i);
    Family f = build_family();
    MixedMeshKey mesh = mixed_mesh_insert(w, (MixedMesh){3});
    MrtEntity stale = {f.younger.index, f.younger.generation + 2};
    MixedBag *bag = mixed_bag_add(w, f.elder);
    *bag = (MixedBag){.grid = {{f.top, f.outsider}, {stale, f.elder}}};
    bag->slots[1] = (MixedSlot){4, f.grandchild, mixed_string_intern(w, "oak"), mesh, 99};

    Family c = clone_family(dst, f);
    const MixedBag *copy = mixed_bag_get(dst, c.elder);
    assert_same(copy->slots[0].owner, MRT_NULL);
    assert_same(copy->slots[1].owner, c.grandchild);
    assert_same(copy->grid[0][0], c.top);
    assert_same(copy->grid[1][1], c.elder);
    assert_same(copy->grid[0][1], dst == w ? f.outsider : MRT_NULL);
    assert_same(copy->grid[1][0], dst == w ? stale : MRT_NULL);
    ck_assert_str_eq(mixed_string_text(dst, copy->slots[1].name), "oak");
    ck_assert_uint_eq(copy->slots[1].mesh.generation, dst == w ? mesh.generation : 0);
    ck_assert(copy->slots[1].count == 4 && copy->slots[1].cache == 7);
    ck_assert(mrt_same(bag->slots[1].owner, f.grandchild) && bag->slots[1].cache == 99);
}

static void start_voice(MixedWorld *world, MrtEntity e, MixedSound *sound, void *calls)
{
    ck_assert(sound->voice == NULL && sound->volume == 8);
    ck_assert_uint_eq(mixed_sound_count(world), world == w ? 4 : 2);
    MrtEntity top = mixed_scene_root(world, e);
    ck_assert_uint_eq(mixed_scene_depth(world, mixed_bag_get(world, top)->grid[0][0]), 2);
    sound->voice = calls;
    ++*(int *)calls;
}

LOOP_TEST(hooks_run_once_when_all_is_in_place_and_own_their_pointers, 2)
{
    int calls = 0;
    MixedWorld *dst = destination(_i);
    Family f = build_family();
    mixed_sound_set(w, f.top, (MixedSound){8, &f});
    mixed_sound_set(w, f.grandchild, (MixedSound){8, &f});
    mixed_bag_add(w, f.top)->grid[0][0] = f.grandchild;
    mixed_note_add(w, f.top)->user = &f;
    mixed_sound_set_hooks(dst, (MixedSoundHooks){.added = start_voice, .context = &calls});
    Family c = clone_family(dst, f);
    ck_assert_int_eq(calls, 2);
    ck_assert_ptr_eq(mixed_sound_get(dst, c.top)->voice, &calls);
    ck_assert_ptr_eq(mixed_note_get(dst, c.top)->user, &f);
}

static void clone_in_hook(MixedWorld *world, MrtEntity e, MixedSound *sound, void *family)
{
    (void)e, (void)sound;
    clone_family(world, *(Family *)family);
}

TEST(a_hook_may_clone_during_a_clone_and_during_a_destroy)
{
    Family f = build_family();
    MrtEntity top = child_of(w, MRT_NULL);
    mixed_sound_add(w, top);
    mixed_sound_add(w, child_of(w, top));
    mixed_sound_set_hooks(w, (MixedSoundHooks){clone_in_hook, clone_in_hook, &f});
    MrtEntity clone = mixed_entity_clone(w, w, top);
    ck_assert_uint_eq(mixed_entity_count(w), 7 + 2 + 2 * 4);
    assert_ok(mixed_entity_destroy(w, clone));
    ck_assert_uint_eq(mixed_entity_count(w), 7 + 4 * 4);
    mixed_sound_set_hooks(w, (MixedSoundHooks){0});
}

TEST(a_long_chain_is_cloned_into_a_world_that_just_holds_it)
{
    enum { LENGTH = 100000 };
    restart(&other, (MrtWorldDesc){.capacity = LENGTH});
    MrtEntity top = child_of(w, MRT_NULL), last = top;
    for (int i = 1; i < LENGTH; i++)
        last = child_of(w, last);
    mixed_bag_add(w, top)->grid[0][0] = last;
    MrtEntity clone = mixed_entity_clone(other, w, top);
    ck_assert_uint_eq(mixed_scene_depth(other, mixed_bag_get(other, clone)->grid[0][0]), LENGTH - 1);
}

TEST(clones_of_many_masks_each_find_memory_in_a_new_world)
{
    MrtEntity top = mixed_entity_create(w);
    for (unsigned bits = 0; bits < 1u << MIXED_MASK_BITS; bits++) {
        MrtEntity e = mixed_entity_create(w);
        mixed_scene_set_parent(w, e, top);
        for (MrtId id = 0; id < MIXED_MASK_BITS; id++)
            if (id != MIXED_ID_SOUND && (bits >> id & 1))
                assert_ok(mixed_entity_add(w, e, id));
    }
    ck_assert_uint_eq(mixed_scene_child_count(other, mixed_entity_clone(other, w, top)),
                      1u << MIXED_MASK_BITS);
    ck_assert_uint_eq(mixed_bag_count(other), mixed_bag_count(w));
}

static void assert_clone_fails(MrtEntity e, MrtStatus status, const char *cause)
{
    uint64_t before = mixed_world_hash(other);
    assert_fails(mrt_is_null(mixed_entity_clone(other, w, e)), status);
    ck_assert_msg(strstr(errors.message, cause), "%s", errors.message);
    ck_assert_uint_eq(mixed_world_hash(other), before);
    ck_assert_pstr_eq(mixed_world_validate(other), NULL);
}

TEST(a_clone_that_fails_changes_nothing)
{
    Family f = build_family();
    mixed_bag_add(w, f.top)->slots[0].name = mixed_string_intern(w, "oak");
    mixed_sound_add(w, f.top);
    mixed_sound_add(w, f.grandchild);
    MrtEntity dead = mixed_entity_create(w);
    mixed_entity_destroy(w, dead);
    assert_clone_fails(dead, MRT_DEAD, "clone");
    assert_clone_fails(MRT_NULL, MRT_DEAD, "clone");

    assert_ok(mixed_entity_spawn(other, MIXED_MASK(MIXED_ID_SOUND), 3, NULL));
    assert_clone_fails(f.top, MRT_FULL, "Sound");

    restart(&other, (MrtWorldDesc){.capacity = 4});
    mixed_entity_create(other);
    assert_clone_fails(f.top, MRT_FULL, "entit");

    restart(&other, (MrtWorldDesc){.string_bytes = 16});
    mixed_bag_add(w, f.grandchild)->slots[1].name = mixed_string_intern(w, "a name that does not fit");
    assert_clone_fails(f.top, MRT_FULL, "string");
    ck_assert_uint_eq(mixed_string_intern(other, "elm"), 1);
    ck_assert_uint_eq(mixed_string_intern(other, "oak"), 2);
}
