/* The calls on one list, typed and by id. */
#include "fixture.h"

FIXTURE(set_up_colony, tear_down_colony);

TEST(elements_keep_their_order)
{
    ck_assert(!colony_numbers_has(w, a) && colony_numbers_get(w, a).count == 0);
    assert_ok(colony_numbers_push(w, a, 2));
    assert_ok(colony_numbers_insert(w, a, 0, 1));
    assert_ok(colony_numbers_insert(w, a, 2, 4));
    assert_ok(colony_numbers_insert(w, a, 2, 3));
    assert_ok(colony_numbers_add(w, a));
    assert_numbers(a, 1, 2, 3, 4);
    assert_ok(colony_numbers_erase(w, a, 1));
    colony_numbers_edit(w, a).values[0] = 9;
    assert_numbers(a, 9, 3, 4);
    assert_ok(colony_numbers_resize(w, a, 1));
    assert_ok(colony_numbers_resize(w, a, 3));
    assert_numbers(a, 9, 0, 0);
    assert_ok(colony_numbers_set(w, a, NULL, 0));
    ck_assert(colony_numbers_has(w, a) && colony_numbers_count(w) == 1);
    assert_ok(colony_numbers_remove(w, a));
    ck_assert_int_eq(colony_numbers_remove(w, a), MRT_MISSING);
}

TEST(a_refused_call_changes_nothing)
{
    assert_ok(colony_numbers_resize(w, a, 300));
    MrtEntity dead = colony_entity_create(w);
    colony_entity_destroy(w, dead);
    uint64_t hash = colony_world_hash(w);
    assert_refused(colony_numbers_push(w, a, 1), MRT_FULL);
    assert_said("its capacity is 300");
    assert_refused(colony_numbers_insert(w, b, 0, 1), MRT_FULL);
    assert_refused(colony_numbers_set(w, b, INTS(1)), MRT_FULL);
    assert_refused(colony_path_resize(w, b, SIZE_MAX), MRT_FULL);
    assert_refused(colony_path_resize(w, b, 8 * 256 + 1), MRT_FULL);
    assert_refused(colony_numbers_insert(w, b, 1, 1), MRT_INVALID);
    assert_refused(colony_numbers_erase(w, a, 300), MRT_INVALID);
    assert_refused(colony_numbers_erase(w, b, 0), MRT_INVALID);
    assert_refused(colony_numbers_set(w, a, NULL, 1), MRT_INVALID);
    assert_refused(colony_numbers_push(w, dead, 1), MRT_DEAD);
    assert_refused(colony_numbers_erase(w, MRT_NULL, 0), MRT_DEAD);
    assert_fails(mrt_is_null(colony_entity_clone(w, w, a)), MRT_FULL);
    ck_assert_uint_eq(colony_world_hash(w), hash);
}

TEST(the_capacity_counts_elements_and_not_lists)
{
    assert_ok(colony_entity_spawn(w, COLONY_MASK(COLONY_ID_CARGO), 100, NULL));
    ck_assert_uint_eq(colony_cargo_count(w), 100);
    assert_ok(colony_cargo_resize(w, a, 40));
    ck_assert_int_eq(colony_cargo_get(w, a).values[39].amount, 1);
    colony_entity_destroy(w, a);
    assert_ok(colony_cargo_resize(w, b, 40));
}

TEST(set_takes_part_of_its_own_list)
{
    assert_ok(colony_numbers_set(w, a, INTS(1, 2, 3, 4)));
    assert_ok(colony_numbers_set(w, a, colony_numbers_get(w, a).values + 1, 3));
    assert_numbers(a, 2, 3, 4);
}

TEST(elements_may_be_aligned_or_arrays)
{
    assert_ok(colony_colours_push(w, a, (ColonyRgb){1, 2, 3}));
    for (int i = 0; i < 200; i++) {
        MrtEntity e = i % 3 ? a : b;
        assert_ok(colony_wides_push(w, e, (ColonyWide){i}));
        ck_assert_uint_eq((uintptr_t)colony_wides_get(w, e).values % 256, 0);
        assert_ok(colony_colours_push(w, e, colony_colours_get(w, a).values[0]));
    }
    ck_assert(colony_colours_get(w, b).values[66][2] == 3);
}

TEST(a_mask_or_a_prefab_gives_an_empty_list)
{
    MrtEntity spawned[70];
    assert_ok(colony_walker_spawn_many(w, NULL, 70, spawned));
    assert_ok(colony_entity_spawn(w, COLONY_MASK(COLONY_ID_PATH), 1, spawned));
    for (size_t i = 0; i < COUNT_OF(spawned); i++) {
        ck_assert(colony_mask_has(colony_mask_of(w, spawned[i]), COLONY_ID_PATH));
        ck_assert_uint_eq(colony_path_get(w, spawned[i]).count, 0);
    }
}

TEST(calls_by_id_deal_in_views)
{
    const MrtType *type = colony_world_type(w, COLONY_ID_NUMBERS);
    ck_assert(type->role == MRT_ROLE_LIST && type->capacity == 300 && type->size == sizeof(MrtListView));
    ck_assert(type->element->size == sizeof(int) && type->element->fields[0].kind == MRT_KIND_INT);
    assert_ok(colony_entity_set(w, a, COLONY_ID_NUMBERS, &(MrtListView){INTS(5, 6)}));
    assert_ok(colony_entity_add(w, a, COLONY_ID_NUMBERS));
    assert_ok(colony_entity_set(w, b, COLONY_ID_NUMBERS, colony_entity_get(w, a, COLONY_ID_NUMBERS)));
    assert_fails(!colony_entity_edit(w, a, COLONY_ID_NUMBERS), MRT_INVALID);
    assert_ok(colony_entity_remove(w, a, COLONY_ID_NUMBERS));
    ck_assert(!colony_entity_has(w, a, COLONY_ID_NUMBERS));
    assert_numbers(b, 5, 6);
}

TEST(a_dump_shows_the_elements)
{
    colony_numbers_set(w, a, INTS(5, 6));
    colony_path_resize(w, a, 2);
    colony_wides_push(w, a, (ColonyWide){4});
    colony_friends_add(w, a);
    char text[256];
    colony_entity_dump(w, a, text, sizeof text);
    ck_assert_str_eq(text, "entity 0:1\n  Numbers {5, 6}\n  Path {{0, 0}, {0, 0}}\n  Wides {{.number = 4}}\n"
                           "  Friends {}\n");
}
