/* Counters at the end of their range. Getting there takes minutes, so these tests set them just short of it.
 */
#include "depot.h"
#include "hierarchy/forest.h"
#include "support.h"

#include <stdlib.h>

/// An index serves 2^31 - 1 handles, and this is the generation of the last.
static const uint32_t last_generation = UINT32_MAX - 2;

static DepotWorld *create_world(size_t capacity)
{
    DepotWorld *w = depot_world_create(&(MrtWorldDesc){.capacity = capacity, .on_error = record_error});
    require(w);
    return w;
}

static MrtiWorld *inside(DepotWorld *w)
{
    return (MrtiWorld *)w;
}

// Leaves one more handle to each index that is free and has been used.
static void skip_to_last_generation(MrtiHandles *handles)
{
    for (uint32_t index = 0; index < handles->limit; index++)
        if (handles->generations[index] != 0 && handles->generations[index] % 2 == 0)
            handles->generations[index] = last_generation - 1;
}

static void exhaust_entities(DepotWorld *w, size_t count)
{
    assert_ok(depot_entity_spawn(w, DEPOT_MASK_NONE, count, NULL));
    for (uint32_t index = 0; index < count; index++)
        require(depot_entity_destroy(w, (MrtEntity){index, 1}) == MRT_OK);
    skip_to_last_generation(&inside(w)->entities);
}

// Checks a world, a copy, a loaded save, and the world again after a clear.
static void check_every_form(DepotWorld *w, size_t capacity, void (*check)(DepotWorld *))
{
    DepotWorld *forms[] = {create_world(capacity), create_world(capacity), w};
    size_t size = depot_world_save_size(w);
    void *save = malloc(size);
    assert_ok(depot_world_save_memory(w, save, size));
    assert_ok(depot_world_copy(forms[0], w));
    assert_ok(depot_world_load_memory(forms[1], save, size));
    free(save);
    uint64_t hash = depot_world_hash(w);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        ck_assert_uint_eq(depot_world_hash(forms[i]), hash);
        check(forms[i]);
        assert_ok(depot_world_clear(forms[i]));
        check(forms[i]);
        ck_assert_pstr_eq(depot_world_validate(forms[i]), NULL);
        depot_world_destroy(forms[i]);
    }
}

/* ---- Entities ---- */

// A way to make `count` entities, or to end them.
typedef void Way(DepotWorld *w, MrtEntity *all, size_t count);

static void by_create(DepotWorld *w, MrtEntity *all, size_t count)
{
    for (size_t i = 0; i < count; i++)
        all[i] = depot_entity_create(w);
}

static void by_spawn(DepotWorld *w, MrtEntity *all, size_t count)
{
    assert_ok(depot_entity_spawn(w, DEPOT_MASK(DEPOT_ID_SEAL, DEPOT_ID_POSE), count, all));
}

static void by_clone(DepotWorld *w, MrtEntity *all, size_t count)
{
    DepotWorld *prefabs = create_world(1);
    MrtEntity prefab = depot_entity_create(prefabs);
    depot_crate_add(prefabs, prefab);
    for (size_t i = 0; i < count; i++)
        all[i] = depot_entity_clone(w, prefabs, prefab);
    depot_world_destroy(prefabs);
}

static void by_destroy(DepotWorld *w, MrtEntity *all, size_t count)
{
    for (size_t i = 0; i < count; i++)
        require(depot_entity_destroy(w, all[i]) == MRT_OK);
}

static void by_sweep(DepotWorld *w, MrtEntity *all, size_t count)
{
    for (size_t i = 0; i < count; i++)
        require(depot_entity_destroy_later(w, all[i]) == MRT_OK);
    assert_ok(depot_world_sweep(w));
}

static void by_cascade(DepotWorld *w, MrtEntity *all, size_t count)
{
    for (size_t i = 1; i < count; i++)
        require(depot_stack_set_parent(w, all[i], all[i / 2]) == MRT_OK);
    assert_ok(depot_entity_destroy(w, all[0]));
}

static void by_clear(DepotWorld *w, MrtEntity *all, size_t count)
{
    (void)all, (void)count;
    assert_ok(depot_world_clear(w));
}

static Way *const beginnings[] = {by_create, by_spawn, by_clone};
static Way *const ends[] = {by_destroy, by_sweep, by_cascade, by_clear};

enum { EXHAUSTED = 1100, FRESH = 3 }; // More than a whole block runs out of generations.

static void assert_no_room(DepotWorld *w)
{
    assert_fails(mrt_is_null(depot_entity_create(w)), MRT_FULL);
    assert_refused(depot_entity_spawn(w, DEPOT_MASK(DEPOT_ID_FRAGILE), 1, NULL), MRT_FULL);
    MrtEntity clone;
    by_clone(w, &clone, 1);
    assert_fails(mrt_is_null(clone), MRT_FULL);
    ck_assert(!depot_entity_alive(w, (MrtEntity){0, 1}) && !depot_entity_alive(w, MRT_NULL));
    ck_assert(!depot_entity_alive(w, (MrtEntity){0, last_generation}));
}

static void assert_only_fresh_room(DepotWorld *w)
{
    MrtEntity fresh[FRESH];
    by_spawn(w, fresh, FRESH);
    for (uint32_t i = 0; i < FRESH; i++)
        ck_assert_uint_eq(fresh[i].index, EXHAUSTED + i);
    assert_no_room(w);
}

