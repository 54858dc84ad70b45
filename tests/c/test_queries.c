/* Which entities a query matches. */
#include "lab.h"

/// All ten have Physics; 0-7 Render; 6-9 Light; 0, 2, 4 and 6 Shadow; and 1, 6 and 9 Frozen.
static void make_ten(void)
{
    for (int i = 0; i < 10; i++) {
        MrtEntity e = lab_entity_create(w);
        lab_physics_add(w, e)->position.x = (float)i;
        if (i <= 7)
            lab_render_add(w, e);
        if (i >= 6)
            lab_light_add(w, e);
        if (i <= 6 && i % 2 == 0)
            lab_shadow_add(w, e);
        if (i == 1 || i == 6 || i == 9)
            lab_frozen_add(w, e);
    }
}

/// The indexes, all below ten, that a loop by masks visits.
static const char *visits(LabMask with, LabMask without)
{
    static char digits[11];
    size_t count = 0;
    for (LabQuery it = lab_query_begin(w, with, without); lab_query_next(&it);)
        digits[count++] = (char)('0' + it.entity.index);
    digits[count] = '\0';
    ck_assert_uint_eq(lab_query_count(w, with, without), count);
    return digits;
}

START_TEST(a_query_visits_the_entities_that_have_all_its_types)
{
    make_ten();
    int counts[5] = {0};
    for (LabBodies it = lab_bodies_begin(w); lab_bodies_next(&it); counts[0]++)
        ck_assert(it.physics == lab_physics_get(w, it.entity) && it.physics->position.x == (float)counts[0]);
    for (LabDrawn it = lab_drawn_begin(w); lab_drawn_next(&it); counts[1]++)
        ck_assert_ptr_eq(it.render, lab_render_get(w, it.entity));
    for (LabLit it = lab_lit_begin(w); lab_lit_next(&it); counts[2]++)
        ck_assert_ptr_eq(it.light, lab_light_get(w, it.entity));
    for (LabShaded it = lab_shaded_begin(w); lab_shaded_next(&it); counts[3]++)
        ck_assert_uint_eq(it.entity.index, 6);
    for (LabIcy it = lab_icy_begin(w); lab_icy_next(&it); counts[4]++)
        ck_assert(lab_frozen_has(w, it.entity));
    const int expected[] = {10, 8, 2, 1, 2};
    ck_assert_mem_eq(counts, expected, sizeof expected);
}
END_TEST

START_TEST(count_and_first_agree_with_the_loop)
{
    ck_assert_uint_eq(lab_lit_count(w), 0);
    ck_assert(mrt_is_null(lab_lit_first(w)));
    make_ten();
    ck_assert_uint_eq(lab_drawn_count(w), 8);
    ck_assert_uint_eq(lab_moving_count(w), 7);
    ck_assert_uint_eq(lab_lit_first(w).index, 6);
    ck_assert(lab_entity_alive(w, lab_icy_first(w)));
    ck_assert_uint_eq(lab_query_first(w, LAB_MASK(LAB_ID_LIGHT), LAB_MASK(LAB_ID_FROZEN)).index, 7);
    ck_assert(mrt_is_null(lab_query_first(w, LAB_MASK(LAB_ID_SCORE), LAB_MASK_NONE)));
}
END_TEST

START_TEST(masks_choose_a_query_at_run_time)
{
    ck_assert_str_eq(visits(LAB_MASK_NONE, LAB_MASK_NONE), "");
    make_ten();
    ck_assert_str_eq(visits(LAB_MASK_NONE, LAB_MASK_NONE), "0123456789");
    ck_assert_str_eq(visits(LAB_MASK(LAB_ID_RENDER, LAB_ID_LIGHT), LAB_MASK_NONE), "67");
    ck_assert_str_eq(visits(LAB_MASK(LAB_ID_RENDER, LAB_ID_FROZEN), LAB_MASK_NONE), "16");
    ck_assert_str_eq(visits(LAB_MASK(LAB_ID_RENDER), LAB_MASK(LAB_ID_SHADOW, LAB_ID_FROZEN)), "357");
    ck_assert_str_eq(visits(LAB_MASK(LAB_ID_LIGHT), LAB_MASK(LAB_ID_LIGHT)), "");
}
END_TEST

START_TEST(a_query_that_requires_nothing_visits_only_the_living)
{
    make_ten();
    assert_ok(lab_entity_destroy(w, lab_bodies_first(w)));
    lab_entity_create(w);
    assert_ok(lab_entity_destroy(w, lab_bodies_first(w)));
    assert_ok(lab_entity_destroy(w, lab_bodies_first(w)));
    ck_assert_uint_eq(lab_thawed_count(w), 6);
    ck_assert_str_eq(visits(LAB_MASK_NONE, LAB_MASK(LAB_ID_FROZEN)), "034578");
}
END_TEST

START_TEST(an_optional_value_is_null_when_missing)
{
    scored(1);
    const LabHeat *heat = lab_heat_add(w, scored(2));
    LabMixed it = lab_mixed_begin(w);
    ck_assert(lab_mixed_next(&it) && it.score->value == 1 && it.heat == NULL);
    ck_assert(lab_mixed_next(&it) && it.score->value == 2 && it.heat == heat);
    ck_assert(!lab_mixed_next(&it));
}
END_TEST

START_TEST(an_excluded_tag_hides_an_entity_unless_the_query_names_it)
{
    scored(1);
    MrtEntity hidden = scored(2);
    assert_ok(lab_disabled_add(w, hidden));
    ck_assert_uint_eq(lab_scored_count(w), 1);
    ck_assert_uint_eq(lab_thawed_count(w), 1);
    ck_assert_uint_eq(lab_everyone_count(w), 2);
    ck_assert(mrt_same(lab_parked_first(w), hidden));
    ck_assert_str_eq(visits(LAB_MASK(LAB_ID_SCORE), LAB_MASK_NONE), "0");
    ck_assert_str_eq(visits(LAB_MASK(LAB_ID_DISABLED), LAB_MASK_NONE), "1");
    ck_assert_int_eq(lab_score_get(w, hidden)->value, 2);
}
END_TEST

START_TEST(sparse_matches_are_found_at_the_edges_of_words_and_summaries)
{
    static MrtEntity e[300000];
    const uint32_t chosen[] = {63, 64, 4095, 4096, 8191, 262143, 262144, 299999};
    assert_ok(lab_entity_spawn(w, LAB_MASK_NONE, COUNT_OF(e), e));
    for (size_t i = COUNT_OF(chosen); i-- > 0;)
        lab_score_add(w, e[chosen[i]]);
    LabScored it = lab_scored_begin(w);
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        ck_assert(lab_scored_next(&it) && mrt_same(it.entity, e[chosen[i]]));
    ck_assert(!lab_scored_next(&it));
    ck_assert_uint_eq(lab_scored_count(w), COUNT_OF(chosen));
}
END_TEST

TCase *query_tests(void)
{
    return lab_case("queries", TESTS(a_query_visits_the_entities_that_have_all_its_types,
                                     count_and_first_agree_with_the_loop, masks_choose_a_query_at_run_time,
                                     a_query_that_requires_nothing_visits_only_the_living,
                                     an_optional_value_is_null_when_missing,
                                     an_excluded_tag_hides_an_entity_unless_the_query_names_it,
                                     sparse_matches_are_found_at_the_edges_of_words_and_summaries));
}
