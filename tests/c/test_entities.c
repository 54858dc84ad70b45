/* Creating and destroying entities, and what their handles mean afterwards. */
#include "lab.h"

static void assert_dead(MrtEntity e)
{
    ck_assert(!lab_entity_alive(w, e));
    ck_assert(!lab_score_get(w, e) && !lab_score_edit(w, e) && !lab_score_has(w, e) && !lab_frozen_has(w, e));
    ck_assert_int_eq(lab_score_remove(w, e), MRT_DEAD);
    ck_assert_int_eq(lab_body_remove(w, e), MRT_DEAD);
    ck_assert_int_eq(lab_frozen_remove(w, e), MRT_DEAD);
    ck_assert(lab_mask_same(lab_mask_of(w, e), LAB_MASK_NONE));
    ck_assert_int_eq(errors.count, 0);

    assert_fails(!lab_score_add(w, e), MRT_DEAD);
    assert_fails(!lab_score_set(w, e, (LabScore){-1}), MRT_DEAD);
    assert_fails(!lab_body_add(w, e), MRT_DEAD);
    assert_refused(lab_frozen_add(w, e), MRT_DEAD);
    assert_refused(lab_entity_destroy_later(w, e), MRT_DEAD);
    assert_refused(lab_entity_destroy(w, e), MRT_DEAD);
    ck_assert(mrt_same(errors.entity, e));
}

START_TEST(an_entity_lives_until_it_is_destroyed)
{
    MrtEntity a = scored(1);
    MrtEntity b = scored(2);
    ck_assert(!mrt_is_null(a) && !mrt_same(a, b) && lab_entity_alive(w, a));
    ck_assert_uint_eq(lab_entity_count(w), 2);
    assert_ok(lab_entity_destroy(w, a));
    assert_dead(a);
    ck_assert_uint_eq(lab_entity_count(w), 1);
    ck_assert_uint_eq(lab_score_count(w), 1);
    ck_assert_int_eq(lab_score_get(w, b)->value, 2);
}
END_TEST

START_TEST(the_null_handle_is_never_valid)
{
    assert_dead(MRT_NULL);
    ck_assert_uint_eq(scored(1).index, 0);
    assert_dead(MRT_NULL);
}
END_TEST

START_TEST(handles_that_were_never_issued_are_dead)
{
    MrtEntity e = scored(1);
    assert_dead((MrtEntity){e.index, e.generation + 2});
    assert_dead((MrtEntity){e.index + 1, 0});
    assert_dead((MrtEntity){e.index + 1, 1});
    assert_dead((MrtEntity){500000, 1});
    assert_dead((MrtEntity){UINT32_MAX, UINT32_MAX});
    assert_ok(lab_entity_destroy(w, e));
    assert_dead((MrtEntity){e.index, e.generation + 1});
}
END_TEST

START_TEST(a_stale_handle_does_not_reach_the_next_owner_of_its_index)
{
    MrtEntity stale = scored(1);
    assert_ok(lab_frozen_add(w, stale));
    assert_ok(lab_entity_destroy(w, stale));
    MrtEntity heir = scored(2);
    ck_assert_uint_eq(heir.index, stale.index);
    assert_dead(stale);
    assert_ok(lab_world_sweep(w));
    ck_assert(lab_mask_same(lab_mask_of(w, heir), LAB_MASK(LAB_ID_SCORE)));
    ck_assert_int_eq(lab_score_get(w, heir)->value, 2);
}
END_TEST

START_TEST(a_full_world_refuses_and_changes_nothing)
{
    restart((MrtWorldDesc){.capacity = 4});
    MrtEntity e[4];
    for (int i = 0; i < 4; i++)
        e[i] = scored(10 * (i + 1));
    assert_fails(mrt_is_null(lab_entity_create(w)), MRT_FULL);
    ck_assert_uint_eq(lab_entity_count(w), 4);

    assert_ok(lab_entity_destroy(w, e[1]));
    assert_refused(lab_entity_destroy(w, e[1]), MRT_DEAD);
    e[1] = scored(50);
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += lab_score_get(w, e[i])->value;
    ck_assert_int_eq(sum, 130);
}
END_TEST

START_TEST(the_lowest_free_index_comes_first)
{
    MrtEntity e[200];
    for (int i = 0; i < 200; i++)
        e[i] = scored(i);
    assert_ok(lab_entity_destroy(w, e[70]));
    assert_ok(lab_entity_destroy(w, e[3]));
    assert_ok(lab_entity_destroy(w, e[150]));
    const uint32_t expected[] = {3, 70, 150, 200};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_uint_eq(lab_entity_create(w).index, expected[i]);
}
END_TEST

START_TEST(an_index_whose_generation_runs_out_is_retired)
{
    MrtEntity first = scored(1);
    assert_ok(lab_entity_destroy(w, first));
    // Only a save can hold the very last generation. faults/test_wear.c has the usual end.
    ((MrtiWorld *)w)->entities.generations[first.index] = UINT32_MAX - 1;
    MrtEntity last = scored(2);
    ck_assert(mrt_same(last, (MrtEntity){first.index, UINT32_MAX}));
    assert_ok(lab_entity_destroy(w, last));

    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 1100; i++)
            require(scored(i).index != first.index);
        assert_ok(lab_entity_spawn(w, LAB_MASK_NONE, 1100, NULL));
        assert_dead(first);
        assert_dead(last);
        assert_dead(MRT_NULL);
        ck_assert_pstr_eq(lab_world_validate(w), NULL);
        assert_ok(lab_world_clear(w));
    }
}
END_TEST

START_TEST(a_marked_entity_is_fully_alive_until_the_sweep)
{
    MrtEntity marked = scored(1);
    MrtEntity spared = scored(2);
    assert_ok(lab_entity_destroy_later(w, marked));
    assert_ok(lab_entity_destroy_later(w, marked));
    ck_assert_ptr_nonnull(lab_light_add(w, marked));
    ck_assert_uint_eq(lab_scored_count(w), 2);
    assert_ok(lab_world_sweep(w));
    assert_dead(marked);
    ck_assert(lab_entity_alive(w, spared));
    ck_assert_uint_eq(lab_light_count(w), 0);
}
END_TEST

START_TEST(a_mark_does_not_pass_to_the_next_owner_of_the_index)
{
    MrtEntity marked = scored(1);
    assert_ok(lab_entity_destroy_later(w, marked));
    assert_ok(lab_entity_destroy(w, marked));
    MrtEntity heir = scored(2);
    assert_ok(lab_world_sweep(w));
    ck_assert(lab_entity_alive(w, heir));

    assert_ok(lab_entity_destroy_later(w, heir));
    assert_ok(lab_world_clear(w));
    heir = scored(3);
    assert_ok(lab_world_sweep(w));
    ck_assert(lab_entity_alive(w, heir));
}
END_TEST

TCase *entity_tests(void)
{
    return lab_case("entities",
                    TESTS(an_entity_lives_until_it_is_destroyed, the_null_handle_is_never_valid,
                          handles_that_were_never_issued_are_dead,
                          a_stale_handle_does_not_reach_the_next_owner_of_its_index,
                          a_full_world_refuses_and_changes_nothing, the_lowest_free_index_comes_first,
                          an_index_whose_generation_runs_out_is_retired,
                          a_marked_entity_is_fully_alive_until_the_sweep,
                          a_mark_does_not_pass_to_the_next_owner_of_the_index));
}
