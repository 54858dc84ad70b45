/* Parallel loops and the task hook. */
#include "lab.h"

enum { MANY = 100000 };
static MrtEntity crowd[MANY];

static void run_backwards(MrtTask *task, void *job, size_t count, void *context)
{
    *(size_t *)context += count;
    while (count-- > 0)
        task(job, count);
}

static void raise_and_cull(const LabMixedSpan *s, void *context)
{
    for (size_t i = 0; i < s->count; i++) {
        MrtEntity e = lab_mixed_span_entity(s, i);
        s->score[i].value++;
        if (s->heat)
            s->heat[i].value++;
        if (e.index % 5 == 0)
            require(lab_entity_destroy_later(context, e) == MRT_OK);
    }
}

static void assert_each_match_is_stepped_once(MrtTaskHook tasks)
{
    restart((MrtWorldDesc){.tasks = tasks});
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE, LAB_ID_HEAT), MANY, crowd));
    for (size_t i = 0; i < MANY; i += 101)
        lab_frozen_add(w, crowd[i]);
    MrtTick before = lab_world_tick(w);
    lab_mixed_parallel(w, raise_and_cull, w);
    for (size_t i = 0; i < MANY; i++) {
        bool matched = i % 101 != 0;
        require(lab_score_get(w, crowd[i])->value == 7 + matched);
        require(lab_heat_changed(w, crowd[i], before) == matched);
    }
    ck_assert_uint_eq(lab_warmed_count(w, before), lab_mixed_count(w));
    assert_ok(lab_world_sweep(w));
    for (size_t i = 0; i < MANY; i++)
        require(lab_entity_alive(w, crowd[i]) == (i % 101 == 0 || i % 5 != 0));
}

START_TEST(a_parallel_loop_is_serial_by_default)
{
    assert_each_match_is_stepped_once((MrtTaskHook){0});
}
END_TEST

START_TEST(the_task_hook_may_run_the_pieces_in_any_order)
{
    static size_t pieces;
    assert_each_match_is_stepped_once((MrtTaskHook){run_backwards, &pieces});
    ck_assert_uint_gt(pieces, 1);
}
END_TEST

START_TEST(threads_give_the_same_result)
{
    MrtThreadPool *pool = mrt_thread_pool_create(4);
    ck_assert_ptr_nonnull(pool);
    assert_each_match_is_stepped_once(mrt_thread_pool_tasks(pool));
    destroy_world();
    mrt_thread_pool_destroy(pool);
}
END_TEST

static void try_to_restructure(const LabScoredSpan *s, void *context)
{
    MrtEntity e = lab_scored_span_entity(s, 0);
    assert_fails(mrt_is_null(lab_entity_create(w)), MRT_BUSY);
    assert_refused(lab_entity_spawn(w, LAB_MASK_NONE, 1, NULL), MRT_BUSY);
    assert_fails(!lab_light_add(w, e), MRT_BUSY);
    assert_fails(!lab_body_set(w, e, lab_body_default()), MRT_BUSY);
    assert_refused(lab_frozen_add(w, e), MRT_BUSY);
    assert_refused(lab_score_remove(w, e), MRT_BUSY);
    assert_refused(lab_entity_destroy(w, e), MRT_BUSY);
    assert_fails(lab_mesh_insert(w, lab_mesh_default()).generation == 0, MRT_BUSY);
    assert_fails(lab_string_intern(w, "new") == 0, MRT_BUSY);
    assert_refused(lab_world_sweep(w), MRT_BUSY);
    assert_fails(lab_world_tick(w) == 0, MRT_BUSY);
    assert_refused(lab_world_tidy(w), MRT_BUSY);
    assert_refused(lab_world_clear(w), MRT_BUSY);

    ck_assert_ptr_eq(lab_score_add(w, e), s->score);
    ck_assert_ptr_eq(lab_score_set(w, e, (LabScore){9}), s->score);
    ck_assert_uint_ne(lab_string_intern(w, "blank"), 0);
    ++*(int *)context;
}

START_TEST(only_values_may_change_inside_a_parallel_loop)
{
    int steps = 0;
    lab_scored_parallel(w, try_to_restructure, &steps);
    ck_assert_int_eq(steps, 0);
    MrtEntity e = scored(1);
    lab_scored_parallel(w, try_to_restructure, &steps);
    ck_assert_int_eq(steps, 1);
    ck_assert_uint_eq(lab_entity_count(w), 1);
    ck_assert(lab_mask_same(lab_mask_of(w, e), LAB_MASK(LAB_ID_SCORE)));
    ck_assert_int_eq(lab_score_get(w, e)->value, 9);
    assert_ok(lab_entity_destroy(w, e));
}
END_TEST

static void nest(const LabScoredSpan *s, void *context)
{
    lab_scored_parallel(w, try_to_restructure, context);
    try_to_restructure(s, context);
}

START_TEST(the_end_of_a_nested_parallel_loop_does_not_thaw_the_outer_one)
{
    int steps = 0;
    scored(1);
    lab_scored_parallel(w, nest, &steps);
    ck_assert_int_eq(steps, 2);
}
END_TEST

TCase *parallel_tests(void)
{
    return lab_case("parallel",
                    TESTS(a_parallel_loop_is_serial_by_default, the_task_hook_may_run_the_pieces_in_any_order,
                          threads_give_the_same_result, only_values_may_change_inside_a_parallel_loop,
                          the_end_of_a_nested_parallel_loop_does_not_thaw_the_outer_one));
}
