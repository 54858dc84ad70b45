/* The calls that move packed values: pack, sort and tidy. */
#include "lab.h"

static LabScorePack checked_pack(void)
{
    LabScorePack pack = lab_score_pack(w);
    require(pack.count == lab_score_count(w));
    for (size_t i = 0; i < pack.count; i++)
        require(lab_score_get(w, pack.entities[i]) == &pack.values[i]);
    return pack;
}

static int by_value(const LabScore *a, const LabScore *b, void *sign)
{
    return *(int *)sign * (a->value - b->value);
}

START_TEST(a_pack_closes_the_holes_and_keeps_the_order)
{
    ck_assert_uint_eq(checked_pack().count, 0);
    MrtEntity e[] = {scored(10), scored(20), scored(30), scored(40)};
    assert_ok(lab_score_remove(w, e[1]));
    LabScorePack pack = checked_pack();
    ck_assert_uint_eq(pack.count, 3);
    ck_assert(pack.values[0].value == 10 && pack.values[1].value == 30 && pack.values[2].value == 40);
    scored(50);
    ck_assert_int_eq(checked_pack().values[3].value, 50);
}
END_TEST

START_TEST(a_later_add_fills_a_hole)
{
    MrtEntity e[] = {scored(1), scored(2), scored(3)};
    const LabScore *hole = lab_score_get(w, e[1]);
    assert_ok(lab_score_remove(w, e[1]));
    ck_assert_ptr_eq(lab_score_get(w, scored(4)), hole);
}
END_TEST

START_TEST(a_sort_is_stable_and_handles_follow_their_values)
{
    Random random = {2};
    for (int i = 0; i < 3000; i++)
        scored((int)random_below(&random, 20));
    for (LabScored it = lab_scored_begin(w); lab_scored_next(&it);) {
        if (it.score->value == 7)
            lab_score_remove(w, it.entity);
    }
    assert_ok(lab_score_sort(w, by_value, &(int){1}));
    LabScorePack pack = checked_pack();
    ck_assert(pack.values[0].value == 0 && pack.values[pack.count - 1].value == 19);
    for (size_t i = 1; i < pack.count; i++) {
        int step = pack.values[i].value - pack.values[i - 1].value;
        require(step > 0 || (step == 0 && pack.entities[i].index > pack.entities[i - 1].index));
    }
}
END_TEST

START_TEST(tidy_restores_entity_order_and_changes_no_value)
{
    MrtEntity e[300];
    assert_ok(lab_entity_spawn(w, LAB_MASK_NONE, 300, e));
    for (int i = 299; i >= 0; i--) {
        lab_score_set(w, e[i], (LabScore){i});
        lab_heat_add(w, e[i]);
    }
    assert_ok(lab_entity_destroy(w, e[0]));
    MrtTick since = lab_world_tick(w);
    assert_ok(lab_world_tidy(w));
    ck_assert_uint_eq(lab_warmed_count(w, since), 0);
    LabMixedSpan s = lab_mixed_spans(w);
    ck_assert(lab_mixed_next_span(&s) && s.count == 299);
    for (int i = 0; i < 299; i++)
        require(s.score[i].value == i + 1);
}
END_TEST

START_TEST(moving_values_does_not_disturb_a_loop)
{
    for (int i = 0; i < 100; i++)
        scored(i);
    int visits = 0;
    for (LabScored it = lab_scored_begin(w); lab_scored_next(&it); visits++) {
        require(it.score->value == visits);
        if (visits % 3 == 0)
            require(lab_score_remove(w, it.entity) == MRT_OK && checked_pack().count > 0);
        else if (visits % 3 == 1)
            require(lab_score_sort(w, by_value, &(int){-1}) == MRT_OK);
        else
            require(lab_world_tidy(w) == MRT_OK);
    }
    ck_assert_int_eq(visits, 100);
}
END_TEST

START_TEST(a_pack_of_a_tracked_type_is_a_change)
{
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_HEAT), 100, NULL));
    MrtTick since = lab_world_tick(w);
    ck_assert_uint_eq(lab_heat_pack(w).count, 100);
    ck_assert_uint_eq(lab_warmed_count(w, since), 100);
}
END_TEST

static int meddle(const LabScore *a, const LabScore *b, void *context)
{
    MrtEntity e = *(MrtEntity *)context;
    assert_fails(mrt_is_null(lab_entity_create(w)), MRT_BUSY);
    assert_fails(!lab_shadow_add(w, e), MRT_BUSY);
    assert_refused(lab_score_remove(w, e), MRT_BUSY);
    assert_refused(lab_entity_destroy(w, e), MRT_BUSY);
    assert_refused(lab_score_sort(w, by_value, &(int){1}), MRT_BUSY);
    assert_refused(lab_world_tidy(w), MRT_BUSY);
    assert_refused(lab_world_clear(w), MRT_BUSY);
    assert_fails(lab_light_pack(w).count == 0, MRT_BUSY);
    ck_assert_uint_eq(lab_physics_pack(w).count, 1);
    ck_assert_int_eq(lab_score_get(w, e)->value, 2);
    return a->value - b->value;
}

START_TEST(a_comparison_may_only_read)
{
    MrtEntity e[] = {scored(2), scored(1)};
    lab_physics_add(w, e[0]);
    lab_light_add(w, e[0]);
    lab_light_add(w, e[1]);
    assert_ok(lab_light_remove(w, e[0]));
    assert_ok(lab_score_sort(w, meddle, &e[0]));
    ck_assert(mrt_same(checked_pack().entities[0], e[1]));
}
END_TEST

TCase *pack_tests(void)
{
    return lab_case("packs", TESTS(a_pack_closes_the_holes_and_keeps_the_order, a_later_add_fills_a_hole,
                                   a_sort_is_stable_and_handles_follow_their_values,
                                   tidy_restores_entity_order_and_changes_no_value,
                                   moving_values_does_not_disturb_a_loop,
                                   a_pack_of_a_tracked_type_is_a_change, a_comparison_may_only_read));
}
