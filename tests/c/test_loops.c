/* Changing the world inside a loop. */
#include "lab.h"

START_TEST(removing_the_tag_of_the_loop_skips_nobody)
{
    LabMask frozen = LAB_MASK(LAB_ID_FROZEN);
    assert_ok(lab_entity_spawn(w, frozen, 100, NULL));
    int visits = 0;
    for (LabQuery it = lab_query_begin(w, frozen, LAB_MASK_NONE); lab_query_next(&it); visits++)
        require(lab_frozen_remove(w, it.entity) == MRT_OK);
    ck_assert_int_eq(visits, 100);
    ck_assert_uint_eq(lab_frozen_count(w), 0);
}
END_TEST

START_TEST(an_entity_destroyed_before_its_turn_is_not_visited)
{
    MrtEntity a = scored(1);
    MrtEntity b = scored(2);
    int visits = 0;
    for (LabScored it = lab_scored_begin(w); lab_scored_next(&it); visits++) {
        assert_ok(lab_entity_destroy(w, a));
        assert_ok(lab_entity_destroy(w, b));
    }
    ck_assert_int_eq(visits, 1);
}
END_TEST

START_TEST(newcomers_are_not_visited_even_in_freed_indexes)
{
    MrtEntity e[200];
    for (int i = 0; i < 200; i++)
        e[i] = scored(i);
    for (int i = 100; i < 150; i++)
        require(lab_entity_destroy(w, e[i]) == MRT_OK);
    int visits = 0;
    for (LabScored it = lab_scored_begin(w); lab_scored_next(&it); visits++) {
        require(it.score->value >= 0);
        scored(-1);
        lab_score_edit(w, spawn_one(LAB_MASK(LAB_ID_SCORE)))->value = -1;
    }
    ck_assert_int_eq(visits, 150);
    ck_assert_uint_eq(lab_scored_count(w), 450);
}
END_TEST

START_TEST(an_entity_is_visited_if_it_matches_at_its_turn)
{
    MrtEntity passed = lab_entity_create(w);
    scored(1);
    MrtEntity joins = lab_entity_create(w);
    MrtEntity leaves = scored(3);
    MrtEntity returns = scored(4);
    LabScored it = lab_scored_begin(w);
    ck_assert(lab_scored_next(&it));
    lab_score_add(w, passed);
    lab_score_add(w, joins);
    assert_ok(lab_disabled_add(w, leaves));
    assert_ok(lab_score_remove(w, returns));
    lab_score_add(w, returns);
    ck_assert(lab_scored_next(&it) && mrt_same(it.entity, joins));
    ck_assert(lab_scored_next(&it) && mrt_same(it.entity, returns));
    ck_assert(!lab_scored_next(&it));
}
END_TEST

START_TEST(a_copied_iterator_goes_on_from_the_same_place)
{
    for (int i = 0; i < 70; i++)
        scored(i);
    int pairs = 0;
    for (LabScored a = lab_scored_begin(w); lab_scored_next(&a);) {
        for (LabScored b = a; lab_scored_next(&b); pairs++)
            require(a.score->value < b.score->value);
    }
    ck_assert_int_eq(pairs, 70 * 69 / 2);
}
END_TEST

START_TEST(an_inner_loop_sees_what_the_outer_one_created)
{
    scored(1);
    scored(2);
    int outer = 0;
    int inner = 0;
    for (LabScored a = lab_scored_begin(w); lab_scored_next(&a); outer++) {
        scored(0);
        for (LabScored b = lab_scored_begin(w); lab_scored_next(&b);)
            inner++;
    }
    ck_assert_int_eq(outer, 2);
    ck_assert_int_eq(inner, 3 + 4);
}
END_TEST

START_TEST(a_loop_that_ended_stays_ended)
{
    scored(1);
    MrtEntity late = lab_entity_create(w);
    LabScored it = lab_scored_begin(w);
    ck_assert(lab_scored_next(&it));
    ck_assert(!lab_scored_next(&it));
    lab_score_add(w, late);
    ck_assert(!lab_scored_next(&it));
}
END_TEST

START_TEST(a_clear_inside_a_loop_ends_it)
{
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE), 3000, NULL));
    int visits = 0;
    for (LabScored it = lab_scored_begin(w); lab_scored_next(&it); visits++) {
        assert_ok(lab_world_clear(w));
        assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE), 100, NULL));
    }
    ck_assert_int_eq(visits, 1);
}
END_TEST

TCase *loop_tests(void)
{
    return lab_case(
        "loops",
        TESTS(removing_the_tag_of_the_loop_skips_nobody, an_entity_destroyed_before_its_turn_is_not_visited,
              newcomers_are_not_visited_even_in_freed_indexes, an_entity_is_visited_if_it_matches_at_its_turn,
              a_copied_iterator_goes_on_from_the_same_place, an_inner_loop_sees_what_the_outer_one_created,
              a_loop_that_ended_stays_ended, a_clear_inside_a_loop_ends_it));
}
