/* Asking what changed after a moment. */
#include "lab.h"

START_TEST(add_set_edit_and_spawn_are_changes)
{
    MrtEntity e[5];
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_HEAT), 4, e));
    e[4] = lab_entity_create(w);
    ck_assert_uint_eq(lab_warmed_count(w, 0), 4);
    MrtTick since = lab_world_tick(w);
    ck_assert_uint_eq(lab_warmed_count(w, since), 0);

    lab_heat_set(w, e[1], (LabHeat){1});
    lab_heat_edit(w, e[2]);
    lab_heat_add(w, e[3]);
    lab_heat_add(w, e[4]);
    ck_assert(!lab_heat_changed(w, e[0], since));
    ck_assert(mrt_same(lab_warmed_first(w, since), e[1]));
    LabWarmed it = lab_warmed_begin(w, since);
    for (int i = 1; i < 5; i++)
        ck_assert(lab_heat_changed(w, e[i], since) && lab_warmed_next(&it) && mrt_same(it.entity, e[i]));
    ck_assert(!lab_warmed_next(&it));
}
END_TEST

START_TEST(only_loops_that_hand_out_writable_values_are_changes)
{
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_HEAT), 5000, NULL));
    MrtTick since = lab_world_tick(w);
    for (LabGauges it = lab_gauges_begin(w); lab_gauges_next(&it);)
        require(lab_heat_get(w, it.entity) == it.heat);
    for (LabGaugesSpan s = lab_gauges_spans(w); lab_gauges_next_span(&s);)
        require(s.heat);
    ck_assert(lab_heating_count(w) == 5000 && !mrt_is_null(lab_heating_first(w)));
    ck_assert_uint_eq(lab_warmed_count(w, since), 0);

    LabHeating it = lab_heating_begin(w);
    ck_assert(lab_heating_next(&it));
    ck_assert_uint_eq(lab_warmed_count(w, since), 1);
    for (LabHeatingSpan s = lab_heating_spans(w); lab_heating_next_span(&s);)
        require(s.heat);
    ck_assert_uint_eq(lab_warmed_count(w, since), 5000);
}
END_TEST

START_TEST(each_consumer_keeps_its_own_tick)
{
    MrtEntity e[2];
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_HEAT), 2, e));
    MrtTick slow = lab_world_tick(w);
    lab_heat_edit(w, e[0]);
    MrtTick fast = lab_world_tick(w);
    lab_heat_edit(w, e[1]);
    ck_assert_uint_eq(lab_warmed_count(w, fast), 1);
    ck_assert_uint_eq(lab_warmed_count(w, slow), 2);
    ck_assert_uint_eq(lab_warmed_count(w, fast), 1);
}
END_TEST

START_TEST(any_changed_term_is_enough_and_a_removed_value_is_none)
{
    MrtEntity e[4];
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE, LAB_ID_HEAT), 4, e));
    MrtTick since = lab_world_tick(w);
    lab_heat_edit(w, e[0]);
    assert_ok(lab_heat_remove(w, e[0]));
    lab_heat_edit(w, e[1]);
    lab_render_add(w, e[2]);
    assert_ok(lab_heat_remove(w, e[2]));
    ck_assert(!lab_heat_changed(w, e[0], since));
    ck_assert_uint_eq(lab_warmed_count(w, since), 1);
    LabTouched it = lab_touched_begin(w, since);
    ck_assert(lab_touched_next(&it) && mrt_same(it.entity, e[1]) && it.heat && !it.render);
    ck_assert(lab_touched_next(&it) && mrt_same(it.entity, e[2]) && !it.heat && it.render);
    ck_assert(!lab_touched_next(&it));
}
END_TEST

static void add_indexes(const LabWarmedSpan *s, void *sum)
{
    for (size_t i = 0; i < s->count; i++)
        *(size_t *)sum += lab_warmed_span_entity(s, i).index;
}

START_TEST(spans_and_parallel_loops_hold_only_what_changed)
{
    static MrtEntity e[20000];
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_HEAT), COUNT_OF(e), e));
    MrtTick since = lab_world_tick(w);
    const size_t edited[] = {62, 63, 64, 66, 19999};
    for (size_t i = 0; i < COUNT_OF(edited); i++)
        lab_heat_edit(w, e[edited[i]]);
    size_t by_spans = 0;
    size_t in_parallel = 0;
    for (LabWarmedSpan s = lab_warmed_spans(w, since); lab_warmed_next_span(&s);)
        add_indexes(&s, &by_spans);
    lab_warmed_parallel(w, since, add_indexes, &in_parallel);
    ck_assert_uint_eq(by_spans, 62 + 63 + 64 + 66 + 19999);
    ck_assert_uint_eq(in_parallel, by_spans);
}
END_TEST

START_TEST(a_tick_still_works_after_a_clear)
{
    spawn_one(LAB_MASK(LAB_ID_HEAT));
    lab_world_tick(w);
    MrtTick since = lab_world_tick(w);
    assert_ok(lab_world_clear(w));
    MrtEntity e = spawn_one(LAB_MASK(LAB_ID_HEAT));
    ck_assert(mrt_same(lab_warmed_first(w, since), e));
}
END_TEST

TCase *tick_tests(void)
{
    return lab_case(
        "ticks",
        TESTS(add_set_edit_and_spawn_are_changes, only_loops_that_hand_out_writable_values_are_changes,
              each_consumer_keeps_its_own_tick, any_changed_term_is_enough_and_a_removed_value_is_none,
              spans_and_parallel_loops_hold_only_what_changed, a_tick_still_works_after_a_clear));
}
