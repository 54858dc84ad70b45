/* Creating many entities of one mask. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

TEST(spawned_entities_have_the_mask_at_its_defaults)
{
    CoreMask mask = CORE_MASK(CORE_ID_SCORE, CORE_ID_RENDER, CORE_ID_FROZEN);
    MrtEntity e[1500];
    assert_ok(core_entity_spawn(w, mask, COUNT_OF(e), e));
    for (size_t i = 0; i < COUNT_OF(e); i++) {
        require(e[i].index == i && core_mask_same(core_mask_of(w, e[i]), mask));
        require(core_score_get(w, e[i])->value == 7 && core_render_get(w, e[i])->opacity == 1);
    }
    assert_ok(core_entity_spawn(w, mask, 10, NULL));
    assert_ok(core_entity_spawn(w, mask, 0, NULL));
    ck_assert_uint_eq(core_entity_count(w), 1510);
    ck_assert_uint_eq(core_frozen_count(w), 1510);
}

TEST(a_refused_spawn_creates_nothing)
{
    restart((MrtWorldDesc){.capacity = 10});
    scored(1);
    assert_refused(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), 10, NULL), MRT_FULL);
    assert_refused(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), SIZE_MAX, NULL), MRT_FULL);
    assert_refused(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_RARE), 5, NULL), MRT_FULL);
    assert_refused(core_entity_spawn(w, (CoreMask){{(uint64_t)1 << CORE_MASK_BITS}}, 1, NULL), MRT_INVALID);
    ck_assert_uint_eq(core_entity_count(w), 1);
    ck_assert_uint_eq(core_score_count(w), 1);
    ck_assert_uint_eq(core_rare_count(w), 0);
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), 9, NULL));
}

TEST(forty_masks_still_fill_the_whole_capacity)
{
    const size_t capacities[] = {1024, 1000, 2500};
    for (size_t c = 0; c < COUNT_OF(capacities); c++) {
        restart((MrtWorldDesc){.capacity = capacities[c]});
        for (size_t i = 0; i < capacities[c]; i++) {
            CoreMask mask = {{i % 40}};
            require(core_mask_same(core_mask_of(w, spawn_one(mask)), mask));
        }
        ck_assert_uint_eq(core_entity_count(w), capacities[c]);
        assert_refused(core_entity_spawn(w, CORE_MASK_NONE, 1, NULL), MRT_FULL);
    }
}

TEST(one_spawn_takes_what_other_masks_left_free)
{
    restart((MrtWorldDesc){.capacity = 3000});
    spawn_one(CORE_MASK(CORE_ID_LIGHT));
    spawn_one(CORE_MASK(CORE_ID_SHADOW));
    core_entity_create(w);
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE), 2997, NULL));
    ck_assert_uint_eq(core_scored_count(w), 2997);
}
