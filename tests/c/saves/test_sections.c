/* The tagged sections of a save: what a reader does with those that it does not expect. */
#include "extras/save/digest.h"
#include "extras/save/format.h"
#include "fixture.h"

FIXTURE(create_worlds, destroy_worlds);

// Loads the source's save with some more sections at its end, each with a body of zeros.
static MrtStatus load_with_sections(const char *tag, const char *name, size_t body_size, size_t count)
{
    Bytes save = save_of(source);
    size_t end = save.size - MRTI_CHECKSUM_SIZE, header = MRTI_TAG_SIZE + strlen(name) + 1 + 8;
    save.size += count * (header + body_size);
    save.data = realloc(save.data, save.size);
    for (; count > 0; count--, end += header + body_size) {
        memcpy(save.data + end, tag, MRTI_TAG_SIZE);
        memcpy(save.data + end + MRTI_TAG_SIZE, name, strlen(name) + 1);
        mrti_encode(save.data + end + header - 8, body_size, 8);
        memset(save.data + end + header, 0, body_size);
    }
    mrti_encode(save.data + MRTI_MAGIC_SIZE + 4, save.size, 8);
    mrti_encode(save.data + end, mrti_digest(save.data, end), MRTI_CHECKSUM_SIZE);
    MrtStatus status = kept_world_load_with(
        target, &(MrtLoadDesc){.data = save.data, .size = save.size, .refuse_drops = true});
    free(save.data);
    return status;
}

TEST(an_unknown_section_is_too_new_unless_it_is_empty)
{
    populate(source);
    assert_refused(load_with_sections("NEXT", "Thing", 1, 1), MRT_TOO_NEW);
    assert_ok(load_with_sections("NEXT", "Thing", 0, 1));
    ck_assert_uint_eq(kept_world_hash(target), kept_world_hash(source));
}

TEST(a_section_that_the_schema_has_no_place_for_is_dropped)
{
    assert_refused(load_with_sections("TREE", "Squad", 8, 1), MRT_INVALID);
    assert_said("it would drop Squad: the hierarchy is gone");
}

TEST(a_repeated_section_is_damage)
{
    assert_refused(load_with_sections("STRS", "", 4, 1), MRT_DAMAGED);
}

TEST(too_many_sections_are_refused)
{
    assert_refused(load_with_sections("NEXT", "", 0, MRTI_MAX_SAVED_SECTIONS), MRT_FULL);
    assert_said("65536 sections");
}
