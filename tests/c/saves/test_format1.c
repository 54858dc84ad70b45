/* A file in format 1, which every later version must load with these contents. */
#include "fixture.h"
#include "format1_live.h"

static const MrtEntity e[] = {{0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}}, deferred = {1024, 1}, body = {1025, 1};

static void set_up(void)
{
    create_worlds();
    assert_ok(kept_world_load(target, getenv("FORMAT1_SAVE")));
}

FIXTURE(set_up, destroy_worlds);

TEST(it_equals_the_world_that_was_saved)
{
    populate(source);
    ck_assert_uint_eq(kept_world_hash(target), kept_world_hash(source));
}

TEST(it_holds_every_kind_of_field)
{
    const KeptNumbers *n = kept_numbers_get(target, e[0]);
    ck_assert(n->flag && n->letter == 'q' && n->native == -5 && n->size == 6);
    ck_assert(n->i8 == INT8_MIN && n->i16 == -300 && n->i32 == -70000 && n->i64 == INT64_MIN);
    ck_assert(n->u8 == 200 && n->u16 == 60000 && n->u32 == 4000000000u && n->u64 == UINT64_MAX);
    ck_assert(n->single == 0.1f && n->real == -0.1 && n->extended == 2.5L);

    const KeptBag *bag = kept_bag_get(target, e[0]);
    ck_assert(bag->slots[0].count == 1 && bag->slots[1].count == 9 && bag->slots[1].mood == KEPT_MOOD_LOST);
    ck_assert(bag->grid[1][2] == -12 && mrt_same(bag->owner, e[2]));
    ck_assert_str_eq(bag->title, "loot");
    ck_assert_str_eq(kept_string_text(target, bag->name), "bag");
    ck_assert_str_eq(kept_string_text(target, bag->slots[1].label), "arrows");
    ck_assert_str_eq(kept_string_text(target, kept_mesh_get(target, bag->mesh)->path), "café.obj");

    const KeptView *view = kept_view_get(target);
    ck_assert(view->centre.y == -2.5 && view->turn.w == 1 && mrt_same(view->follows, e[1]));
    ck_assert(kept_sound_get(target, e[1])->id == 11 && kept_sound_get(target, e[1])->voice == 7);
    ck_assert(kept_body_get(target, body)->position.z == 3 && kept_frozen_has(target, body));
}

TEST(it_holds_trees_and_transforms)
{
    ck_assert(mrt_same(kept_scene_first_child(target, e[0]), e[2]));
    ck_assert(mrt_same(kept_scene_last_child(target, e[0]), e[1]));
    ck_assert(kept_pose_world(target, e[1]).position.x == 3 && !kept_pose_pinned(target, e[1]));
    ck_assert(kept_pose_world(target, e[2]).position.x == 4 && kept_pose_pinned(target, e[2]));
    ck_assert(kept_fade_world(target, e[1]).opacity == 0.25f && kept_icon_local(target, e[3]).degrees == 90);
    ck_assert(mrt_same(kept_follows_parent(target, e[3]), e[4]));
    assert_ok(kept_follows_set_parent(target, e[3], MRT_NULL));
    ck_assert(mrt_same(kept_follows_parent(target, e[4]), e[3]));
}

TEST(it_decides_the_future)
{
    ck_assert(mrt_same(kept_entity_create(target), (MrtEntity){6, 3}));
    KeptMeshKey key = kept_mesh_insert(target, kept_mesh_default());
    ck_assert(key.index == 0 && key.generation == 3);
    ck_assert(kept_bag_add(target, e[1]) == kept_bag_get(target, e[0]) - 1);
    ck_assert(kept_entity_alive(target, deferred));
    assert_ok(kept_world_sweep(target));
    MrtEntity next;
    assert_ok(kept_entity_spawn(target, KEPT_MASK(KEPT_ID_BODY, KEPT_ID_FROZEN), 1, &next));
    ck_assert(mrt_same(next, (MrtEntity){deferred.index, 3}));
}

TEST(it_loads_into_counted_arrays_and_text)
{
    LaterWorld *w = later_world_create(NULL);
    assert_ok(later_world_load(w, getenv("FORMAT1_SAVE")));
    const LaterBag *bag = later_bag_get(w, e[0]);
    ck_assert(bag->used == 2 && bag->slots[1].count == 9 && bag->slots[1].mood == LATER_MOOD_LOST);
    ck_assert_str_eq(bag->slots[1].label, "arr");
    ck_assert_str_eq(later_string_text(w, bag->title), "loot");
    ck_assert_str_eq(bag->name, "bag");
    ck_assert_pstr_eq(later_world_validate(w), NULL);
    later_world_destroy(w);
}
