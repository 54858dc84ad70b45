/* Save, then load, equals copy. */
#define _POSIX_C_SOURCE 200809L // NOLINT: pthread_attr_setstacksize needs it.
#include "fixture.h"

#include <limits.h>
#include <pthread.h>

FIXTURE(create_worlds, destroy_worlds);

enum { MILLION = 1000000, SMALL_STACK = 64 * 1024 };

static MrtEntity place(KeptWorld *w, MrtEntity parent, MrtVec3 position)
{
    MrtEntity e = kept_entity_create(w);
    require(kept_pose_add(w, e) == MRT_OK && kept_scene_set_parent(w, e, parent) == MRT_OK);
    require(kept_pose_set_local(w, e, (MrtTrs3){position, {0, 0, 0, 1}, {1, 1, 1}}) == MRT_OK);
    return e;
}

TEST(a_camera_stays_on_its_body)
{
    MrtEntity body = place(source, MRT_NULL, (MrtVec3){0, 2, 10});
    MrtEntity camera = place(source, body, (MrtVec3){0, 1, -0.75f});
    MrtEntity lamp = place(source, body, (MrtVec3){0, 0, 0});
    assert_ok(kept_scene_insert_before(source, lamp, camera));
    assert_ok(kept_world_save(source, "slot.sav"));
    assert_ok(kept_world_load(target, "slot.sav"));
    assert_ok(kept_world_save(target, "slot.sav"));
    assert_ok(kept_world_load(target, "slot.sav"));
    MrtVec3 at = kept_pose_world(target, camera).position;
    ck_assert(at.x == 0 && at.y == 3 && at.z == 9.25f);
    ck_assert(mrt_same(kept_scene_first_child(target, body), lamp));
    ck_assert(mrt_same(kept_scene_next_sibling(target, lamp), camera));
}

// Changes a world by a script, and digests the handles, keys and orders that it returns on the way.
static uint64_t play(KeptWorld *w, uint64_t seed)
{
    Random random = {seed};
    uint64_t digest = 0;
    for (int step = 0; step < 400; step++) {
        MrtEntity e = kept_entity_create(w);
        if (random_below(&random, 3) == 0)
            require(kept_entity_spawn(w, KEPT_MASK(KEPT_ID_BODY, KEPT_ID_FROZEN), 1, &e) == MRT_OK);
        kept_bag_add(w, e)->grid[0][0] = (int16_t)step;
        kept_pose_add(w, e);
        MrtQuat turn = {(float)random_below(&random, 99), (float)random_below(&random, 99), 3, 1};
        kept_pose_set_local(w, e, (MrtTrs3){{0, 0, 0}, turn, {1, 1, 1}});
        KeptMeshKey key = kept_mesh_insert(w, kept_mesh_default());
        if (random_below(&random, 2) == 0) {
            kept_mesh_erase(w, key);
            kept_entity_destroy_later(w, e);
        }
        if (step % 50 == 20)
            kept_world_sweep(w);
        digest = (((digest * 31 + e.index) * 31 + e.generation) * 31 + key.index) * 31 + key.generation;
    }
    KeptBagPack bags = kept_bag_pack(w);
    for (size_t i = 0; i < bags.count; i++)
        digest = digest * 31 + bags.entities[i].index;
    kept_world_sweep(w);
    return digest;
}

