/* Masks, in a second schema that has 300 types. */
#include "core_fixture.h"
#include "wide.h"

FIXTURE(create_world, destroy_world);

TEST(holding_one_of_300_types_implies_no_other)
{
    ck_assert(WIDE_MASK_BITS == 300 && WIDE_ID_T299 == 299);
    WideWorld *wide = wide_world_create(&(MrtWorldDesc){.capacity = 300});
    MrtEntity e[300];
    for (MrtId id = 0; id < 300; id++)
        require(wide_entity_spawn(wide, WIDE_MASK(id), 1, &e[id]) == MRT_OK);
    for (MrtId id = 0; id < 300; id++) {
        WideMask mask = wide_mask_of(wide, e[id]);
        for (MrtId other = 0; other < 300; other++)
            require(wide_mask_has(mask, other) == (other == id));
        require(wide_query_count(wide, mask, WIDE_MASK_NONE) == 1);
        require(mrt_same(wide_query_first(wide, mask, WIDE_MASK_NONE), e[id]));
        require(wide_query_count(wide, WIDE_MASK_NONE, mask) == 299);
    }
    ck_assert_pstr_eq(wide_world_validate(wide), NULL);
    wide_world_destroy(wide);
}

TEST(a_prefab_spans_the_words_of_a_wide_mask)
{
    WideWorld *wide = wide_world_create(&(MrtWorldDesc){.capacity = 4096});
    MrtEntity edges = wide_edges_spawn(wide, NULL), far = wide_far_spawn(wide, NULL), by_mask;
    ck_assert(wide_mask_same(wide_mask_of(wide, edges), WIDE_MASK(63, 64, 128, 299)));
    ck_assert(wide_mask_same(wide_mask_of(wide, far), WIDE_MASK(63, 64, 128, 200, 270, 299)));
    ck_assert(wide_t64_get(wide, edges)->value == -64 && wide_t200_get(wide, far)->value == 200);
    assert_ok(wide_entity_spawn(wide, wide_mask_of(wide, far), 1, &by_mask));
    ck_assert_uint_eq(by_mask.index, far.index + 1);
    ck_assert_pstr_eq(wide_world_validate(wide), NULL);
    wide_world_destroy(wide);
}

TEST(typed_calls_reach_the_bits_at_the_edges_of_words)
{
    WideWorld *wide = wide_world_create(&(MrtWorldDesc){.capacity = 10});
    MrtEntity e = wide_entity_create(wide);
    ck_assert_int_eq(wide_t31_add(wide, e)->value, 31);
    ck_assert_int_eq(wide_t64_add(wide, e)->value, 64);
    ck_assert(!wide_t32_has(wide, e) && !wide_t63_has(wide, e) && !wide_t0_has(wide, e));
    ck_assert(wide_mask_same(wide_mask_of(wide, e), WIDE_MASK(31, 64)));
    assert_ok(wide_t299_add(wide, e));
    assert_ok(wide_t31_remove(wide, e));
    ck_assert(wide_mask_same(wide_mask_of(wide, e), WIDE_MASK(64, 299)));
    assert_ok(wide_entity_destroy(wide, e));
    ck_assert(wide_t64_count(wide) == 0 && wide_t299_count(wide) == 0);
    ck_assert_pstr_eq(wide_world_validate(wide), NULL);
    wide_world_destroy(wide);
}

static void count_removal(WideWorld *wide, MrtEntity e, WideT200 *value, void *removals)
{
    *(int *)removals += wide_t200_get(wide, e) == value;
}

TEST(destroy_sees_hooks_and_transforms_in_any_word)
{
    int removals = 0;
    WideWorld *wide = wide_world_create(NULL);
    wide_t200_set_hooks(wide, (WideT200Hooks){.removed = count_removal, .context = &removals});
    for (MrtId id = 0; id < WIDE_MASK_BITS; id++) {
        MrtEntity e;
        require(wide_entity_spawn(wide, WIDE_MASK(id), 1, &e) == MRT_OK);
        require(wide_entity_destroy(wide, e) == MRT_OK);
        ck_assert_pstr_eq(wide_world_validate(wide), NULL);
    }
    ck_assert_int_eq(removals, 1);
    wide_world_destroy(wide);
}

TEST(the_capacity_of_the_schema_is_the_default)
{
    WideWorld *wide = wide_world_create(NULL);
    assert_ok(wide_entity_spawn(wide, WIDE_MASK_NONE, 1024, NULL));
    ck_assert(mrt_is_null(wide_entity_create(wide)));
    wide_world_destroy(wide);
}

TEST(a_mask_with_an_id_that_the_schema_lacks_spawns_and_matches_nothing)
{
    const MrtId unknown[] = {MRT_NO_ID, CORE_SINGLETON_CAMERA, CORE_POOL_MESH, 64 + CORE_ID_SCORE, INT32_MAX};
    scored(1);
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        CoreMask sound = CORE_MASK(CORE_ID_SCORE), mask = core_mask_with(sound, unknown[i]);
        ck_assert(core_mask_has(mask, CORE_ID_SCORE) && !core_mask_has(mask, unknown[i]));
        ck_assert(core_mask_same(core_mask_without(sound, unknown[i]), sound));
        assert_refused(core_entity_spawn(w, mask, 1, NULL), MRT_INVALID);
        assert_fails(core_query_count(w, mask, CORE_MASK_NONE) == 0, MRT_INVALID);
        assert_fails(mrt_is_null(core_query_first(w, sound, CORE_MASK(unknown[i]))), MRT_INVALID);
        CoreQuery it = core_query_begin(w, CORE_MASK(unknown[i]), CORE_MASK_NONE);
        assert_fails(!core_query_next(&it), MRT_INVALID);
    }
    ck_assert_uint_eq(core_entity_count(w), 1);
}
