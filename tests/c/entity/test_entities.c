/* Creating and destroying entities, and what their handles mean afterwards. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

static void assert_dead(MrtEntity e)
{
    ck_assert(!core_entity_alive(w, e));
    ck_assert(!core_score_get(w, e) && !core_score_edit(w, e) && !core_score_has(w, e) &&
              !core_frozen_has(w, e));
    ck_assert_int_eq(core_score_remove(w, e), MRT_DEAD);
    ck_assert_int_eq(core_body_remove(w, e), MRT_DEAD);
    ck_assert_int_eq(core_frozen_remove(w, e), MRT_DEAD);
    ck_assert(core_mask_same(core_mask_of(w, e), CORE_MASK_NONE));
    ck_assert_int_eq(errors.count, 0);

    assert_fails(!core_score_add(w, e), MRT_DEAD);
    assert_fails(!core_score_set(w, e, (CoreScore){-1}), MRT_DEAD);
    assert_fails(!core_body_add(w, e), MRT_DEAD);
    assert_refused(core_frozen_add(w, e), MRT_DEAD);
    assert_refused(core_entity_destroy_later(w, e), MRT_DEAD);
    assert_refused(core_entity_destroy(w, e), MRT_DEAD);
    ck_assert(mrt_same(errors.entity, e));
}

TEST(an_entity_lives_until_it_is_destroyed)
{
    MrtEntity a = scored(1);
    MrtEntity b = scored(2);
    ck_assert(!mrt_is_null(a) && !mrt_same(a, b) && core_entity_alive(w, a));
    ck_assert_uint_eq(core_entity_count(w), 2);
    assert_ok(core_entity_destroy(w, a));
    assert_dead(a);
    ck_assert_uint_eq(core_entity_count(w), 1);
    ck_assert_uint_eq(core_score_count(w), 1);
    ck_assert_int_eq(core_score_get(w, b)->value, 2);
}

TEST(the_null_handle_is_never_valid)
{
    assert_dead(MRT_NULL);
    ck_assert_uint_eq(scored(1).index, 0);
    assert_dead(MRT_NULL);
}

TEST(handles_that_were_never_issued_are_dead)
{
    MrtEntity e = scored(1);
    assert_dead((MrtEntity){e.index, e.generation + 2});
    assert_dead((MrtEntity){e.index + 1, 0});
    assert_dead((MrtEntity){e.index + 1, 1});
    assert_dead((MrtEntity){500000, 1});
    assert_dead((MrtEntity){UINT32_MAX, UINT32_MAX});
    assert_ok(core_entity_destroy(w, e));
    assert_dead((MrtEntity){e.index, e.generation + 1});
}

TEST(a_stale_handle_does_not_reach_the_next_owner_of_its_index)
{
    MrtEntity stale = scored(1);
    assert_ok(core_frozen_add(w, stale));
    assert_ok(core_entity_destroy(w, stale));
    MrtEntity heir = scored(2);
    ck_assert_uint_eq(heir.index, stale.index);
    assert_dead(stale);
    assert_ok(core_world_sweep(w));
    ck_assert(core_mask_same(core_mask_of(w, heir), CORE_MASK(CORE_ID_SCORE)));
    ck_assert_int_eq(core_score_get(w, heir)->value, 2);
}

TEST(a_full_world_refuses_and_changes_nothing)
{
    restart((MrtWorldDesc){.capacity = 4});
    MrtEntity e[4];
    for (int i = 0; i < 4; i++)
        e[i] = scored(10 * (i + 1));
    assert_fails(mrt_is_null(core_entity_create(w)), MRT_FULL);
    ck_assert_uint_eq(core_entity_count(w), 4);

    assert_ok(core_entity_destroy(w, e[1]));
    assert_refused(core_entity_destroy(w, e[1]), MRT_DEAD);
    e[1] = scored(50);
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += core_score_get(w, e[i])->value;
    ck_assert_int_eq(sum, 130);
}

TEST(the_lowest_free_index_comes_first)
{
    MrtEntity e[200];
    for (int i = 0; i < 200; i++)
        e[i] = scored(i);
    assert_ok(core_entity_destroy(w, e[70]));
    assert_ok(core_entity_destroy(w, e[3]));
    assert_ok(core_entity_destroy(w, e[150]));
    const uint32_t expected[] = {3, 70, 150, 200};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_uint_eq(core_entity_create(w).index, expected[i]);
}

TEST(an_index_whose_generation_runs_out_is_retired)
{
    MrtEntity first = scored(1);
    assert_ok(core_entity_destroy(w, first));
    // Only a save can hold the very last generation. handles/test_counter_limits.c has the usual end.
    ((MrtiWorld *)w)->entities.generations[first.index] = UINT32_MAX - 1;
    MrtEntity last = scored(2);
    ck_assert(mrt_same(last, (MrtEntity){first.index, UINT32_MAX}));
    assert_ok(core_entity_destroy(w, last));

    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 1100; i++)
            require(scored(i).index != first.index);
        assert_ok(core_entity_spawn(w, CORE_MASK_NONE, 1100, NULL));
        assert_dead(first);
        assert_dead(last);
        assert_dead(MRT_NULL);
        ck_assert_pstr_eq(core_world_validate(w), NULL);
        assert_ok(core_world_clear(w));
    }
}

TEST(a_marked_entity_is_fully_alive_until_the_sweep)
{
    MrtEntity marked = scored(1);
    MrtEntity spared = scored(2);
    assert_ok(core_entity_destroy_later(w, marked));
    assert_ok(core_entity_destroy_later(w, marked));
    ck_assert_ptr_nonnull(core_light_add(w, marked));
    ck_assert_uint_eq(core_scored_count(w), 2);
    assert_ok(core_world_sweep(w));
    assert_dead(marked);
    ck_assert(core_entity_alive(w, spared));
    ck_assert_uint_eq(core_light_count(w), 0);
}

TEST(a_mark_does_not_pass_to_the_next_owner_of_the_index)
{
    MrtEntity marked = scored(1);
    assert_ok(core_entity_destroy_later(w, marked));
    assert_ok(core_entity_destroy(w, marked));
    MrtEntity heir = scored(2);
    assert_ok(core_world_sweep(w));
    ck_assert(core_entity_alive(w, heir));

    assert_ok(core_entity_destroy_later(w, heir));
    assert_ok(core_world_clear(w));
    heir = scored(3);
    assert_ok(core_world_sweep(w));
    ck_assert(core_entity_alive(w, heir));
}
