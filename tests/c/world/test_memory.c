/* Where a world's memory comes from. */
#include "core_fixture.h"

#include <stdlib.h>
#include <string.h>

FIXTURE(create_world, destroy_world);

enum { CAPACITY = 1500, DIRT = 0xA5 };

/// Returns dirty blocks that start `skew` bytes past an aligned address, and end where a sanitizer notices.
typedef struct Heap {
    size_t skew, size;
    int allocations, releases;
    bool empty;
} Heap;

static void *allocate(size_t size, void *context)
{
    Heap *heap = context;
    if (heap->empty)
        return NULL;
    unsigned char *block = malloc(size + heap->skew);
    require(block);
    memset(block, DIRT, size + heap->skew);
    heap->size = size;
    heap->allocations++;
    return block + heap->skew;
}

static void release(void *block, size_t size, void *context)
{
    Heap *heap = context;
    require(size == heap->size);
    heap->releases++;
    free((unsigned char *)block - heap->skew);
}

static bool aligned(const void *value)
{
    return value && (uintptr_t)value % 32 == 0;
}

/// Fills a world of CAPACITY entities, checking that it started clean and aligns its values.
static void exercise(void)
{
    ck_assert(core_thawed_count(w) == 0 && core_camera_get(w)->fov == 60);
    ck_assert(aligned(core_camera_get(w)));
    for (int i = 0; i < 4; i++)
        ck_assert(aligned(core_mesh_get(w, core_mesh_insert(w, core_mesh_default()))));
    ck_assert_str_eq(core_string_text(w, core_string_intern(w, "albedo")), "albedo");
    for (int i = 0; i < CAPACITY; i++) {
        MrtEntity e = spawn_one(CORE_MASK(CORE_ID_HEAT, CORE_ID_BODY));
        require(!core_score_has(w, e) && aligned(core_lanes_add(w, e)) &&
                core_lanes_get(w, e)->values[2] == 0);
    }
    assert_fails(mrt_is_null(core_entity_create(w)), MRT_FULL);
    assert_ok(core_world_sweep(w));
    assert_ok(core_world_tidy(w));
    ck_assert_uint_eq(core_warmed_count(w, 0), CAPACITY);
    destroy_world();
}

static void assert_no_world(MrtWorldDesc desc, MrtStatus status)
{
    desc.on_error = record_error;
    assert_fails(!core_world_create(&desc), status);
}

TEST(a_reservation_aligns_its_values)
{
    restart((MrtWorldDesc){.capacity = CAPACITY});
    exercise();
    restart((MrtWorldDesc){.capacity = CAPACITY, .huge_pages = true});
    exercise();
}

TEST(an_allocator_is_called_once_and_may_give_any_block)
{
    const size_t skews[] = {0, 1, 8, 16, 31};
    for (size_t i = 0; i < COUNT_OF(skews); i++) {
        Heap heap = {.skew = skews[i]};
        restart((MrtWorldDesc){.capacity = CAPACITY, .allocator = {allocate, release, &heap}});
        exercise();
        ck_assert(heap.allocations == 1 && heap.releases == 1);
    }
}

TEST(a_buffer_of_the_stated_size_may_be_misaligned_dirty_and_used_again)
{
    for (size_t skew = 0; skew < 32; skew += 7) {
        Heap heap = {.skew = skew};
        MrtWorldDesc desc = {.capacity = CAPACITY};
        desc.buffer_size = core_world_size(&desc);
        desc.buffer = allocate(desc.buffer_size, &heap);
        for (int use = 0; use < 2; use++) {
            restart(desc);
            ck_assert_uint_lt((uintptr_t)core_camera_get(w) - (uintptr_t)desc.buffer, desc.buffer_size);
            exercise();
        }
        release(desc.buffer, desc.buffer_size, &heap);
    }
}

TEST(a_buffer_that_is_too_small_is_left_untouched)
{
    Heap heap = {0};
    size_t size = core_world_size(&(MrtWorldDesc){.capacity = CAPACITY}) / 2;
    unsigned char *buffer = allocate(size, &heap);
    assert_no_world((MrtWorldDesc){.capacity = CAPACITY, .buffer = buffer, .buffer_size = size},
                    MRT_NO_MEMORY);
    for (size_t i = 0; i < size; i++)
        require(buffer[i] == DIRT);
    release(buffer, size, &heap);
}

TEST(an_allocator_that_gives_nothing_gives_no_world)
{
    Heap heap = {.empty = true};
    assert_no_world((MrtWorldDesc){.capacity = CAPACITY, .allocator = {allocate, release, &heap}},
                    MRT_NO_MEMORY);
    ck_assert_int_eq(heap.releases, 0);
}

TEST(memory_taken_up_front_needs_a_capacity_and_a_whole_source)
{
    Heap heap = {0};
    char buffer[64];
    assert_no_world((MrtWorldDesc){.allocator = {allocate, release, &heap}}, MRT_INVALID);
    assert_no_world((MrtWorldDesc){.buffer = buffer, .buffer_size = sizeof buffer}, MRT_INVALID);
    assert_no_world((MrtWorldDesc){.capacity = 1, .allocator = {allocate, NULL, &heap}}, MRT_INVALID);
    assert_no_world((MrtWorldDesc){.capacity = 1, .buffer_size = sizeof buffer}, MRT_INVALID);
    ck_assert_int_eq(heap.allocations, 0);
}

TEST(a_capacity_past_the_limit_is_invalid)
{
    MrtWorldDesc desc = {.capacity = (size_t)MRT_MAX_CAPACITY + 1};
    ck_assert_uint_eq(core_world_size(&desc), 0);
    assert_no_world(desc, MRT_INVALID);
    assert_no_world((MrtWorldDesc){.capacity = SIZE_MAX}, MRT_INVALID);
    assert_no_world((MrtWorldDesc){.string_bytes = SIZE_MAX}, MRT_INVALID);
}

#ifdef __linux__
#include <sys/resource.h>

TEST(a_failed_reservation_returns_no_world_and_harms_no_other)
{
    MrtEntity e = scored(1);
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_AS, &usual), 0);
    // Nothing may allocate while this process has no address space to spare, and Check's assertions do.
    require(setrlimit(RLIMIT_AS, &(struct rlimit){0, usual.rlim_max}) == 0);
    CoreWorld *refused = core_world_create(&(MrtWorldDesc){.on_error = record_error});
    require(setrlimit(RLIMIT_AS, &usual) == 0);
    assert_fails(!refused, MRT_NO_MEMORY);
    ck_assert_int_eq(core_score_get(w, e)->value, 1);
}
#endif