LOOP_TEST(an_index_retires_with_its_last_handle, COUNT_OF(beginnings) * COUNT_OF(ends))
{
    static MrtEntity all[EXHAUSTED];
    for (int alone = 0; alone < 2; alone++) {
        size_t count = alone ? 1 : EXHAUSTED, capacity = alone ? 1 : EXHAUSTED + FRESH;
        DepotWorld *w = create_world(capacity);
        exhaust_entities(w, count);
        beginnings[_i / COUNT_OF(ends)](w, all, count);
        for (size_t i = 0; i < count; i++)
            require(all[i].generation == last_generation && depot_entity_alive(w, all[i]));
        ends[_i % COUNT_OF(ends)](w, all, count);
        check_every_form(w, capacity, alone ? assert_no_room : assert_only_fresh_room);
    }
}

static void end_the_last_handle(DepotWorld *w)
{
    MrtEntity last = {0, last_generation};
    if (depot_entity_count(w) != 0)
        assert_ok(depot_entity_destroy(w, last));
    assert_no_room(w);
}

TEST(a_last_handle_survives_a_copy_and_a_save)
{
    DepotWorld *w = create_world(1);
    exhaust_entities(w, 1);
    ck_assert_uint_eq(depot_entity_create(w).generation, last_generation);
    check_every_form(w, 1, end_the_last_handle);
}

TEST(a_rollback_takes_a_retirement_back)
{
    DepotWorld *w = create_world(1), *earlier = create_world(1);
    exhaust_entities(earlier, 1);
    for (int round = 0; round < 2; round++) {
        assert_ok(depot_world_copy(w, earlier));
        ck_assert_uint_eq(depot_entity_create(w).generation, last_generation);
        end_the_last_handle(w);
    }
    depot_world_destroy(w);
    depot_world_destroy(earlier);
}

/* ---- Pools ---- */

static void assert_no_key(DepotWorld *w)
{
    assert_fails(depot_pallet_insert(w, depot_pallet_default()).generation == 0, MRT_FULL);
    ck_assert(!depot_pallet_has(w, (DepotPalletKey){0, 1}));
    ck_assert(!depot_pallet_has(w, (DepotPalletKey){0, last_generation}));
}

TEST(a_pool_index_retires_with_its_last_key)
{
    for (int by_erase = 0; by_erase < 2; by_erase++) {
        DepotWorld *w = create_world(1);
        assert_ok(depot_pallet_erase(w, depot_pallet_insert(w, depot_pallet_default())));
        skip_to_last_generation(mrti_store(w, depot_world_find_type(w, "Pallet"))->handles);
        DepotPalletKey last = depot_pallet_insert(w, depot_pallet_default());
        ck_assert_uint_eq(last.generation, last_generation);
        assert_ok(by_erase ? depot_pallet_erase(w, last) : depot_world_clear(w));
        check_every_form(w, 1, assert_no_key);
    }
}

/* ---- The counters that have 64 bits, and so last for centuries unless something narrows them ---- */

TEST(ticks_pass_32_bits)
{
    DepotWorld *w = create_world(2);
    inside(w)->tick = UINT32_MAX - 2;
    MrtEntity still = depot_entity_create(w), moving = depot_entity_create(w);
    require(depot_place_add(w, still) && depot_place_add(w, moving) && depot_pose_add(w, moving) == MRT_OK);
    for (int frame = 0; frame < 5; frame++) {
        MrtTick since = depot_world_tick(w);
        ck_assert(depot_moved_count(w, since) == 0 && !depot_pose_changed(w, moving, since));
        depot_place_edit(w, moving);
        assert_ok(depot_pose_set_local(w, moving, depot_pose_default()));
        ck_assert(depot_moved_count(w, since) == 1 && depot_pose_changed(w, moving, since));
    }
    ck_assert_uint_gt(depot_world_tick(w), UINT32_MAX);
    depot_world_destroy(w);
}

TEST(births_pass_32_bits)
{
    DepotWorld *w = create_world(64);
    inside(w)->births = UINT32_MAX - 4;
    assert_ok(depot_entity_spawn(w, DEPOT_MASK(DEPOT_ID_PLACE), 1, NULL));
    for (int expected = 1; expected <= 16; expected *= 2) {
        int visits = 0;
        for (DepotPlaced it = depot_placed_begin(w); depot_placed_next(&it); visits++)
            assert_ok(depot_entity_spawn(w, DEPOT_MASK(DEPOT_ID_PLACE), 1, NULL));
        ck_assert_int_eq(visits, expected);
    }
    depot_world_destroy(w);
}

TEST(a_tree_order_is_stale_after_2_to_the_32_links)
{
    DepotWorld *w = create_world(1);
    MrtEntity e = depot_entity_create(w);
    depot_crate_add(w, e);
    assert_ok(depot_crate_sort_by_stack(w));
    DepotCrateSlice slice;
    ck_assert(depot_crate_slice_by_stack(w, e, &slice));
    inside(w)->forests[0].version += (uint64_t)1 << 32;
    ck_assert(!depot_crate_slice_by_stack(w, e, &slice));
    depot_world_destroy(w);
}