LOOP_TEST(a_load_equals_a_copy, 12)
{
    bool through_a_file = _i & 1, lends_memory = _i & 2, in_a_buffer = _i / 4 == 1, allocated = _i / 4 == 2;
    Heap own = {0}, lent = {0};
    MrtWorldDesc desc = {.allocator = allocated ? allocator_of(&own) : (MrtAllocator){0}};
    if (in_a_buffer) {
        desc.buffer_size = kept_world_size(NULL);
        desc.buffer = malloc(desc.buffer_size);
    }
    KeptWorld *loaded = make_world(desc);
    play(loaded, 1);
    populate(source);
    play(source, 2);
    assert_ok(kept_world_copy(target, source));

    Bytes save = save_of(source);
    assert_ok(kept_world_save(source, "slot.sav"));
    size_t own_calls = own.calls;
    MrtLoadDesc load = {.path = through_a_file ? "slot.sav" : NULL, .data = save.data, .size = save.size};
    if (lends_memory)
        load.allocator = allocator_of(&lent);
    assert_ok(kept_world_load_with(loaded, &load));
    ck_assert((lent.calls != 0) == lends_memory && (own.calls != own_calls) == (allocated && !lends_memory));
    ck_assert_pstr_eq(kept_world_validate(loaded), NULL);
    ck_assert(!kept_world_differs(loaded, source, NULL));
    ck_assert_uint_eq(kept_world_hash(loaded), kept_world_hash(source));

    uint64_t future = play(source, 3);
    ck_assert_uint_eq(play(target, 3), future);
    ck_assert_uint_eq(play(loaded, 3), future);
    ck_assert_uint_eq(kept_world_hash(loaded), kept_world_hash(target));
    kept_world_destroy(loaded);
    ck_assert(own.live_bytes == 0 && lent.live_bytes == 0);
    free(desc.buffer);
    free(save.data);
}

TEST(what_is_not_saved_loads_as_its_default)
{
    MrtEntity e = kept_entity_create(source);
    KeptSound *sound = kept_sound_set(source, e, (KeptSound){.id = 4});
    uint64_t hash = kept_world_hash(source);
    *sound = (KeptSound){.id = 4, .samples = &e, .started = {5, 6}, .voice = 1};
    ck_assert_uint_eq(kept_world_hash(source), hash);
    assert_ok(kept_world_copy(target, source));
    assert_ok(transfer());
    const KeptSound *loaded = kept_sound_get(target, e);
    ck_assert(loaded->id == 4 && !loaded->samples && loaded->started.tv_sec == 0 && loaded->voice == 7);
}

TEST(a_smaller_world_takes_what_fits)
{
    // Each mask is remembered, though its entities are gone and a small world has fewer blocks than masks.
    for (MrtId id = 0; id <= KEPT_ID_FROZEN; id++) {
        MrtEntity e;
        assert_ok(kept_entity_spawn(source, KEPT_MASK(id), 1, &e));
        assert_ok(kept_entity_destroy(source, e));
    }
    kept_world_destroy(target);
    target = make_world((MrtWorldDesc){.capacity = 8});
    assert_ok(transfer());
    ck_assert_uint_eq(kept_world_hash(target), kept_world_hash(source));
}

static void *save_a_million(void *argument)
{
    static MrtEntity e[MILLION];
    int shape = *(int *)argument;
    KeptWorld *w = make_world((MrtWorldDesc){.capacity = MILLION});
    require(kept_entity_spawn(w, KEPT_MASK(KEPT_ID_FADE), MILLION, e) == MRT_OK);
    // A chain that runs up the indexes, one that runs down them, and one parent of all.
    const MrtEntity *top = shape == 1 ? &e[MILLION - 1] : e;
    ptrdiff_t down = shape == 1 ? -1 : 1;
    for (ptrdiff_t i = 1; i < MILLION; i++)
        require(kept_scene_set_parent(w, top[i * down], top[shape == 2 ? 0 : (i - 1) * down]) == MRT_OK);
    require(kept_fade_set_local(w, *top, (KeptTint){0.25f}) == MRT_OK);
    uint64_t hash = kept_world_hash(w);
    require(kept_world_save(w, "large.sav") == MRT_OK && kept_entity_destroy(w, *top) == MRT_OK);
    require(kept_world_load(w, "large.sav") == MRT_OK && kept_world_hash(w) == hash);
    require(kept_fade_world(w, top[(MILLION - 1) * down]).opacity == 0.25f);
    kept_world_destroy(w);
    return NULL;
}

LOOP_TEST(a_tree_of_a_million_needs_no_stack, 3)
{
    pthread_attr_t attributes;
    pthread_t thread;
    size_t least = PTHREAD_STACK_MIN;
    require(pthread_attr_init(&attributes) == 0);
    require(pthread_attr_setstacksize(&attributes, least > SMALL_STACK ? least : SMALL_STACK) == 0);
    require(pthread_create(&thread, &attributes, save_a_million, &_i) == 0);
    require(pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
}
