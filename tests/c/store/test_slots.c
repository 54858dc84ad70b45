/* Packed values stay in entity order as a world ages, with no call from the user. */
#include <stdlib.h>

#include "herd.h"
#include "support.h"

enum { COUNT = 6400 };

static HerdWorld *w, *other;
static MrtEntity e[COUNT];

static void set_up(void)
{
    w = herd_world_create(NULL);
    other = herd_world_create(NULL);
}

static void tear_down(void)
{
    ck_assert_pstr_eq(herd_world_validate(w), NULL);
    ck_assert_pstr_eq(herd_world_validate(other), NULL);
    herd_world_destroy(w);
    herd_world_destroy(other);
}

FIXTURE(set_up, tear_down);

static size_t count_spans(void)
{
    size_t spans = 0;
    for (HerdPlacedSpan span = herd_placed_spans(w); herd_placed_next_span(&span);)
        spans++;
    return spans;
}

// How many neighbours within a word of 64 indexes have values that are not as far apart as they are.
static size_t count_breaks(void)
{
    size_t breaks = 0;
    HerdPlaced last = {0};
    for (HerdPlaced it = herd_placed_begin(w); herd_placed_next(&it); last = it)
        breaks += last.place && last.entity.index / 64 == it.entity.index / 64 &&
                  it.place - last.place != it.entity.index - last.entity.index;
    return breaks;
}

static MrtEntity spawn_either(Random *random)
{
    return random_below(random, 2) ? herd_rock_spawn(w, NULL) : herd_goat_spawn(w, NULL);
}

static void age(Random *random)
{
    for (int i = 0; i < COUNT; i++)
        e[i] = spawn_either(random);
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < COUNT / 3; i++)
            herd_entity_destroy(w, e[random_below(random, COUNT)]);
        for (int i = 0; i < COUNT; i++)
            if (!herd_entity_alive(w, e[i]))
                e[i] = spawn_either(random);
    }
}

TEST(prefabs_spawned_in_any_order_never_scatter)
{
    age(&(Random){1});
    ck_assert_uint_le(count_breaks(), 4); // The first few of each prefab may share a word.
}

TEST(a_respawn_by_mask_takes_its_predecessors_slot)
{
    Random random = {2};
    assert_ok(herd_entity_spawn(w, HERD_MASK(HERD_ID_PLACE), COUNT, e));
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < COUNT / 2; i++)
            herd_entity_destroy(w, e[random_below(&random, COUNT)]);
        for (int i = 0; i < COUNT; i++)
            if (!herd_entity_alive(w, e[i]))
                assert_ok(herd_entity_spawn(w, HERD_MASK(HERD_ID_PLACE), 1, &e[i]));
    }
    ck_assert_uint_eq(count_spans(), 1);
}

TEST(every_level_after_a_clear_is_one_span)
{
    age(&(Random){3});
    for (int level = 0; level < 3; level++) {
        assert_ok(herd_world_clear(w));
        assert_ok(herd_entity_spawn(w, HERD_MASK(HERD_ID_PLACE), COUNT, NULL));
        ck_assert_uint_eq(count_spans(), 1);
    }
}

TEST(without_prefabs_an_add_fills_a_hole_before_the_array_grows)
{
    assert_ok(herd_entity_spawn(w, HERD_MASK(HERD_ID_PLACE), COUNT, e));
    MrtEntity bare = herd_entity_create(w);
    const HerdPlace *hole = herd_place_get(w, e[77]);
    assert_ok(herd_place_remove(w, e[77]));
    ck_assert_ptr_eq(herd_place_add(w, bare), hole);
}

TEST(a_type_with_a_capacity_holds_that_many_whatever_its_holes)
{
    assert_ok(herd_king_spawn_many(w, NULL, 100, e));
    for (int i = 0; i < 100; i++) {
        assert_ok(herd_crown_remove(w, e[i]));
        ck_assert_ptr_nonnull(herd_crown_add(w, herd_rock_spawn(w, NULL)));
    }
    ck_assert_uint_eq(herd_crown_count(w), 100);
}

TEST(runs_fit_a_world_whose_capacity_ends_inside_a_word)
{
    herd_world_destroy(other);
    other = herd_world_create(&(MrtWorldDesc){.capacity = 70});
    for (int i = 0; i < 70; i++)
        require(!mrt_is_null(herd_goat_spawn(other, NULL)));
    assert_ok(herd_world_copy(w, other));
    assert_ok(herd_world_copy(other, w));
}

LOOP_TEST(holes_decide_the_same_future_after_a_copy_or_a_load, 2)
{
    Random random = {4};
    age(&random);
    for (int i = 0; i < COUNT / 2; i++)
        herd_place_remove(w, e[random_below(&random, COUNT)]);
    size_t size = herd_world_save_size(w);
    void *save = malloc(size);
    assert_ok(herd_world_save_memory(w, save, size));
    assert_ok(_i == 0 ? herd_world_copy(other, w) : herd_world_load_memory(other, save, size));
    free(save);
    for (int i = 0; i < COUNT; i++) {
        MrtEntity chosen = e[random_below(&random, COUNT)];
        require(herd_place_add(w, chosen) && herd_place_add(other, chosen));
        require(herd_speed_add(w, chosen) && herd_speed_add(other, chosen));
    }
    ck_assert_uint_eq(herd_world_hash(w), herd_world_hash(other));
}

TEST(a_copy_skips_the_holes_of_a_large_type)
{
    assert_ok(herd_entity_spawn(w, HERD_MASK(HERD_ID_DIARY), 100, e));
    assert_ok(herd_world_copy(other, w));
    const HerdDiary *theirs = herd_diary_get(other, e[50]);
    herd_diary_edit(w, e[50])->pages[0] = 'x';
    herd_diary_edit(w, e[99])->pages[0] = 'y';
    for (int i = 1; i < 99; i++)
        assert_ok(herd_diary_remove(w, e[i]));
    assert_ok(herd_world_copy(other, w));
    ck_assert(theirs->pages[0] == 0 && herd_diary_get(other, e[99])->pages[0] == 'y');
}
