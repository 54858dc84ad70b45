/* Changing the world inside a loop. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

TEST(removing_the_tag_of_the_loop_skips_nobody)
{
    CoreMask frozen = CORE_MASK(CORE_ID_FROZEN);
    assert_ok(core_entity_spawn(w, frozen, 100, NULL));
    int visits = 0;
    for (CoreQuery it = core_query_begin(w, frozen, CORE_MASK_NONE); core_query_next(&it); visits++)
        require(core_frozen_remove(w, it.entity) == MRT_OK);
    ck_assert_int_eq(visits, 100);
    ck_assert_uint_eq(core_frozen_count(w), 0);
}

TEST(an_entity_destroyed_before_its_turn_is_not_visited)
{
    MrtEntity a = scored(1);
    MrtEntity b = scored(2);
    int visits = 0;
    for (CoreScored it = core_scored_begin(w); core_scored_next(&it); visits++) {
        assert_ok(core_entity_destroy(w, a));
        assert_ok(core_entity_destroy(w, b));
    }
    ck_assert_int_eq(visits, 1);
}

TEST(new_entities_are_not_visited_even_in_freed_indexes)
{
    MrtEntity e[200];
    for (int i = 0; i < 200; i++)
        e[i] = scored(i);
    for (int i = 100; i < 150; i++)
        require(core_entity_destroy(w, e[i]) == MRT_OK);
    int visits = 0;
    for (CoreScored it = core_scored_begin(w); core_scored_next(&it); visits++) {
        require(it.score->value >= 0);
        scored(-1);
        core_score_edit(w, spawn_one(CORE_MASK(CORE_ID_SCORE)))->value = -1;
    }
    ck_assert_int_eq(visits, 150);
    ck_assert_uint_eq(core_scored_count(w), 450);
}

TEST(an_entity_is_visited_if_it_matches_at_its_turn)
{
    MrtEntity passed = core_entity_create(w);
    scored(1);
    MrtEntity joins = core_entity_create(w);
    MrtEntity leaves = scored(3);
    MrtEntity returns = scored(4);
    CoreScored it = core_scored_begin(w);
    ck_assert(core_scored_next(&it));
    core_score_add(w, passed);
    core_score_add(w, joins);
    assert_ok(core_disabled_add(w, leaves));
    assert_ok(core_score_remove(w, returns));
    core_score_add(w, returns);
    ck_assert(core_scored_next(&it) && mrt_same(it.entity, joins));
    ck_assert(core_scored_next(&it) && mrt_same(it.entity, returns));
    ck_assert(!core_scored_next(&it));
}

TEST(a_copied_iterator_goes_on_from_the_same_place)
{
    for (int i = 0; i < 70; i++)
        scored(i);
    int pairs = 0;
    for (CoreScored a = core_scored_begin(w); core_scored_next(&a);) {
        for (CoreScored b = a; core_scored_next(&b); pairs++)
            require(a.score->value < b.score->value);
    }
    ck_assert_int_eq(pairs, 70 * 69 / 2);
}

TEST(an_inner_loop_sees_what_the_outer_one_created)
{
    scored(1);
    scored(2);
    int outer = 0;
    int inner = 0;
    for (CoreScored a = core_scored_begin(w); core_scored_next(&a); outer++) {
        scored(0);
        for (CoreScored b = core_scored_begin(w); core_scored_next(&b);)
            inner++;
    }
    ck_assert_int_eq(outer, 2);
    ck_assert_int_eq(inner, 3 + 4);
}

TEST(a_loop_that_ended_stays_ended)
{
    scored(1);
    MrtEntity late = core_entity_create(w);
    CoreScored it = core_scored_begin(w);
    ck_assert(core_scored_next(&it));
    ck_assert(!core_scored_next(&it));
    core_score_add(w, late);
    ck_assert(!core_scored_next(&it));
}

TEST(a_clear_inside_a_loop_ends_it)
{
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), 3000, NULL));
    int visits = 0;
    for (CoreScored it = core_scored_begin(w); core_scored_next(&it); visits++) {
        assert_ok(core_world_clear(w));
        assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), 100, NULL));
    }
    ck_assert_int_eq(visits, 1);
}
