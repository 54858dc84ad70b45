#include "format2_contents.h"

#include <math.h>

Cast find_cast(const SampleWorld *w)
{
    return (Cast){sample_serial_find_by_number(w, 1), sample_serial_find_by_number(w, 2),
                  sample_serial_find_by_number(w, 3), sample_serial_find_by_number(w, 4),
                  sample_serial_find_by_number(w, 5)};
}

static void assert_numbers(const SampleNumbers *n)
{
    ck_assert(n->flag && n->letter == 'q' && n->native == -5 && n->size == 6);
    ck_assert(n->i8 == INT8_MIN && n->i16 == -300 && n->i32 == -70000 && n->i64 == INT64_MIN);
    ck_assert(n->u8 == 200 && n->u16 == 60000 && n->u32 == 4000000000u && n->u64 == UINT64_MAX);
    ck_assert(n->single == 0.1f && n->real == -0.1 && n->extended == 2.5L);
    ck_assert(n->endless == -INFINITY && n->zero == 0 && signbit(n->zero));
    ck_assert_mem_eq(&n->unusual, &(uint32_t){0xffc00001}, sizeof n->unusual);
    ck_assert(n->layers == (SAMPLE_LAYERS_GROUND | SAMPLE_LAYERS_WATER) && n->size2.x == 3 &&
              n->size2.y == 4);
    ck_assert(n->split.quot == 8 && n->split.rem == 9 && n->grid[0][0] == 1 && n->grid[1][2] == -12);
    ck_assert_mem_eq(n->raw, "caf\xe9", sizeof n->raw);
    ck_assert(n->pointer == NULL && n->scratch == 7);
}

static void assert_belongings(const SampleWorld *w, Cast cast, MrtEntity e)
{
    const SampleBag *bag = sample_bag_get(w, e);
    ck_assert(bag->used == 2 && bag->word_count == 2 && mrt_same(bag->owner, cast.camp));
    ck_assert(bag->items[0].id == 3 && bag->items[0].count == 1);
    ck_assert(bag->items[1].id == 4 && bag->items[1].count == 9);
    ck_assert_str_eq(sample_string_text(w, bag->items[1].note), "arrows");
    ck_assert_str_eq(bag->words[0], "déjà");
    ck_assert_str_eq(bag->words[1], "vu");
    const SampleMesh *mesh = sample_mesh_get(w, bag->mesh);
    ck_assert_str_eq(sample_string_text(w, mesh->path), "café.obj");
    ck_assert_str_eq(sample_string_text(w, mesh->name), "tent");

    const SampleOrder *order = sample_order_get(w, e);
    ck_assert(order->kind == SAMPLE_ORDER_KIND_ATTACK && mrt_same(order->attack, cast.scout));
    ck_assert(order->next_kind == SAMPLE_ORDER_KIND_MOVE && order->next.move.x == 5 &&
              order->next.move.y == 6);

    SamplePathView path = sample_path_get(w, e);
    ck_assert(path.count == 3 && path.values[0].x == 1 && path.values[2].y == 6);
    SampleCargoView cargo = sample_cargo_get(w, e);
    ck_assert(cargo.count == 1 && cargo.values[0].id == 8 && cargo.values[0].count == 1);
    ck_assert_str_eq(sample_string_text(w, cargo.values[0].note), "salt");
}

static void assert_values(const SampleWorld *w, Cast cast)
{
    ck_assert(sample_rules_get(w)->turn == 12 && mrt_same(sample_rules_get(w)->leader, cast.chief));
    ck_assert_uint_eq(sample_mesh_count(w), 2);
    ck_assert_str_eq(sample_name_get(w, cast.chief)->text, "chief");
    ck_assert_str_eq(sample_name_get(w, cast.twin)->text, "twin");
    ck_assert(!sample_name_has(w, cast.follower));

    const SampleHealth *chief = sample_health_get(w, cast.chief), *twin = sample_health_get(w, cast.twin);
    ck_assert(chief->points == 50 && chief->armour == 3 && twin->points == 50 && twin->armour == 0);
    ck_assert_int_eq(sample_health_get(w, cast.scout)->points, 10);
    ck_assert_int_eq(sample_order_get(w, cast.scout)->kind, SAMPLE_ORDER_KIND_IDLE);
    ck_assert(sample_path_has(w, cast.scout) && sample_path_get(w, cast.scout).count == 0);

    ck_assert(sample_idle_has(w, cast.twin) && sample_busy_has(w, cast.follower));
    ck_assert(sample_asleep_has_own(w, cast.camp) && !sample_asleep_has_own(w, cast.scout));
    ck_assert(sample_asleep_has(w, cast.scout) && sample_asleep_count(w) == 3);
    ck_assert(sample_cell_count_by_tile(w, 7) == 3 && mrt_same(sample_cell_find_by_tile(w, 8), cast.twin));
    ck_assert_uint_eq(sample_cell_count_by_region(w, sample_string_find(w, "north")), 2);
}

static void assert_relations(const SampleWorld *w, Cast cast)
{
    SampleLikesIter it = sample_likes_from(w, cast.chief);
    ck_assert(sample_likes_next(&it) && mrt_same(it.entity, cast.scout) && it.value->amount == 0.5f);
    ck_assert(sample_likes_next(&it) && mrt_same(it.entity, cast.camp) && it.value->amount == -2);
    ck_assert(sample_likes_has(w, cast.scout, cast.scout) && sample_likes_count(w) == 3);
    ck_assert(mrt_same(sample_targets_target(w, cast.scout), cast.follower) && sample_targets_count(w) == 1);
    ck_assert(sample_ally_has(w, cast.chief, cast.scout) && sample_ally_has(w, cast.scout, cast.chief));
}

static void assert_trees(SampleWorld *w, Cast cast)
{
    ck_assert(mrt_same(sample_scene_first_child(w, cast.camp), cast.chief));
    ck_assert(mrt_same(sample_scene_last_child(w, cast.camp), cast.scout));
    ck_assert(sample_pose_world(w, cast.chief).position.x == 3 && !sample_pose_pinned(w, cast.chief));
    ck_assert(sample_pose_world(w, cast.scout).position.x == 4 && sample_pose_pinned(w, cast.scout));
    ck_assert(sample_icon_local(w, cast.scout).degrees == 90);
    ck_assert(mrt_same(sample_follows_parent(w, cast.follower), cast.scout));
    ck_assert(mrt_same(sample_follows_suspended_parent(w, cast.scout), cast.follower));
}

void assert_sample_contents(SampleWorld *w)
{
    ck_assert_pstr_eq(sample_world_validate(w), NULL);
    ck_assert_uint_eq(sample_serial_count(w), 5);
    Cast cast = find_cast(w);
    assert_numbers(sample_numbers_get(w, cast.camp));
    assert_belongings(w, cast, cast.chief);
    assert_belongings(w, cast, cast.twin);
    assert_values(w, cast);
    assert_relations(w, cast);
    assert_trees(w, cast);
}
