/* Loops over runs of values that lie side by side. */
#include "lab.h"

/// Requires the spans to hold just what the plain loop visits, at the same addresses. Gives their number.
static size_t count_spans(void)
{
    size_t spans = 0;
    LabMixed it = lab_mixed_begin(w);
    for (LabMixedSpan s = lab_mixed_spans(w); lab_mixed_next_span(&s); spans++) {
        require(s.count > 0 && mrt_is_null(lab_mixed_span_entity(&s, s.count)));
        for (size_t i = 0; i < s.count; i++) {
            require(lab_mixed_next(&it) && mrt_same(lab_mixed_span_entity(&s, i), it.entity));
            require(s.score + i == it.score && (s.heat ? s.heat + i : NULL) == it.heat);
        }
    }
    require(!lab_mixed_next(&it));
    return spans;
}

START_TEST(one_spawn_is_one_span)
{
    ck_assert_uint_eq(count_spans(), 0);
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE, LAB_ID_HEAT), 5000, NULL));
    ck_assert_uint_eq(count_spans(), 1);
}
END_TEST

START_TEST(a_span_ends_at_a_gap_and_where_an_optional_type_starts_or_stops)
{
    MrtEntity e[1024];
    restart((MrtWorldDesc){.capacity = COUNT_OF(e)});
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE), COUNT_OF(e), e));
    assert_ok(lab_frozen_add(w, e[63]));
    ck_assert_uint_eq(count_spans(), 2);
    assert_ok(lab_entity_destroy(w, e[128]));
    ck_assert_uint_eq(count_spans(), 3);
    lab_heat_add(w, e[500]);
    ck_assert_uint_eq(count_spans(), 5);
    lab_heat_add(w, e[1023]);
    ck_assert_uint_eq(count_spans(), 6);
}
END_TEST

START_TEST(spans_agree_with_the_plain_loop_however_values_were_shuffled)
{
    MrtEntity e[700];
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE, LAB_ID_HEAT), COUNT_OF(e), e));
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        MrtEntity a = e[random_below(&random, COUNT_OF(e))];
        MrtEntity b = e[random_below(&random, COUNT_OF(e))];
        lab_score_remove(w, a);
        lab_score_remove(w, b);
        lab_heat_remove(w, b);
        lab_score_add(w, a);
        lab_score_add(w, b);
        lab_heat_add(w, a);
        require(count_spans() > 0);
    }
}
END_TEST

START_TEST(a_span_leaves_out_entities_created_after_it_began)
{
    scored(1);
    MrtEntity freed = scored(2);
    scored(4);
    assert_ok(lab_entity_destroy(w, freed));
    LabScoredSpan s = lab_scored_spans(w);
    scored(8);
    scored(16);
    int sum = 0;
    while (lab_scored_next_span(&s)) {
        for (size_t i = 0; i < s.count; i++)
            sum += s.score[i].value;
    }
    ck_assert_int_eq(sum, 5);
}
END_TEST

START_TEST(a_span_may_write_values_and_mark_entities_for_the_sweep)
{
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_PHYSICS), 100, NULL));
    for (LabMovingSpan s = lab_moving_spans(w); lab_moving_next_span(&s);) {
        for (size_t i = 0; i < s.count; i++) {
            s.physics[i].position.y += 2;
            if (lab_moving_span_entity(&s, i).index < 99)
                require(lab_entity_destroy_later(w, lab_moving_span_entity(&s, i)) == MRT_OK);
        }
    }
    assert_ok(lab_world_sweep(w));
    ck_assert_uint_eq(lab_entity_count(w), 1);
    ck_assert_float_eq(lab_physics_get(w, lab_moving_first(w))->position.y, 2);
}
END_TEST

TCase *span_tests(void)
{
    return lab_case("spans", TESTS(one_spawn_is_one_span,
                                   a_span_ends_at_a_gap_and_where_an_optional_type_starts_or_stops,
                                   spans_agree_with_the_plain_loop_however_values_were_shuffled,
                                   a_span_leaves_out_entities_created_after_it_began,
                                   a_span_may_write_values_and_mark_entities_for_the_sweep));
}
