/* Saves that cannot be loaded. Each is refused with its cause, and the world stays as it was. */
#include "extras/save/digest.h"
#include "extras/save/format.h"
#include "fixture.h"

static Bytes save;
static uint64_t hash;

static void set_up(void)
{
    create_worlds();
    populate(source);
    save = save_of(source);
    kept_bag_add(target, kept_entity_create(target));
    hash = kept_world_hash(target);
}

static void tear_down(void)
{
    free(save.data);
    destroy_worlds();
}

FIXTURE(set_up, tear_down);

// The copy has no spare bytes, so a sanitizer sees any read past its end.
static void require_refusal(const void *data, size_t size, MrtStatus status, const char *cause)
{
    void *exact = memcpy(malloc(size + (size == 0)), data, size);
    write_file("bad.sav", data, size);
    set_circumstances(errors.message);
    require(kept_world_load_memory(target, exact, size) == status && claim_error(status));
    require(strstr(errors.message, cause));
    require(kept_world_load(target, "bad.sav") == status && claim_error(status));
    require(strstr(errors.message, cause) && strstr(errors.message, "'bad.sav'"));
    require(kept_world_hash(target) == hash);
    free(exact);
}

TEST(a_save_cut_at_any_byte)
{
    for (size_t size = 0; size < save.size; size++)
        require_refusal(save.data, size, MRT_DAMAGED, size == 0 ? "it is empty" : "it is cut short");
}

TEST(a_save_with_any_byte_flipped)
{
    for (size_t at = 0; at < save.size; at++) {
        save.data[at] ^= 0xff;
        if (at < 8)
            require_refusal(save.data, save.size, MRT_DAMAGED, "it is not a Mortise save");
        else if (at < 12)
            require_refusal(save.data, save.size, MRT_TOO_NEW, "this program reads up to 2");
        else
            require_refusal(save.data, save.size, MRT_DAMAGED, at < 20 ? "it is " : "its checksum is wrong");
        save.data[at] ^= 0xff;
    }
}

LOOP_TEST(damage_under_a_good_checksum_never_breaks_a_world, 5)
{
    static const unsigned char flips[] = {0x01, 0x02, 0x04, 0x80, 0xff};
    size_t end = save.size - MRTI_CHECKSUM_SIZE, accepted = 0, refused = 0;
    for (size_t at = MRTI_HEADER_SIZE; at < end; at++) {
        save.data[at] ^= flips[_i];
        mrti_encode(save.data + end, mrti_digest(save.data, end), MRTI_CHECKSUM_SIZE);
        MrtStatus status = kept_world_load_memory(target, save.data, save.size);
        require(claim_error(status));
        if (status == MRT_OK) {
            const char *fault = kept_world_validate(target);
            if (fault)
                ck_abort_msg("Byte %zu: %s", at, fault);
            kept_pose_flush(target);
            hash = kept_world_hash(target);
            accepted++;
        } else {
            require(status == MRT_DAMAGED || status == MRT_INVALID || status == MRT_FULL ||
                    status == MRT_TOO_NEW);
            require(kept_world_hash(target) == hash);
            refused++;
        }
        save.data[at] ^= flips[_i];
    }
    ck_assert(accepted > 100 && refused > 100);
}

TEST(what_is_no_save_of_ours)
{
    const char text[] = "{\"entities\": [], \"note\": \"a scene, and not a save\"}";
    require_refusal(text, sizeof text, MRT_DAMAGED, "it is not a Mortise save");
    save.data = realloc(save.data, save.size + 1);
    save.data[save.size] = '\n';
    require_refusal(save.data, save.size + 1, MRT_DAMAGED, "its header does not match it");
    save.data[MRTI_MAGIC_SIZE] = 3;
    require_refusal(save.data, save.size, MRT_TOO_NEW, "it has format 3");
}

TEST(a_path_that_names_no_file)
{
    assert_refused(kept_world_load(target, "missing.sav"), MRT_IO);
    assert_said("cannot load 'missing.sav': No such file");
    assert_refused(kept_world_load(target, "."), MRT_IO);
    assert_said("Is a directory");
    assert_refused(kept_world_load(target, NULL), MRT_INVALID);
    assert_refused(kept_world_load_with(target, NULL), MRT_INVALID);
    ck_assert_uint_eq(kept_world_hash(target), hash);
}

LOOP_TEST(a_save_too_large_for_the_world, 2)
{
    kept_world_destroy(target);
    target = make_world(_i == 0 ? (MrtWorldDesc){.capacity = 1025} : (MrtWorldDesc){.string_bytes = 16});
    kept_entity_create(target);
    hash = kept_world_hash(target);
    require_refusal(save.data, save.size, MRT_FULL,
                    _i == 0 ? "the world needs a capacity of at least 1026, and has 1025"
                            : "the string table needs a capacity");
}

TEST(any_allocation_may_fail)
{
    write_file("slot.sav", save.data, save.size);
    for (size_t failing = 1;; failing++) {
        Heap heap = {.failing_call = failing};
        MrtStatus status = kept_world_load_with(
            target, &(MrtLoadDesc){.path = "slot.sav", .allocator = allocator_of(&heap)});
        ck_assert_uint_eq(heap.live_bytes, 0);
        if (heap.calls < failing) {
            ck_assert(status == MRT_OK && failing > 2);
            break;
        }
        assert_refused(status, MRT_NO_MEMORY);
        ck_assert_uint_eq(kept_world_hash(target), hash);
    }
}

TEST(a_buffer_too_small_to_save_in)
{
    memset(save.data, 0, save.size);
    assert_refused(kept_world_save_memory(source, save.data, save.size - 1), MRT_FULL);
    ck_assert_uint_eq(save.data[0], 0);
}
