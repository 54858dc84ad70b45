/* Components and tags on one entity at a time. */
#include "core_fixture.h"

#include <string.h>

FIXTURE(create_world, destroy_world);

TEST(add_returns_the_defaults_and_keeps_a_value_that_is_there)
{
    MrtEntity e = core_entity_create(w);
    CoreScore *score = core_score_add(w, e);
    ck_assert_int_eq(score->value, 7);
    ck_assert_int_eq(core_score_default().value, 7);
    score->value = 8;
    ck_assert_ptr_eq(core_score_add(w, e), score);
    ck_assert_int_eq(score->value, 8);
    ck_assert_uint_eq(core_score_count(w), 1);

    assert_ok(core_score_remove(w, e));
    ck_assert_int_eq(core_score_add(w, e)->value, 7);
}

TEST(set_adds_or_overwrites_in_place)
{
    MrtEntity e = core_entity_create(w);
    CoreScore *score = core_score_set(w, e, (CoreScore){1});
    ck_assert_int_eq(score->value, 1);
    ck_assert_ptr_eq(core_score_set(w, e, (CoreScore){2}), score);
    ck_assert_ptr_eq(core_score_get(w, e), score);
    ck_assert_ptr_eq(core_score_edit(w, e), score);
    ck_assert_int_eq(score->value, 2);
    ck_assert_uint_eq(core_score_count(w), 1);
}

TEST(set_copies_a_value_of_the_same_store)
{
    MrtEntity a = scored(42);
    MrtEntity b = core_entity_create(w);
    core_score_set(w, b, *core_score_get(w, a));
    core_score_set(w, a, *core_score_get(w, a));
    core_score_edit(w, a)->value++;
    ck_assert_int_eq(core_score_get(w, a)->value, 43);
    ck_assert_int_eq(core_score_get(w, b)->value, 42);
}

TEST(an_absent_value_is_not_an_error)
{
    MrtEntity e = scored(1);
    ck_assert(!core_light_get(w, e) && !core_light_edit(w, e) && !core_light_has(w, e));
    ck_assert_int_eq(core_light_remove(w, e), MRT_MISSING);
    ck_assert_int_eq(core_body_remove(w, e), MRT_MISSING);
    ck_assert_int_eq(core_frozen_remove(w, e), MRT_MISSING);
    ck_assert_int_eq(errors.count, 0);
}

TEST(a_full_type_refuses_a_fifth_value_and_changes_nothing)
{
    MrtEntity e[5];
    assert_ok(core_entity_spawn(w, CORE_MASK_NONE, 5, e));
    for (int i = 0; i < 4; i++)
        core_rare_set(w, e[i], (CoreRare){10 * (i + 1)});
    assert_fails(!core_rare_set(w, e[4], (CoreRare){50}), MRT_FULL);
    ck_assert_ptr_nonnull(strstr(errors.message, "Rare"));
    assert_fails(!core_rare_add(w, e[4]), MRT_FULL);
    ck_assert(!core_rare_has(w, e[4]));
    ck_assert_int_eq(core_rare_add(w, e[0])->value, 10);
    ck_assert_ptr_nonnull(core_rare_set(w, e[0], (CoreRare){10}));

    assert_ok(core_rare_remove(w, e[1]));
    ck_assert_int_eq(core_rare_remove(w, e[1]), MRT_MISSING);
    ck_assert_uint_eq(core_rare_count(w), 3);
    e[1] = e[4];
    core_rare_set(w, e[1], (CoreRare){50});
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += core_rare_get(w, e[i])->value;
    ck_assert_int_eq(sum, 130);
}

TEST(a_small_type_may_sit_on_a_high_index)
{
    static MrtEntity e[70000];
    assert_ok(core_entity_spawn(w, CORE_MASK_NONE, COUNT_OF(e), e));
    core_rare_set(w, e[69999], (CoreRare){9});
    ck_assert_int_eq(core_rare_get(w, e[69999])->value, 9);
}

TEST(a_pointer_survives_other_values_coming_and_going)
{
    static MrtEntity others[100000];
    MrtEntity elder = scored(0);
    MrtEntity player = scored(-1);
    const CoreScore *held = core_score_get(w, player);
    for (int i = 0; i < 100000; i++)
        others[i] = scored(i);
    assert_ok(core_entity_destroy(w, elder));
    for (int i = 0; i < 100000; i += 2)
        require(core_score_remove(w, others[i]) == MRT_OK);
    scored(5);
    ck_assert_ptr_eq(core_score_get(w, player), held);
    ck_assert_int_eq(held->value, -1);
}

TEST(a_tag_is_there_or_not)
{
    MrtEntity e = core_entity_create(w);
    assert_ok(core_frozen_add(w, e));
    assert_ok(core_frozen_add(w, e));
    ck_assert(core_frozen_has(w, e) && !core_disabled_has(w, e));
    ck_assert_uint_eq(core_frozen_count(w), 1);
    assert_ok(core_frozen_remove(w, e));
    ck_assert(!core_frozen_has(w, e));
    ck_assert_uint_eq(core_frozen_count(w), 0);
}

TEST(the_fifth_type_has_id_4_and_mask_16)
{
    ck_assert_int_eq(CORE_ID_SCORE, 4);
    ck_assert_uint_eq(CORE_MASK(CORE_ID_SCORE).words[0], 16);
    ck_assert_uint_eq(core_mask_of(w, scored(1)).words[0], 16);
}
