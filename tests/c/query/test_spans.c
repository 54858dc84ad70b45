/* Loops over runs of values that lie side by side. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

/// Requires the spans to hold just what the plain loop visits, at the same addresses. Returns their number.
static size_t count_spans(void)
{
    size_t spans = 0;
    CoreMixed it = core_mixed_begin(w);
    for (CoreMixedSpan s = core_mixed_spans(w); core_mixed_next_span(&s); spans++) {
        require(s.count > 0 && mrt_is_null(core_mixed_span_entity(&s, s.count)));
        for (size_t i = 0; i < s.count; i++) {
            require(core_mixed_next(&it) && mrt_same(core_mixed_span_entity(&s, i), it.entity));
            require(s.score + i == it.score && (s.heat ? s.heat + i : NULL) == it.heat);
        }
    }
    require(!core_mixed_next(&it));
    return spans;
}

TEST(one_spawn_is_one_span)
{
    ck_assert_uint_eq(count_spans(), 0);
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT), 5000, NULL));
    ck_assert_uint_eq(count_spans(), 1);
}

TEST(a_span_ends_at_a_gap_and_where_an_optional_type_starts_or_stops)
{
    MrtEntity e[1024];
    restart((MrtWorldDesc){.capacity = COUNT_OF(e)});
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), COUNT_OF(e), e));
    assert_ok(core_frozen_add(w, e[63]));
    ck_assert_uint_eq(count_spans(), 2);
    assert_ok(core_entity_destroy(w, e[128]));
    ck_assert_uint_eq(count_spans(), 3);
    core_heat_add(w, e[500]);
    ck_assert_uint_eq(count_spans(), 5);
    core_heat_add(w, e[1023]);
    ck_assert_uint_eq(count_spans(), 6);
}

TEST(spans_agree_with_the_plain_loop_however_values_were_shuffled)
{
    MrtEntity e[700];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT), COUNT_OF(e), e));
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        MrtEntity a = e[random_below(&random, COUNT_OF(e))];
        MrtEntity b = e[random_below(&random, COUNT_OF(e))];
        core_score_remove(w, a);
        core_score_remove(w, b);
        core_heat_remove(w, b);
        core_score_add(w, a);
        core_score_add(w, b);
        core_heat_add(w, a);
        require(count_spans() > 0);
    }
}

TEST(a_word_of_many_short_runs_goes_one_entity_at_a_time)
{
    MrtEntity e[192];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), COUNT_OF(e), e));
    for (size_t i = 64; i < 128; i += 4)
        assert_ok(core_frozen_add(w, e[i]));
    ck_assert_uint_eq(count_spans(), 1 + 48 + 1);
}

TEST(a_span_leaves_out_entities_created_after_it_began)
{
    scored(1);
    MrtEntity freed = scored(2);
    scored(4);
    assert_ok(core_entity_destroy(w, freed));
    CoreScoredSpan s = core_scored_spans(w);
    scored(8);
    scored(16);
    int sum = 0;
    while (core_scored_next_span(&s)) {
        for (size_t i = 0; i < s.count; i++)
            sum += s.score[i].value;
    }
    ck_assert_int_eq(sum, 5);
}

TEST(a_span_may_write_values_and_mark_entities_for_the_sweep)
{
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_PHYSICS), 100, NULL));
    for (CoreMovingSpan s = core_moving_spans(w); core_moving_next_span(&s);) {
        for (size_t i = 0; i < s.count; i++) {
            s.physics[i].position.y += 2;
            if (core_moving_span_entity(&s, i).index < 99)
                require(core_entity_destroy_later(w, core_moving_span_entity(&s, i)) == MRT_OK);
        }
    }
    assert_ok(core_world_sweep(w));
    ck_assert_uint_eq(core_entity_count(w), 1);
    ck_assert_float_eq(core_physics_get(w, core_moving_first(w))->position.y, 2);
}
