/* A file in format 2 with every kind of section, which every later version must load with these contents. */
#include <stdlib.h>

#include "format2_contents.h"

/// Seventy orcs were spawned from this index on. One was destroyed, and one awaits the sweep.
enum { FIRST_ORC = 5, ORCS = 70, DESTROYED = 8, DEFERRED = 10, GENERATION = 3 };

static SampleWorld *w;

static void set_up(void)
{
    w = sample_world_create(NULL);
    assert_ok(
        sample_world_load_with(w, &(MrtLoadDesc){.path = getenv("FORMAT2_SAVE"), .refuse_drops = true}));
}

static void tear_down(void)
{
    sample_world_destroy(w);
}

FIXTURE(set_up, tear_down);

TEST(it_holds_all_that_a_scene_can)
{
    assert_sample_contents(w);
}

TEST(it_holds_handles_and_packed_values)
{
    ck_assert_uint_eq(sample_entity_count(w), FIRST_ORC + ORCS - 1);
    for (uint32_t i = 0; i < ORCS; i++) {
        const SampleHealth *health = sample_health_get(w, (MrtEntity){FIRST_ORC + i, GENERATION});
        require(FIRST_ORC + i == DESTROYED ? !health : health && health->armour == 100 + (int)i);
    }
    ck_assert(sample_entity_alive(w, (MrtEntity){DEFERRED, GENERATION}));
    assert_ok(sample_world_sweep(w));
    ck_assert(!sample_entity_alive(w, (MrtEntity){DEFERRED, GENERATION}));
}

// The world was compacted after 200 entities of generation 1 had been destroyed, which left a floor.
TEST(stale_handles_stay_stale)
{
    while (sample_entity_count(w) < 200) {
        MrtEntity e = sample_entity_create(w);
        require(e.generation >= (e.index == DESTROYED ? GENERATION + 2 : GENERATION));
    }
    SampleMeshKey key = sample_mesh_insert(w, sample_mesh_default());
    ck_assert(key.index == 0 && key.generation == 3);
}

TEST(it_holds_the_order_of_holders_and_of_a_tree)
{
    Cast cast = find_cast(w);
    const MrtEntity holders[] = {cast.chief, cast.follower, cast.camp};
    SampleCellIter it = sample_cell_begin_by_tile(w, 7);
    for (size_t i = 0; i < COUNT_OF(holders); i++)
        ck_assert(sample_cell_next(&it) && mrt_same(it.entity, holders[i]));

    SampleOrderSlice slice;
    ck_assert(sample_order_slice_by_scene(w, cast.camp, &slice) && slice.count == 2);
    ck_assert(mrt_same(slice.entities[1], cast.scout));
}

TEST(it_holds_events_and_nothing_transient)
{
    SampleHitIter it = sample_hit_begin(w);
    ck_assert(sample_hit_next(&it) && mrt_same(it.value->victim, find_cast(w).chief));
    ck_assert(it.value->amount == 1.5f);
    ck_assert(sample_hit_next(&it) && mrt_same(it.value->victim, (MrtEntity){DESTROYED, GENERATION}));
    ck_assert(!sample_hit_next(&it) && sample_tick_count(w) == 3);
    ck_assert(sample_click_count(w) == 0 && sample_cache_count(w) == 0);
}
