/* The calls that move packed values: pack, sort and tidy. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

static CoreScorePack checked_pack(void)
{
    CoreScorePack pack = core_score_pack(w);
    require(pack.count == core_score_count(w));
    for (size_t i = 0; i < pack.count; i++)
        require(core_score_get(w, pack.entities[i]) == &pack.values[i]);
    return pack;
}

static int by_value(const CoreScore *a, const CoreScore *b, void *sign)
{
    return *(int *)sign * (a->value - b->value);
}

TEST(a_pack_closes_the_holes_and_keeps_the_order)
{
    ck_assert_uint_eq(checked_pack().count, 0);
    MrtEntity e[] = {scored(10), scored(20), scored(30), scored(40)};
    assert_ok(core_score_remove(w, e[1]));
    CoreScorePack pack = checked_pack();
    ck_assert_uint_eq(pack.count, 3);
    ck_assert(pack.values[0].value == 10 && pack.values[1].value == 30 && pack.values[2].value == 40);
    scored(50);
    ck_assert_int_eq(checked_pack().values[3].value, 50);
}

TEST(a_later_add_fills_a_hole)
{
    MrtEntity e[] = {scored(1), scored(2), scored(3)};
    const CoreScore *hole = core_score_get(w, e[1]);
    assert_ok(core_score_remove(w, e[1]));
    ck_assert_ptr_eq(core_score_get(w, scored(4)), hole);
}

TEST(a_sort_is_stable_and_handles_follow_their_values)
{
    Random random = {2};
    for (int i = 0; i < 3000; i++)
        scored((int)random_below(&random, 20));
    for (CoreScored it = core_scored_begin(w); core_scored_next(&it);) {
        if (it.score->value == 7)
            core_score_remove(w, it.entity);
    }
    assert_ok(core_score_sort(w, by_value, &(int){1}));
    CoreScorePack pack = checked_pack();
    ck_assert(pack.values[0].value == 0 && pack.values[pack.count - 1].value == 19);
    for (size_t i = 1; i < pack.count; i++) {
        int step = pack.values[i].value - pack.values[i - 1].value;
        require(step > 0 || (step == 0 && pack.entities[i].index > pack.entities[i - 1].index));
    }
}

TEST(tidy_restores_entity_order_and_changes_no_value)
{
    MrtEntity e[300];
    assert_ok(core_entity_spawn(w, CORE_MASK_NONE, 300, e));
    for (int i = 299; i >= 0; i--) {
        core_score_set(w, e[i], (CoreScore){i});
        core_heat_add(w, e[i]);
    }
    assert_ok(core_entity_destroy(w, e[0]));
    MrtTick since = core_world_tick(w);
    assert_ok(core_world_tidy(w));
    ck_assert_uint_eq(core_warmed_count(w, since), 0);
    CoreMixedSpan s = core_mixed_spans(w);
    ck_assert(core_mixed_next_span(&s) && s.count == 299);
    for (int i = 0; i < 299; i++)
        require(s.score[i].value == i + 1);
}

TEST(moving_values_does_not_disturb_a_loop)
{
    for (int i = 0; i < 100; i++)
        scored(i);
    int visits = 0;
    for (CoreScored it = core_scored_begin(w); core_scored_next(&it); visits++) {
        require(it.score->value == visits);
        if (visits % 3 == 0)
            require(core_score_remove(w, it.entity) == MRT_OK && checked_pack().count > 0);
        else if (visits % 3 == 1)
            require(core_score_sort(w, by_value, &(int){-1}) == MRT_OK);
        else
            require(core_world_tidy(w) == MRT_OK);
    }
    ck_assert_int_eq(visits, 100);
}

TEST(a_pack_of_a_tracked_type_is_a_change)
{
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_HEAT), 100, NULL));
    MrtTick since = core_world_tick(w);
    ck_assert_uint_eq(core_heat_pack(w).count, 100);
    ck_assert_uint_eq(core_warmed_count(w, since), 100);
}

static int compare_and_modify(const CoreScore *a, const CoreScore *b, void *context)
{
    MrtEntity e = *(MrtEntity *)context;
    assert_fails(mrt_is_null(core_entity_create(w)), MRT_BUSY);
    assert_fails(!core_shadow_add(w, e), MRT_BUSY);
    assert_refused(core_score_remove(w, e), MRT_BUSY);
    assert_refused(core_entity_destroy(w, e), MRT_BUSY);
    assert_refused(core_score_sort(w, by_value, &(int){1}), MRT_BUSY);
    assert_refused(core_world_tidy(w), MRT_BUSY);
    assert_refused(core_world_clear(w), MRT_BUSY);
    assert_fails(core_light_pack(w).count == 0, MRT_BUSY);
    ck_assert_uint_eq(core_physics_pack(w).count, 1);
    ck_assert_int_eq(core_score_get(w, e)->value, 2);
    return a->value - b->value;
}

TEST(a_comparison_may_only_read)
{
    MrtEntity e[] = {scored(2), scored(1)};
    core_physics_add(w, e[0]);
    core_light_add(w, e[0]);
    core_light_add(w, e[1]);
    assert_ok(core_light_remove(w, e[0]));
    assert_ok(core_score_sort(w, compare_and_modify, &e[0]));
    ck_assert(mrt_same(checked_pack().entities[0], e[1]));
}
