/* Asking what changed after a moment. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

TEST(add_set_edit_and_spawn_are_changes)
{
    MrtEntity e[5];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_HEAT), 4, e));
    e[4] = core_entity_create(w);
    ck_assert_uint_eq(core_warmed_count(w, 0), 4);
    MrtTick since = core_world_tick(w);
    ck_assert_uint_eq(core_warmed_count(w, since), 0);

    core_heat_set(w, e[1], (CoreHeat){1});
    core_heat_edit(w, e[2]);
    core_heat_add(w, e[3]);
    core_heat_add(w, e[4]);
    ck_assert(!core_heat_changed(w, e[0], since));
    ck_assert(mrt_same(core_warmed_first(w, since), e[1]));
    CoreWarmed it = core_warmed_begin(w, since);
    for (int i = 1; i < 5; i++)
        ck_assert(core_heat_changed(w, e[i], since) && core_warmed_next(&it) && mrt_same(it.entity, e[i]));
    ck_assert(!core_warmed_next(&it));
}

TEST(only_loops_that_hand_out_writable_values_are_changes)
{
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_HEAT), 5000, NULL));
    MrtTick since = core_world_tick(w);
    for (CoreGauges it = core_gauges_begin(w); core_gauges_next(&it);)
        require(core_heat_get(w, it.entity) == it.heat);
    for (CoreGaugesSpan s = core_gauges_spans(w); core_gauges_next_span(&s);)
        require(s.heat);
    ck_assert(core_heating_count(w) == 5000 && !mrt_is_null(core_heating_first(w)));
    ck_assert_uint_eq(core_warmed_count(w, since), 0);

    CoreHeating it = core_heating_begin(w);
    ck_assert(core_heating_next(&it));
    ck_assert_uint_eq(core_warmed_count(w, since), 1);
    for (CoreHeatingSpan s = core_heating_spans(w); core_heating_next_span(&s);)
        require(s.heat);
    ck_assert_uint_eq(core_warmed_count(w, since), 5000);
}

TEST(each_consumer_keeps_its_own_tick)
{
    MrtEntity e[2];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_HEAT), 2, e));
    MrtTick slow = core_world_tick(w);
    core_heat_edit(w, e[0]);
    MrtTick fast = core_world_tick(w);
    core_heat_edit(w, e[1]);
    ck_assert_uint_eq(core_warmed_count(w, fast), 1);
    ck_assert_uint_eq(core_warmed_count(w, slow), 2);
    ck_assert_uint_eq(core_warmed_count(w, fast), 1);
}

TEST(any_changed_term_is_enough_and_a_removed_value_is_none)
{
    MrtEntity e[4];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT), 4, e));
    MrtTick since = core_world_tick(w);
    core_heat_edit(w, e[0]);
    assert_ok(core_heat_remove(w, e[0]));
    core_heat_edit(w, e[1]);
    core_render_add(w, e[2]);
    assert_ok(core_heat_remove(w, e[2]));
    ck_assert(!core_heat_changed(w, e[0], since));
    ck_assert_uint_eq(core_warmed_count(w, since), 1);
    CoreTouched it = core_touched_begin(w, since);
    ck_assert(core_touched_next(&it) && mrt_same(it.entity, e[1]) && it.heat && !it.render);
    ck_assert(core_touched_next(&it) && mrt_same(it.entity, e[2]) && !it.heat && it.render);
    ck_assert(!core_touched_next(&it));
}

static void add_indexes(const CoreWarmedSpan *s, void *sum)
{
    for (size_t i = 0; i < s->count; i++)
        *(size_t *)sum += core_warmed_span_entity(s, i).index;
}

TEST(spans_and_parallel_loops_hold_only_what_changed)
{
    static MrtEntity e[20000];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_HEAT), COUNT_OF(e), e));
    MrtTick since = core_world_tick(w);
    const size_t edited[] = {62, 63, 64, 66, 19999};
    for (size_t i = 0; i < COUNT_OF(edited); i++)
        core_heat_edit(w, e[edited[i]]);
    size_t by_spans = 0;
    size_t in_parallel = 0;
    for (CoreWarmedSpan s = core_warmed_spans(w, since); core_warmed_next_span(&s);)
        add_indexes(&s, &by_spans);
    core_warmed_parallel(w, since, add_indexes, &in_parallel);
    ck_assert_uint_eq(by_spans, 62 + 63 + 64 + 66 + 19999);
    ck_assert_uint_eq(in_parallel, by_spans);
}

TEST(a_tick_still_works_after_a_clear)
{
    spawn_one(CORE_MASK(CORE_ID_HEAT));
    core_world_tick(w);
    MrtTick since = core_world_tick(w);
    assert_ok(core_world_clear(w));
    MrtEntity e = spawn_one(CORE_MASK(CORE_ID_HEAT));
    ck_assert(mrt_same(core_warmed_first(w, since), e));
}
