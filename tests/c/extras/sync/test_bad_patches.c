/* Whatever its bytes, a patch is refused and changes nothing, or gives a sound world. */
#include <stdlib.h>

#include "extras/save/digest.h"
#include "extras/save/format.h"
#include "fixture.h"
#include "handles/handles.h"
#include "mixed.h"

enum { AT_RELEASE = 4, AT_SIZE = 28, HEADER = 36 };

static Patch patch;
static uint64_t old_hash;
static size_t allocations, allocated;

static void *counted_allocate(size_t size, void *context)
{
    (void)context;
    allocations++;
    allocated += size;
    return malloc(size);
}

static void counted_release(void *block, size_t size, void *context)
{
    (void)size, (void)context;
    free(block);
}

static void set_up(void)
{
    MrtAllocator allocator = {counted_allocate, counted_release, NULL};
    leader = create_world(100);
    follower = mirror_world_create(&(MrtWorldDesc){
        .capacity = 100, .string_bytes = 1024, .allocator = allocator, .on_error = record_error});
    Random random = {11};
    for (int i = 0; i < 300; i++) {
        change_something(leader, &random);
        if (i == 200)
            assert_ok(mirror_world_sync(follower, leader));
    }
    patch = make_patch(follower, leader);
    old_hash = mirror_world_hash(follower);
}

static void tear_down(void)
{
    free(patch.data);
    destroy_worlds();
}

FIXTURE(set_up, tear_down);

static void seal(unsigned char *data, size_t size)
{
    mrti_encode(data + size - 8, mrti_digest(data, size - 8), 8);
}

// None of these gets as far as allocating.
static void assert_patch_refused(const void *data, size_t size, MrtStatus status)
{
    allocations = 0;
    require(mirror_world_apply_patch(follower, data, size) == status && claim_error(status));
    require(allocations == 0 && mirror_world_hash(follower) == old_hash);
}

TEST(a_patch_that_is_cut_short_lengthened_or_altered_is_refused)
{
    for (size_t at = 0; at < patch.size; at++) {
        unsigned char *copy = memcpy(malloc(at + !at), patch.data, at);
        assert_patch_refused(copy, at, MRT_DAMAGED);
        assert_said(at == 0 ? "it is empty" : "it is cut short");
        free(copy);
        patch.data[at] ^= 1u << at % 8;
        assert_patch_refused(patch.data, patch.size,
                             at >= AT_RELEASE && at < AT_RELEASE + 8 ? MRT_MISMATCH : MRT_DAMAGED);
        patch.data[at] ^= 1u << at % 8;
    }
    unsigned char *longer = memcpy(calloc(patch.size + 1, 1), patch.data, patch.size);
    assert_patch_refused(longer, patch.size + 1, MRT_DAMAGED);
    free(longer);
    assert_patch_refused(NULL, 100, MRT_DAMAGED);
    assert_patch_refused("{\"entities\": []}", 16, MRT_DAMAGED);
    assert_said("cannot apply a patch: it is not a Mortise patch");
}

TEST(a_patch_for_another_world_schema_or_release_is_refused)
{
    Patch reverse = make_patch(leader, follower);
    assert_patch_refused(reverse.data, reverse.size, MRT_MISMATCH);
    assert_said("it was made from a world that differs from this one");
    MixedWorld *mixed = mixed_world_create(NULL);
    assert_ok(mixed_world_make_patch(mixed, mixed, reverse.data, reverse.size, &reverse.size));
    assert_patch_refused(reverse.data, reverse.size, MRT_MISMATCH);
    assert_said("it was made for another schema");
    patch.data[AT_RELEASE + 4]++;
    seal(patch.data, patch.size);
    assert_patch_refused(patch.data, patch.size, MRT_MISMATCH);
    assert_said("it was made by another release");
    mixed_world_destroy(mixed);
    free(reverse.data);
}

TEST(a_small_patch_that_claims_to_be_huge_allocates_nothing)
{
    mrti_encode(patch.data + AT_SIZE, (uint64_t)1 << 40, 8);
    seal(patch.data, patch.size);
    assert_patch_refused(patch.data, patch.size, MRT_DAMAGED);
}

TEST(a_sync_and_the_making_of_a_patch_allocate_nothing)
{
    allocations = 0;
    free(make_patch(follower, leader).data);
    assert_ok(mirror_world_sync(follower, leader));
    ck_assert_uint_eq(allocations, 0);
}

// A load leaves such a type out of the mask, so the world would not come back from a save as it was.
TEST(a_patch_whose_spawn_mask_has_a_transient_type_is_refused)
{
    MrtiHandles *entities = &((MrtiWorld *)leader)->entities;
    ck_assert(mrti_handles_group(entities, (uint64_t[]){mrti_bit(MIRROR_ID_SCRATCH)}, 1) != 0);
    Patch forged = make_patch(follower, leader);
    assert_refused(mirror_world_apply_patch(follower, forged.data, forged.size), MRT_DAMAGED);
    assert_said("spawn masks");
    ck_assert(mirror_world_hash(follower) == old_hash);
    free(forged.data);
}

// tests/fuzz goes much further. The memory taken is that of one world, whatever numbers the patch has.
TEST(a_patch_with_a_right_checksum_is_refused_or_gives_a_sound_world)
{
    static const unsigned char huge[] = {0xfe, 0xff, 0xff, 0xff, 0x07};
    MirrorWorld *old = create_world(100);
    mirror_world_copy(old, follower);
    size_t accepted = 0,
           one_world = mirror_world_size(&(MrtWorldDesc){.capacity = 100, .string_bytes = 1024});
    Random random = {1};
    unsigned char *data = malloc(patch.size);
    for (size_t at = HEADER; at < patch.size - 8; at++) {
        memcpy(data, patch.data, patch.size);
        if (random_below(&random, 4) == 0)
            memcpy(data + at, huge, sizeof huge);
        else
            data[at] =
                (unsigned char)(data[at] + 2 * random_below(&random, 4) - 3 + random_below(&random, 2));
        seal(data, patch.size);
        allocated = 0;
        MrtStatus status = mirror_world_apply_patch(follower, data, patch.size);
        const char *fault = mirror_world_validate(follower);
        require(claim_error(status) && allocated <= one_world &&
                (!fault || strstr(fault, "the count ") == fault));
        require(status == MRT_OK || mirror_world_hash(follower) == old_hash);
        accepted += status == MRT_OK;
        mirror_world_copy(follower, old);
    }
    ck_assert(accepted > 10 && accepted < patch.size - HEADER - 100);
    free(data);
    mirror_world_destroy(old);
}
