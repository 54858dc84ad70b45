/* Which index a new entity gets, and what a clear forgets. */
#include "core_fixture.h"

#include <stdlib.h>

FIXTURE(create_world, destroy_world);

enum { BLOCK = 1024, COMMON = 16 };

static CoreMask nth_mask(uint32_t n)
{
    // Types without a capacity of their own.
    const MrtId ids[] = {CORE_ID_SCORE,  CORE_ID_RENDER, CORE_ID_FROZEN, CORE_ID_LIGHT,
                         CORE_ID_SHADOW, CORE_ID_HEAT,   CORE_ID_BODY,   CORE_ID_LANES};
    CoreMask mask = CORE_MASK_NONE;
    for (size_t bit = 0; bit < COUNT_OF(ids); bit++)
        mask = n >> bit & 1 ? core_mask_with(mask, ids[bit]) : mask;
    return mask;
}

static MrtEntity spawn_in(CoreWorld *world, uint32_t n)
{
    MrtEntity e;
    require(core_entity_spawn(world, nth_mask(n), 1, &e) == MRT_OK);
    return e;
}

static void save_and_load(CoreWorld *dst, const CoreWorld *src)
{
    size_t size = core_world_save_size(src);
    void *save = malloc(size);
    assert_ok(core_world_save_memory(src, save, size));
    assert_ok(core_world_load_memory(dst, save, size));
    free(save);
}

TEST(one_mask_takes_the_indexes_in_order_and_the_lowest_first)
{
    static MrtEntity e[3 * BLOCK];
    for (uint32_t i = 0; i < COUNT_OF(e); i++)
        require((e[i] = spawn_in(w, 1)).index == i);
    const uint32_t holes[] = {3, 700, 2900};
    for (size_t i = 0; i < COUNT_OF(holes); i++)
        assert_ok(core_entity_destroy(w, e[holes[i]]));
    for (size_t i = 0; i < COUNT_OF(holes); i++)
        ck_assert_uint_eq(spawn_in(w, 1).index, holes[i]);
}

TEST(common_masks_have_words_of_their_own_from_early_on)
{
    enum { MASKS = 7, COUNT = 40000 };
    static uint8_t masks_of_word[2 * COUNT / 64];
    for (uint32_t i = 0; i < COUNT; i++)
        masks_of_word[spawn_in(w, 1 + i % MASKS).index / 64] |= (uint8_t)(1 << i % MASKS);
    for (size_t word = 2; word < COUNT_OF(masks_of_word); word++)
        require((masks_of_word[word] & (masks_of_word[word] - 1)) == 0);
    for (size_t word = 16 * BLOCK / 64; word < 30 * BLOCK / 64; word++)
        require(masks_of_word[word] == masks_of_word[word / 16 * 16]);
}

TEST(rare_masks_share_the_lowest_indexes)
{
    for (uint32_t i = 0; i < 250; i++)
        require(spawn_in(w, 1 + i).index == i);
    CoreWorld *small = core_world_create(&(MrtWorldDesc){.capacity = 250});
    save_and_load(small, w);
    ck_assert_uint_eq(core_world_hash(small), core_world_hash(w));
    core_world_destroy(small);
}

TEST(a_rare_mask_stays_out_of_a_common_one_s_words)
{
    assert_ok(core_entity_spawn(w, nth_mask(1), 100, NULL));
    ck_assert_uint_eq(spawn_in(w, 2).index, 128);
    ck_assert_uint_eq(spawn_in(w, 3).index, 129);
    ck_assert_uint_eq(spawn_in(w, 1).index, 100);
}

TEST(the_indexes_follow_the_population_however_many_masks_are_common)
{
    for (uint32_t i = 0; i < 200 * 2 * COMMON; i++)
        require(spawn_in(w, 1 + i / (2 * COMMON)).index < 2 * (i + 1) + BLOCK);
}

LOOP_TEST(the_capacity_decides_no_handle_up_to_half_of_it, 2)
{
    enum { CAPACITY = 2048 };
    restart((MrtWorldDesc){.capacity = CAPACITY});
    CoreWorld *large = core_world_create(NULL);
    MrtEntity live[CAPACITY / 2];
    Random random = {5};
    for (uint32_t step = 0, count = 0; step < 4000; step++) {
        if (step % 500 == 2 && _i == 0)
            assert_ok(core_world_copy(large, w));
        if (step % 500 == 2 && _i == 1)
            save_and_load(large, w);
        if (count == COUNT_OF(live) || (count > 2 && random_below(&random, 4) == 0)) {
            MrtEntity *e = &live[random_below(&random, count)];
            require(core_entity_destroy(w, *e) == MRT_OK && core_entity_destroy(large, *e) == MRT_OK);
            *e = live[--count];
        } else {
            uint32_t n = step < 3 ? 1 + step : random_below(&random, 40);
            live[count] = spawn_in(w, n);
            require(mrt_same(live[count++], spawn_in(large, n)));
        }
    }
    ck_assert_uint_eq(core_world_hash(large), core_world_hash(w));
    assert_ok(core_world_copy(w, large));
    core_world_destroy(large);
}

TEST(a_clear_forgets_the_indexes_but_revives_no_handle)
{
    static MrtEntity old[3][20 * BLOCK];
    size_t fresh_size = core_world_save_size(w);
    for (size_t level = 0; level < COUNT_OF(old); level++) {
        assert_ok(core_entity_spawn(w, nth_mask(32), COUNT_OF(old[level]), old[level]));
        for (size_t earlier = 0; earlier < level; earlier++)
            for (size_t i = 0; i < COUNT_OF(old[level]); i++)
                require(old[level][i].generation > old[earlier][i].generation);
        // One index in the middle gets ahead of the others.
        for (int use = 0; use < 5; use++) {
            assert_ok(core_entity_destroy(w, old[level][5000]));
            old[level][5000] = spawn_in(w, 32);
        }
        assert_ok(core_world_clear(w));
        ck_assert_uint_lt(core_world_save_size(w), fresh_size + 5 * (size_t)BLOCK);
        CoreWorld *small = core_world_create(&(MrtWorldDesc){.capacity = BLOCK});
        assert_ok(core_world_copy(small, w));
        if (level == 1) // The floor comes through a copy and a save.
            save_and_load(w, small);
        core_world_destroy(small);
    }
}

TEST(a_worn_index_does_not_wear_out_the_rest)
{
    MrtEntity e[3 * BLOCK];
    assert_ok(core_entity_spawn(w, CORE_MASK_NONE, COUNT_OF(e), e));
    ((MrtiWorld *)w)->entities.generations[1500] = UINT32_MAX - 100;
    assert_ok(core_world_clear(w));
    assert_ok(core_entity_spawn(w, CORE_MASK_NONE, COUNT_OF(e), e));
    ck_assert(e[1500].generation == UINT32_MAX - 98 && e[1501].generation == 3 && e[3000].generation == 3);
}
