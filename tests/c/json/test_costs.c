/* What a scene costs follows the scene, however large the world is. The linker wraps the calls that take
 * memory. */
#define _DEFAULT_SOURCE // NOLINT: mincore needs it.
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "camp.h"
#include "hierarchy/forest.h"
#include "support.h"

static size_t taken;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names.
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size)
{
    taken += size;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    taken += count * size;
    return __real_calloc(count, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void *allocate(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void release(void *block, size_t size, void *context)
{
    (void)size, (void)context;
    free(block);
}

// The bytes taken to save a small tree in both ways and to load it, in a world with so much else.
static size_t bytes_beside(uint32_t others)
{
    CampWorld *w = camp_world_create(&(MrtWorldDesc){.capacity = others + 100,
                                                     .string_bytes = 64 * (size_t)others,
                                                     .allocator = {allocate, release, NULL}});
    assert_ok(camp_entity_spawn(w, CAMP_MASK(CAMP_ID_A), others, NULL));
    for (uint32_t i = 0; i < others; i++)
        camp_seed_insert(w, camp_seed_default());
    MrtEntity top = camp_entity_create(w);
    assert_ok(camp_stack_set_parent(w, camp_entity_create(w), top));
    char text[512];
    taken = 0;
    assert_ok(camp_world_save_json_with(w, &(MrtJsonSaveDesc){.root = top}));
    assert_ok(camp_world_save_json_with(
        w, &(MrtJsonSaveDesc){.text = text, .size = sizeof text, .roots = &top, .root_count = 1}));
    assert_ok(camp_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text}));
    camp_world_destroy(w);
    return taken;
}

TEST(a_small_tree_takes_as_much_memory_in_a_large_world_as_in_a_small_one)
{
    ck_assert_uint_eq(bytes_beside(50000), bytes_beside(500));
}

TEST(children_that_stay_behind_are_not_visited)
{
    CampWorld *w = camp_world_create(NULL);
    MrtEntity leader = camp_entity_create(w), member = camp_entity_create(w);
    assert_ok(camp_team_set_parent(w, member, leader));
    // Whatever went through the leader's team would now crash.
    MrtiForest *team = &((MrtiWorld *)w)->forests[2];
    team->nodes[member.index].next = MRTI_NONE - 1;
    assert_ok(camp_world_save_json_with(w, &(MrtJsonSaveDesc){.root = leader}));
    assert_ok(camp_world_save_json_with(
        w, &(MrtJsonSaveDesc){.roots = &leader, .root_count = 1, .hierarchy = "Team"}));
    ck_assert(!mrt_is_null(camp_entity_clone(w, w, leader)));
    camp_world_destroy(w);
}

static size_t resident_bytes(const CampWorld *world)
{
    const MrtiWorld *w = (const MrtiWorld *)world;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), pages = (w->block_size + page - 1) / page, count = 0;
    unsigned char *states = calloc(pages, 1);
    require(states && mincore(w->block, w->block_size, states) == 0);
    for (size_t i = 0; i < pages; i++)
        count += states[i] & 1;
    free(states);
    return count * 4096; // Larger pages hold more for the same work.
}

TEST(a_scene_of_250_different_masks_is_small)
{
    CampWorld *w = camp_world_create(NULL), *loaded = camp_world_create(NULL);
    for (int number = 1; number <= 250; number++) {
        MrtEntity e = camp_entity_create(w);
        for (int bit = 0; bit < 8; bit++)
            if (number >> bit & 1)
                assert_ok(camp_entity_add(w, e, CAMP_ID_A + bit));
    }
    static char text[65536];
    assert_ok(camp_world_save_json_with(w, &(MrtJsonSaveDesc){.text = text, .size = sizeof text}));
    assert_ok(camp_world_load_json_with(loaded, &(MrtJsonLoadDesc){.text = text}));
    ck_assert_uint_lt(resident_bytes(loaded), 1 << 20);

    CampWorld *small = camp_world_create(&(MrtWorldDesc){.capacity = 2048});
    assert_ok(camp_world_save_memory(loaded, text, sizeof text));
    assert_ok(camp_world_load_memory(small, text, camp_world_save_size(loaded)));
    ck_assert_uint_eq(camp_entity_count(small), 250);
    camp_world_destroy(small);
    camp_world_destroy(loaded);
    camp_world_destroy(w);
}
