/* Parallel loops and the task hook. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

enum { MANY = 100000 };
static MrtEntity crowd[MANY];

static void run_backwards(MrtTask *task, void *job, size_t count, void *context)
{
    *(size_t *)context += count;
    while (count-- > 0)
        task(job, count);
}

static void raise_and_cull(const CoreMixedSpan *s, void *context)
{
    for (size_t i = 0; i < s->count; i++) {
        MrtEntity e = core_mixed_span_entity(s, i);
        s->score[i].value++;
        if (s->heat)
            s->heat[i].value++;
        if (e.index % 5 == 0)
            require(core_entity_destroy_later(context, e) == MRT_OK);
    }
}

static void assert_each_match_is_stepped_once(MrtTaskHook tasks)
{
    restart((MrtWorldDesc){.tasks = tasks});
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT), MANY, crowd));
    for (size_t i = 0; i < MANY; i += 101)
        core_frozen_add(w, crowd[i]);
    MrtTick before = core_world_tick(w);
    core_mixed_parallel(w, raise_and_cull, w);
    for (size_t i = 0; i < MANY; i++) {
        bool matched = i % 101 != 0;
        require(core_score_get(w, crowd[i])->value == 7 + matched);
        require(core_heat_changed(w, crowd[i], before) == matched);
    }
    ck_assert_uint_eq(core_warmed_count(w, before), core_mixed_count(w));
    assert_ok(core_world_sweep(w));
    for (size_t i = 0; i < MANY; i++)
        require(core_entity_alive(w, crowd[i]) == (i % 101 == 0 || i % 5 != 0));
}

TEST(a_parallel_loop_is_serial_by_default)
{
    assert_each_match_is_stepped_once((MrtTaskHook){0});
}

TEST(the_task_hook_may_run_the_pieces_in_any_order)
{
    static size_t pieces;
    assert_each_match_is_stepped_once((MrtTaskHook){run_backwards, &pieces});
    ck_assert_uint_gt(pieces, 1);
}

TEST(threads_give_the_same_result)
{
    MrtThreadPool *pool = mrt_thread_pool_create(4);
    ck_assert_ptr_nonnull(pool);
    assert_each_match_is_stepped_once(mrt_thread_pool_tasks(pool));
    destroy_world();
    mrt_thread_pool_destroy(pool);
}

static void follow_everyone(const CoreEveryoneSpan *s, void *context)
{
    CoreEveryone *it = context;
    for (size_t i = 0; i < s->count; i++) {
        require(core_everyone_next(it) && mrt_same(core_everyone_span_entity(s, i), it->entity));
        require(s->score + i == it->score && s->disabled == it->disabled);
    }
}

typedef struct Touched {
    CoreTouched stepped, visited;
} Touched;

static void step_touched(const CoreTouchedSpan *s, void *context)
{
    CoreTouched *it = &((Touched *)context)->stepped;
    for (size_t i = 0; i < s->count; i++) {
        require(core_touched_next(it) && mrt_same(core_touched_span_entity(s, i), it->entity));
        require((s->heat ? s->heat + i : NULL) == it->heat && !s->render);
    }
}

static void visit_touched(const CoreTouched *match, void *context)
{
    CoreTouched *it = &((Touched *)context)->visited;
    require(core_touched_next(it) && mrt_same(match->entity, it->entity) && match->heat == it->heat);
}

TEST(a_parallel_loop_agrees_with_the_other_loops_as_runs_break_up)
{
    enum { COUNT = 400 };
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT), COUNT, crowd));
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        assert_ok(core_disabled_add(w, crowd[random_below(&random, COUNT)]));
        core_heat_remove(w, crowd[random_below(&random, COUNT)]);
        MrtTick before = core_world_tick(w);
        for (size_t i = 0; i < COUNT; i++)
            if (random_below(&random, 30) != 0)
                core_heat_edit(w, crowd[i]);
        CoreEveryone everyone = core_everyone_begin(w);
        Touched touched = {core_touched_begin(w, before), core_touched_begin(w, before)};
        core_everyone_parallel(w, follow_everyone, &everyone);
        core_touched_parallel(w, before, step_touched, &touched);
        core_touched_each(w, before, visit_touched, &touched);
        require(!core_everyone_next(&everyone));
        require(!core_touched_next(&touched.stepped) && !core_touched_next(&touched.visited));
    }
}

static void try_to_restructure(const CoreScoredSpan *s, void *context)
{
    MrtEntity e = core_scored_span_entity(s, 0);
    assert_fails(mrt_is_null(core_entity_create(w)), MRT_BUSY);
    assert_refused(core_entity_spawn(w, CORE_MASK_NONE, 1, NULL), MRT_BUSY);
    assert_fails(!core_light_add(w, e), MRT_BUSY);
    assert_fails(!core_body_set(w, e, core_body_default()), MRT_BUSY);
    assert_refused(core_frozen_add(w, e), MRT_BUSY);
    assert_refused(core_score_remove(w, e), MRT_BUSY);
    assert_refused(core_entity_destroy(w, e), MRT_BUSY);
    assert_fails(core_mesh_insert(w, core_mesh_default()).generation == 0, MRT_BUSY);
    assert_fails(core_string_intern(w, "new") == 0, MRT_BUSY);
    assert_refused(core_world_sweep(w), MRT_BUSY);
    assert_fails(core_world_tick(w) == 0, MRT_BUSY);
    assert_refused(core_world_tidy(w), MRT_BUSY);
    assert_refused(core_world_clear(w), MRT_BUSY);

    ck_assert_ptr_eq(core_score_add(w, e), s->score);
    ck_assert_ptr_eq(core_score_set(w, e, (CoreScore){9}), s->score);
    ck_assert_uint_ne(core_string_intern(w, "blank"), 0);
    ++*(int *)context;
}

TEST(only_values_may_change_inside_a_parallel_loop)
{
    int steps = 0;
    core_scored_parallel(w, try_to_restructure, &steps);
    ck_assert_int_eq(steps, 0);
    MrtEntity e = scored(1);
    core_scored_parallel(w, try_to_restructure, &steps);
    ck_assert_int_eq(steps, 1);
    ck_assert_uint_eq(core_entity_count(w), 1);
    ck_assert(core_mask_same(core_mask_of(w, e), CORE_MASK(CORE_ID_SCORE)));
    ck_assert_int_eq(core_score_get(w, e)->value, 9);
    assert_ok(core_entity_destroy(w, e));
}

static void nest(const CoreScoredSpan *s, void *context)
{
    core_scored_parallel(w, try_to_restructure, context);
    try_to_restructure(s, context);
}

TEST(the_end_of_a_nested_parallel_loop_does_not_thaw_the_outer_one)
{
    int steps = 0;
    scored(1);
    core_scored_parallel(w, nest, &steps);
    ck_assert_int_eq(steps, 2);
}
