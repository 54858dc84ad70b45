/* The loop that has its body compiled into it. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

enum { MANY = 700 };
static MrtEntity crowd[MANY];

static void spawn_crowd(CoreMask mask)
{
    assert_ok(core_entity_spawn(w, mask, MANY, crowd));
}

static void follow_mixed(const CoreMixed *it, void *context)
{
    CoreMixed *expected = context;
    require(core_mixed_next(expected) && mrt_same(it->entity, expected->entity));
    require(it->score == expected->score && it->heat == expected->heat);
}

static void assert_each_agrees_with_next(void)
{
    CoreMixed expected = core_mixed_begin(w);
    core_mixed_each(w, follow_mixed, &expected);
    require(!core_mixed_next(&expected));
}

TEST(each_visits_what_next_does_as_whole_words_break_up)
{
    assert_each_agrees_with_next();
    spawn_crowd(CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT));
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), 200, NULL));
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        assert_each_agrees_with_next();
        MrtEntity a = crowd[random_below(&random, MANY)], b = crowd[random_below(&random, MANY)];
        if (round % 4 == 0) { // They exchange slots, if the type is packed.
            core_score_remove(w, a);
            core_score_remove(w, b);
            core_score_add(w, a);
            core_score_add(w, b);
        } else if (round % 4 == 1) {
            core_heat_remove(w, a);
        } else if (round % 4 == 2) {
            core_frozen_add(w, a);
        } else {
            core_disabled_add(w, a);
        }
    }
}

static void count_disabled(const CoreEveryone *it, void *count)
{
    require(it->disabled == core_disabled_has(w, it->entity));
    *(size_t *)count += it->disabled;
}

static void count_thawed(const CoreThawed *it, void *count)
{
    *(size_t *)count += core_entity_alive(w, it->entity);
}

TEST(each_shows_optional_tags_and_needs_no_member)
{
    spawn_crowd(CORE_MASK(CORE_ID_SCORE));
    for (size_t i = 100; i < 300; i++)
        assert_ok(core_disabled_add(w, crowd[i]));
    size_t disabled = 0, thawed = 0;
    core_everyone_each(w, count_disabled, &disabled);
    core_thawed_each(w, count_thawed, &thawed);
    ck_assert_uint_eq(disabled, 200);
    ck_assert_uint_eq(thawed, MANY - 200);
}

static void ignore_mixed(const CoreMixed *it, void *context)
{
    (void)it;
    (void)context;
}

static void count_gauges(const CoreGauges *it, void *count)
{
    *(size_t *)count += it->heat != NULL;
}

static void count_warmed(const CoreWarmed *it, void *count)
{
    require(!core_frozen_has(w, it->entity));
    ++*(size_t *)count;
}

TEST(each_marks_what_it_may_write_and_finds_what_changed)
{
    spawn_crowd(CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT));
    assert_ok(core_frozen_add(w, crowd[70]));
    assert_ok(core_heat_remove(w, crowd[200]));
    MrtTick before = core_world_tick(w);
    size_t read = 0, warmed = 0;
    core_gauges_each(w, count_gauges, &read);
    core_warmed_each(w, before, count_warmed, &warmed);
    ck_assert_uint_eq(read, MANY - 1);
    ck_assert_uint_eq(warmed, 0);

    core_mixed_each(w, ignore_mixed, NULL);
    core_warmed_each(w, before, count_warmed, &warmed);
    ck_assert_uint_eq(warmed, MANY - 2);
    ck_assert_uint_eq(core_warmed_count(w, before), MANY - 2);
}

static void count_later_ones(const CoreScored *it, void *pairs)
{
    for (CoreScored other = *it; core_scored_next(&other);) {
        require(other.entity.index > it->entity.index);
        ++*(size_t *)pairs;
    }
}

TEST(a_copy_of_the_iterator_goes_on_from_the_same_entity)
{
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), 150, NULL));
    size_t pairs = 0;
    core_scored_each(w, count_later_ones, &pairs);
    ck_assert_uint_eq(pairs, 150 * 149 / 2);
}

static void try_to_restructure(const CoreScored *it, void *visits)
{
    assert_fails(mrt_is_null(core_entity_create(w)), MRT_BUSY);
    assert_fails(!core_light_add(w, it->entity), MRT_BUSY);
    assert_refused(core_frozen_add(w, it->entity), MRT_BUSY);
    assert_refused(core_score_remove(w, it->entity), MRT_BUSY);
    assert_refused(core_entity_destroy(w, it->entity), MRT_BUSY);
    assert_refused(core_world_tidy(w), MRT_BUSY);
    assert_refused(core_world_clear(w), MRT_BUSY);
    assert_refused(core_world_copy(w, w), MRT_BUSY);
    ck_assert_ptr_eq(core_score_set(w, it->entity, (CoreScore){9}), it->score);
    ++*(int *)visits;
}

static void destroy_later(const CoreScored *it, void *context)
{
    (void)context;
    assert_refused(core_entity_destroy(w, it->entity), MRT_BUSY);
    assert_said("inside an each loop only values may change");
    assert_ok(core_entity_destroy_later(w, it->entity));
}

TEST(only_values_may_change_inside_each)
{
    int visits = 0;
    MrtEntity e = scored(1);
    core_scored_each(w, try_to_restructure, &visits);
    ck_assert_int_eq(visits, 1);
    ck_assert_int_eq(core_score_get(w, e)->value, 9);
    core_scored_each(w, destroy_later, NULL);
    assert_ok(core_world_sweep(w));
    ck_assert_uint_eq(core_entity_count(w), 0);
}

static void each_in_parallel(const CoreScoredSpan *s, void *visits)
{
    core_scored_each(w, try_to_restructure, visits);
    assert_refused(core_entity_destroy(w, core_scored_span_entity(s, 0)), MRT_BUSY);
}

static void nest_every_loop(const CoreScored *it, void *visits)
{
    core_scored_each(w, try_to_restructure, visits);
    core_scored_parallel(w, each_in_parallel, visits);
    for (CoreScored inner = core_scored_begin(w); core_scored_next(&inner);)
        try_to_restructure(&inner, visits);
    try_to_restructure(it, visits);
}

TEST(the_end_of_a_nested_loop_restores_the_rules_of_the_outer_one)
{
    int visits = 0;
    scored(1);
    for (CoreScored it = core_scored_begin(w); core_scored_next(&it);) {
        core_scored_each(w, nest_every_loop, &visits);
        assert_ok(core_entity_destroy(w, it.entity));
    }
    ck_assert_int_eq(visits, 4);
}

static void each_in_hook(CoreWorld *world, MrtEntity e, CoreBody *body, void *visits)
{
    (void)body;
    core_scored_each(world, try_to_restructure, visits);
    assert_ok(core_frozen_add(world, e));
    assert_refused(core_world_clear(world), MRT_BUSY);
}

TEST(a_hook_has_its_own_rules_again_after_each)
{
    static int visits;
    core_body_set_hooks(w, (CoreBodyHooks){.added = each_in_hook, .context = &visits});
    ck_assert_ptr_nonnull(core_body_add(w, scored(1)));
    ck_assert_int_eq(visits, 1);
    assert_ok(core_world_clear(w));
}
