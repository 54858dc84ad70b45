/* Memory goes back to the system when a world shrinks. */
#define _DEFAULT_SOURCE // NOLINT: for mincore.
#include "core_fixture.h"

#include <stdlib.h>

FIXTURE(create_world, destroy_world);

enum { MANY = 200000 };

static MrtEntity crowd[MANY];

static void spawn_crowd(void)
{
    CoreMask mask = CORE_MASK(CORE_ID_SCORE, CORE_ID_HEAT, CORE_ID_LANES, CORE_ID_BODY);
    assert_ok(core_entity_spawn(w, mask, MANY, crowd));
}

static void by_clear(void)
{
    assert_ok(core_world_clear(w));
}

static void by_copy(void)
{
    CoreWorld *empty = core_world_create(NULL);
    assert_ok(core_world_copy(w, empty));
    core_world_destroy(empty);
}

static void by_compaction(void)
{
    for (size_t i = 0; i < MANY; i++)
        require(i % 1000 == 999 || core_entity_destroy(w, crowd[i]) == MRT_OK);
    assert_ok(core_world_compact(w, NULL));
}

static void (*const shrinkings[])(void) = {by_clear, by_copy, by_compaction};

LOOP_TEST(a_world_that_shrank_inside_a_loop_grows_again, COUNT_OF(shrinkings))
{
    spawn_crowd();
    CoreWorld *full = core_world_create(NULL);
    assert_ok(core_world_copy(full, w));
    size_t visits = 0;
    for (CoreScored it = core_scored_begin(w); core_scored_next(&it);)
        if (++visits == MANY / 2)
            shrinkings[_i]();
    ck_assert_uint_eq(visits, MANY / 2);
    ck_assert_pstr_eq(core_world_validate(w), NULL);

    size_t survivors = core_entity_count(w);
    spawn_crowd();
    ck_assert_uint_eq(core_warmed_count(w, 0), survivors + MANY);
    by_clear();
    assert_ok(core_world_copy(w, full));
    ck_assert_uint_eq(core_world_hash(w), core_world_hash(full));
    core_world_destroy(full);
}

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

static size_t resident_pages(void)
{
    const MrtiWorld *inside = (const MrtiWorld *)w;
    size_t pages = inside->block_size / (size_t)sysconf(_SC_PAGESIZE) + 1, resident = 0;
    unsigned char *states = calloc(pages, 1);
    require(states && mincore(inside->block, inside->block_size, states) == 0);
    for (size_t i = 0; i < pages; i++)
        resident += states[i] & 1;
    free(states);
    return resident;
}

LOOP_TEST(most_of_the_memory_goes_back, COUNT_OF(shrinkings))
{
    size_t fresh = resident_pages();
    spawn_crowd();
    size_t full = resident_pages();
    shrinkings[_i]();
    ck_assert_uint_lt(resident_pages() - fresh, (full - fresh) / 8);
}

TEST(a_compaction_gives_back_the_memory_of_removed_values)
{
    spawn_crowd();
    for (size_t i = 100; i < MANY; i++)
        require(core_lanes_remove(w, crowd[i]) == MRT_OK);
    size_t before = resident_pages();
    assert_ok(core_world_compact(w, NULL));
    ck_assert_uint_lt(resident_pages(),
                      before - MANY * sizeof(CoreLanes) / (size_t)sysconf(_SC_PAGESIZE) * 3 / 4);
}
#endif
