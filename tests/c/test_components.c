/* Components and tags on one entity at a time. */
#include "lab.h"

#include <string.h>

START_TEST(add_gives_the_defaults_and_keeps_a_value_that_is_there)
{
    MrtEntity e = lab_entity_create(w);
    LabScore *score = lab_score_add(w, e);
    ck_assert_int_eq(score->value, 7);
    ck_assert_int_eq(lab_score_default().value, 7);
    score->value = 8;
    ck_assert_ptr_eq(lab_score_add(w, e), score);
    ck_assert_int_eq(score->value, 8);
    ck_assert_uint_eq(lab_score_count(w), 1);

    assert_ok(lab_score_remove(w, e));
    ck_assert_int_eq(lab_score_add(w, e)->value, 7);
}
END_TEST

START_TEST(set_adds_or_overwrites_in_place)
{
    MrtEntity e = lab_entity_create(w);
    LabScore *score = lab_score_set(w, e, (LabScore){1});
    ck_assert_int_eq(score->value, 1);
    ck_assert_ptr_eq(lab_score_set(w, e, (LabScore){2}), score);
    ck_assert_ptr_eq(lab_score_get(w, e), score);
    ck_assert_ptr_eq(lab_score_edit(w, e), score);
    ck_assert_int_eq(score->value, 2);
    ck_assert_uint_eq(lab_score_count(w), 1);
}
END_TEST

START_TEST(set_copies_a_value_of_the_same_store)
{
    MrtEntity a = scored(42);
    MrtEntity b = lab_entity_create(w);
    lab_score_set(w, b, *lab_score_get(w, a));
    lab_score_set(w, a, *lab_score_get(w, a));
    lab_score_edit(w, a)->value++;
    ck_assert_int_eq(lab_score_get(w, a)->value, 43);
    ck_assert_int_eq(lab_score_get(w, b)->value, 42);
}
END_TEST

START_TEST(an_absent_value_is_not_an_error)
{
    MrtEntity e = scored(1);
    ck_assert(!lab_light_get(w, e) && !lab_light_edit(w, e) && !lab_light_has(w, e));
    ck_assert_int_eq(lab_light_remove(w, e), MRT_MISSING);
    ck_assert_int_eq(lab_body_remove(w, e), MRT_MISSING);
    ck_assert_int_eq(lab_frozen_remove(w, e), MRT_MISSING);
    ck_assert_int_eq(errors.count, 0);
}
END_TEST

START_TEST(a_full_type_refuses_a_fifth_value_and_changes_nothing)
{
    MrtEntity e[5];
    assert_ok(lab_entity_spawn(w, LAB_MASK_NONE, 5, e));
    for (int i = 0; i < 4; i++)
        lab_rare_set(w, e[i], (LabRare){10 * (i + 1)});
    assert_fails(!lab_rare_set(w, e[4], (LabRare){50}), MRT_FULL);
    ck_assert_ptr_nonnull(strstr(errors.message, "Rare"));
    assert_fails(!lab_rare_add(w, e[4]), MRT_FULL);
    ck_assert(!lab_rare_has(w, e[4]));
    ck_assert_int_eq(lab_rare_add(w, e[0])->value, 10);
    ck_assert_ptr_nonnull(lab_rare_set(w, e[0], (LabRare){10}));

    assert_ok(lab_rare_remove(w, e[1]));
    ck_assert_int_eq(lab_rare_remove(w, e[1]), MRT_MISSING);
    ck_assert_uint_eq(lab_rare_count(w), 3);
    e[1] = e[4];
    lab_rare_set(w, e[1], (LabRare){50});
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += lab_rare_get(w, e[i])->value;
    ck_assert_int_eq(sum, 130);
}
END_TEST

START_TEST(a_small_type_may_sit_on_a_high_index)
{
    static MrtEntity e[70000];
    assert_ok(lab_entity_spawn(w, LAB_MASK_NONE, COUNT_OF(e), e));
    lab_rare_set(w, e[69999], (LabRare){9});
    ck_assert_int_eq(lab_rare_get(w, e[69999])->value, 9);
}
END_TEST

START_TEST(a_pointer_survives_other_values_coming_and_going)
{
    static MrtEntity others[100000];
    MrtEntity elder = scored(0);
    MrtEntity player = scored(-1);
    const LabScore *held = lab_score_get(w, player);
    for (int i = 0; i < 100000; i++)
        others[i] = scored(i);
    assert_ok(lab_entity_destroy(w, elder));
    for (int i = 0; i < 100000; i += 2)
        require(lab_score_remove(w, others[i]) == MRT_OK);
    scored(5);
    ck_assert_ptr_eq(lab_score_get(w, player), held);
    ck_assert_int_eq(held->value, -1);
}
END_TEST

START_TEST(a_tag_is_there_or_not)
{
    MrtEntity e = lab_entity_create(w);
    assert_ok(lab_frozen_add(w, e));
    assert_ok(lab_frozen_add(w, e));
    ck_assert(lab_frozen_has(w, e) && !lab_disabled_has(w, e));
    ck_assert_uint_eq(lab_frozen_count(w), 1);
    assert_ok(lab_frozen_remove(w, e));
    ck_assert(!lab_frozen_has(w, e));
    ck_assert_uint_eq(lab_frozen_count(w), 0);
}
END_TEST

START_TEST(the_fifth_type_has_id_4_and_mask_16)
{
    ck_assert_int_eq(LAB_ID_SCORE, 4);
    ck_assert_uint_eq(LAB_MASK(LAB_ID_SCORE).words[0], 16);
    ck_assert_uint_eq(lab_mask_of(w, scored(1)).words[0], 16);
}
END_TEST

TCase *component_tests(void)
{
    return lab_case("components", TESTS(add_gives_the_defaults_and_keeps_a_value_that_is_there,
                                        set_adds_or_overwrites_in_place, set_copies_a_value_of_the_same_store,
                                        an_absent_value_is_not_an_error,
                                        a_full_type_refuses_a_fifth_value_and_changes_nothing,
                                        a_small_type_may_sit_on_a_high_index,
                                        a_pointer_survives_other_values_coming_and_going,
                                        a_tag_is_there_or_not, the_fifth_type_has_id_4_and_mask_16));
}
