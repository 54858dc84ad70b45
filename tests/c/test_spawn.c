/* Creating many entities of one mask. */
#include "lab.h"

enum { BLOCK = 1024 };

START_TEST(spawned_entities_have_the_mask_at_its_defaults)
{
    LabMask mask = LAB_MASK(LAB_ID_SCORE, LAB_ID_RENDER, LAB_ID_FROZEN);
    MrtEntity e[1500];
    assert_ok(lab_entity_spawn(w, mask, COUNT_OF(e), e));
    for (size_t i = 0; i < COUNT_OF(e); i++) {
        require(e[i].index == i && lab_mask_same(lab_mask_of(w, e[i]), mask));
        require(lab_score_get(w, e[i])->value == 7 && lab_render_get(w, e[i])->opacity == 1);
    }
    assert_ok(lab_entity_spawn(w, mask, 10, NULL));
    assert_ok(lab_entity_spawn(w, mask, 0, NULL));
    ck_assert_uint_eq(lab_entity_count(w), 1510);
    ck_assert_uint_eq(lab_frozen_count(w), 1510);
}
END_TEST

START_TEST(a_refused_spawn_creates_nothing)
{
    restart((MrtWorldDesc){.capacity = 10});
    scored(1);
    assert_refused(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE), 10, NULL), MRT_FULL);
    assert_refused(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE), SIZE_MAX, NULL), MRT_FULL);
    assert_refused(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE, LAB_ID_RARE), 5, NULL), MRT_FULL);
    assert_refused(lab_entity_spawn(w, (LabMask){{(uint64_t)1 << LAB_MASK_BITS}}, 1, NULL), MRT_INVALID);
    ck_assert_uint_eq(lab_entity_count(w), 1);
    ck_assert_uint_eq(lab_score_count(w), 1);
    ck_assert_uint_eq(lab_rare_count(w), 0);
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE), 9, NULL));
}
END_TEST

START_TEST(entities_of_one_mask_sit_together)
{
    MrtEntity light = spawn_one(LAB_MASK(LAB_ID_LIGHT));
    MrtEntity shadow = spawn_one(LAB_MASK(LAB_ID_SHADOW));
    ck_assert_uint_eq(light.index, 0);
    ck_assert_uint_eq(shadow.index, BLOCK);
    for (uint32_t i = 1; i < BLOCK; i++) {
        require(spawn_one(LAB_MASK(LAB_ID_LIGHT)).index == i);
        require(spawn_one(LAB_MASK(LAB_ID_SHADOW)).index == BLOCK + i);
    }
    ck_assert_uint_eq(spawn_one(LAB_MASK(LAB_ID_LIGHT)).index, BLOCK + BLOCK);
    assert_ok(lab_entity_destroy(w, shadow));
    ck_assert_uint_eq(spawn_one(LAB_MASK(LAB_ID_SHADOW)).index, shadow.index);
}
END_TEST

START_TEST(forty_masks_still_fill_the_whole_capacity)
{
    const size_t capacities[] = {1024, 1000, 2500};
    for (size_t c = 0; c < COUNT_OF(capacities); c++) {
        restart((MrtWorldDesc){.capacity = capacities[c]});
        for (size_t i = 0; i < capacities[c]; i++) {
            LabMask mask = {{i % 40}};
            require(lab_mask_same(lab_mask_of(w, spawn_one(mask)), mask));
        }
        ck_assert_uint_eq(lab_entity_count(w), capacities[c]);
        assert_refused(lab_entity_spawn(w, LAB_MASK_NONE, 1, NULL), MRT_FULL);
    }
}
END_TEST

START_TEST(one_spawn_takes_what_other_masks_left_free)
{
    restart((MrtWorldDesc){.capacity = 3000});
    spawn_one(LAB_MASK(LAB_ID_LIGHT));
    spawn_one(LAB_MASK(LAB_ID_SHADOW));
    lab_entity_create(w);
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE), 2997, NULL));
    ck_assert_uint_eq(lab_scored_count(w), 2997);
}
END_TEST

TCase *spawn_tests(void)
{
    return lab_case("spawn",
                    TESTS(spawned_entities_have_the_mask_at_its_defaults, a_refused_spawn_creates_nothing,
                          entities_of_one_mask_sit_together, forty_masks_still_fill_the_whole_capacity,
                          one_spawn_takes_what_other_masks_left_free));
}
