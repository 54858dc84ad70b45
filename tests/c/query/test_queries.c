/* Which entities a query matches. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

/// All ten have Physics; 0-7 Render; 6-9 Light; 0, 2, 4 and 6 Shadow; and 1, 6 and 9 Frozen.
static void make_ten(void)
{
    for (int i = 0; i < 10; i++) {
        MrtEntity e = core_entity_create(w);
        core_physics_add(w, e)->position.x = (float)i;
        if (i <= 7)
            core_render_add(w, e);
        if (i >= 6)
            core_light_add(w, e);
        if (i <= 6 && i % 2 == 0)
            core_shadow_add(w, e);
        if (i == 1 || i == 6 || i == 9)
            core_frozen_add(w, e);
    }
}

/// The indexes, all below ten, that a loop by masks visits.
static const char *visits(CoreMask with, CoreMask without)
{
    static char digits[11];
    size_t count = 0;
    for (CoreQuery it = core_query_begin(w, with, without); core_query_next(&it);)
        digits[count++] = (char)('0' + it.entity.index);
    digits[count] = '\0';
    ck_assert_uint_eq(core_query_count(w, with, without), count);
    return digits;
}

TEST(a_query_visits_the_entities_that_have_all_its_types)
{
    make_ten();
    int counts[5] = {0};
    for (CoreBodies it = core_bodies_begin(w); core_bodies_next(&it); counts[0]++)
        ck_assert(it.physics == core_physics_get(w, it.entity) && it.physics->position.x == (float)counts[0]);
    for (CoreDrawn it = core_drawn_begin(w); core_drawn_next(&it); counts[1]++)
        ck_assert_ptr_eq(it.render, core_render_get(w, it.entity));
    for (CoreLit it = core_lit_begin(w); core_lit_next(&it); counts[2]++)
        ck_assert_ptr_eq(it.light, core_light_get(w, it.entity));
    for (CoreShaded it = core_shaded_begin(w); core_shaded_next(&it); counts[3]++)
        ck_assert_uint_eq(it.entity.index, 6);
    for (CoreIcy it = core_icy_begin(w); core_icy_next(&it); counts[4]++)
        ck_assert(core_frozen_has(w, it.entity));
    const int expected[] = {10, 8, 2, 1, 2};
    ck_assert_mem_eq(counts, expected, sizeof expected);
}

TEST(count_and_first_agree_with_the_loop)
{
    ck_assert_uint_eq(core_lit_count(w), 0);
    ck_assert(mrt_is_null(core_lit_first(w)));
    make_ten();
    ck_assert_uint_eq(core_drawn_count(w), 8);
    ck_assert_uint_eq(core_moving_count(w), 7);
    ck_assert_uint_eq(core_lit_first(w).index, 6);
    ck_assert(core_entity_alive(w, core_icy_first(w)));
    ck_assert_uint_eq(core_query_first(w, CORE_MASK(CORE_ID_LIGHT), CORE_MASK(CORE_ID_FROZEN)).index, 7);
    ck_assert(mrt_is_null(core_query_first(w, CORE_MASK(CORE_ID_SCORE), CORE_MASK_NONE)));
}

TEST(masks_choose_a_query_at_run_time)
{
    ck_assert_str_eq(visits(CORE_MASK_NONE, CORE_MASK_NONE), "");
    make_ten();
    ck_assert_str_eq(visits(CORE_MASK_NONE, CORE_MASK_NONE), "0123456789");
    ck_assert_str_eq(visits(CORE_MASK(CORE_ID_RENDER, CORE_ID_LIGHT), CORE_MASK_NONE), "67");
    ck_assert_str_eq(visits(CORE_MASK(CORE_ID_RENDER, CORE_ID_FROZEN), CORE_MASK_NONE), "16");
    ck_assert_str_eq(visits(CORE_MASK(CORE_ID_RENDER), CORE_MASK(CORE_ID_SHADOW, CORE_ID_FROZEN)), "357");
    ck_assert_str_eq(visits(CORE_MASK(CORE_ID_LIGHT), CORE_MASK(CORE_ID_LIGHT)), "");
}

TEST(a_query_that_requires_nothing_visits_only_the_living)
{
    make_ten();
    assert_ok(core_entity_destroy(w, core_bodies_first(w)));
    core_entity_create(w);
    assert_ok(core_entity_destroy(w, core_bodies_first(w)));
    assert_ok(core_entity_destroy(w, core_bodies_first(w)));
    ck_assert_uint_eq(core_thawed_count(w), 6);
    ck_assert_str_eq(visits(CORE_MASK_NONE, CORE_MASK(CORE_ID_FROZEN)), "034578");
}

TEST(an_optional_value_is_null_when_missing)
{
    scored(1);
    const CoreHeat *heat = core_heat_add(w, scored(2));
    CoreMixed it = core_mixed_begin(w);
    ck_assert(core_mixed_next(&it) && it.score->value == 1 && it.heat == NULL);
    ck_assert(core_mixed_next(&it) && it.score->value == 2 && it.heat == heat);
    ck_assert(!core_mixed_next(&it));
}

TEST(an_excluded_tag_hides_an_entity_unless_the_query_names_it)
{
    scored(1);
    MrtEntity hidden = scored(2);
    assert_ok(core_disabled_add(w, hidden));
    ck_assert_uint_eq(core_scored_count(w), 1);
    ck_assert_uint_eq(core_thawed_count(w), 1);
    ck_assert_uint_eq(core_everyone_count(w), 2);
    ck_assert(mrt_same(core_parked_first(w), hidden));
    ck_assert_str_eq(visits(CORE_MASK(CORE_ID_SCORE), CORE_MASK_NONE), "0");
    ck_assert_str_eq(visits(CORE_MASK(CORE_ID_DISABLED), CORE_MASK_NONE), "1");
    ck_assert_int_eq(core_score_get(w, hidden)->value, 2);
}

TEST(sparse_matches_are_found_at_the_edges_of_words_and_summaries)
{
    static MrtEntity e[300000];
    const uint32_t chosen[] = {63, 64, 4095, 4096, 8191, 262143, 262144, 299999};
    assert_ok(core_entity_spawn(w, CORE_MASK_NONE, COUNT_OF(e), e));
    for (size_t i = COUNT_OF(chosen); i-- > 0;)
        core_score_add(w, e[chosen[i]]);
    CoreScored it = core_scored_begin(w);
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        ck_assert(core_scored_next(&it) && mrt_same(it.entity, e[chosen[i]]));
    ck_assert(!core_scored_next(&it));
    ck_assert_uint_eq(core_scored_count(w), COUNT_OF(chosen));
}
