#include "handles/patch.h"

#include "handles/handles.h"
#include "handles/state.h"

static const uint64_t *mask_of_group(const MrtiHandles *handles, uint32_t group)
{
    return handles->group_masks + (size_t)group * handles->mask_words;
}

/* ---- Writing ---- */

// Both arrays have `count` bytes.
static void put_changed_bytes(MrtiPatchWriter *out, const uint8_t *before, const uint8_t *after,
                              uint32_t count)
{
    for (uint32_t i = 0, next = 0; i < count; i++) {
        if (before[i] != after[i]) {
            mrti_put_index(out, &next, i);
            mrti_put_number(out, after[i]);
        }
    }
    mrti_put_end(out);
}

static void put_groups(MrtiPatchWriter *out, const MrtiHandles *before, const MrtiHandles *after)
{
    uint32_t kept = 1;
    while (kept < mrti_min(before->group_count, after->group_count) &&
           memcmp(mask_of_group(before, kept), mask_of_group(after, kept),
                  after->mask_words * sizeof(uint64_t)) == 0)
        kept++;
    mrti_put_change(out, before->group_count, kept);
    // The count of group 0 decides nothing, and is not state.
    put_changed_bytes(out, before->group_spawns + 1, after->group_spawns + 1, kept - 1);
    for (uint32_t group = kept; group < after->group_count; group++) {
        uint32_t next = 0;
        mrti_put_choice(out, after->group_spawns[group]);
        MRTI_EACH_BIT (id, mask_of_group(after, group), after->mask_words * 64)
            mrti_put_index(out, &next, id);
        mrti_put_end(out);
    }
    mrti_put_end(out);
}

// A new block starts with the floor in each generation.
static void put_generations(MrtiPatchWriter *out, const MrtiHandles *before, const MrtiHandles *after)
{
    for (uint32_t first = 0, next = 0; first < after->limit; first += 64) {
        const uint32_t *old = first < before->limit ? before->generations + first : NULL;
        const uint32_t *new = after->generations + first;
        if (old && memcmp(old, new, 64 * sizeof *old) == 0)
            continue;
        for (uint32_t i = 0; i < 64; i++) {
            if (new[i] != (old ? old[i] : after->floor)) {
                mrti_put_index(out, &next, first + i);
                mrti_put_number(out, new[i]);
            }
        }
    }
    mrti_put_end(out);
}

void mrti_put_handles(MrtiPatchWriter *out, const MrtiHandles *before, const MrtiHandles *after)
{
    uint32_t kept = mrti_min(before->limit, after->limit);
    put_groups(out, before, after);
    mrti_put_change(out, before->floor, after->floor);
    mrti_put_change(out, before->limit / MRTI_BLOCK, kept / MRTI_BLOCK);
    put_changed_bytes(out, before->word_groups, after->word_groups, kept / 64);
    for (uint32_t first = kept; first < after->limit; first += MRTI_BLOCK) {
        mrti_put_choice(out, 0);
        mrti_put_bytes(out, after->word_groups + first / 64, MRTI_BLOCK_WORDS);
    }
    mrti_put_end(out);
    put_generations(out, before, after);
}

/* ---- Reading ---- */

static void take_changed_bytes(MrtiPatchReader *reader, const uint8_t *before, uint8_t *after, uint32_t count,
                               uint32_t most)
{
    memcpy(after, before, count);
    MRTI_EACH_LISTED (i, reader, count)
        after[i] = (uint8_t)mrti_take_number(reader, most);
}

static bool append_group(MrtiPatchReader *reader, MrtiHandles *handles, const uint64_t *mask)
{
    uint32_t group = handles->group_count;
    return mrti_patch_require(reader,
                              group < handles->group_capacity &&
                                  mrti_handles_group(handles, mask, handles->mask_words) == group,
                              "spawn masks");
}

static void take_groups(MrtiPatchReader *reader, const MrtiHandles *before, MrtiHandles *after)
{
    uint32_t kept = mrti_take_change(reader, before->group_count, before->group_count);
    for (uint32_t group = 1; group < kept; group++)
        append_group(reader, after, mask_of_group(before, group));
    take_changed_bytes(reader, before->group_spawns + 1, after->group_spawns + 1, after->group_count - 1,
                       MRTI_COMMON);
    for (uint32_t spawns; (spawns = mrti_take_choice(reader, MRTI_COMMON + 1)) != MRTI_NONE;) {
        uint64_t mask[MRTI_MAX_IDS / 64] = {0};
        MRTI_EACH_LISTED (id, reader, (uint32_t)reader->in.schema->id_count)
            if (mrti_patch_require(reader, !reader->in.schema->types[id].transient, "spawn masks"))
                mask[id / 64] |= mrti_bit(id);
        if (append_group(reader, after, mask))
            after->group_spawns[after->group_count - 1] = (uint8_t)spawns;
    }
}

static bool extend_table(MrtiPatchReader *reader, MrtiHandles *handles, uint32_t limit, const char *what)
{
    if (!mrti_patch_fits(reader, what, limit != 0 ? limit - MRTI_BLOCK + 1 : 0, handles->capacity) ||
        !mrti_patch_reserved(reader, mrti_layout_commit(reader->in.world, &handles->committed, limit), what))
        return false;
    handles->limit = limit;
    return true;
}

static void check_table(MrtiPatchReader *reader, const MrtiHandles *handles, const char *what)
{
    for (uint32_t word = 0; word < handles->limit / 64; word++) {
        uint32_t group = handles->word_groups[word], region = word & ~(mrti_region_words(word) - 1);
        mrti_patch_require(reader, group < handles->group_count && group == handles->word_groups[region],
                           "blocks");
    }
    for (uint32_t index = handles->limit; index > handles->capacity; index--)
        if (handles->generations[index - 1] != handles->floor)
            mrti_patch_fits(reader, what, index, handles->capacity);
}

void mrti_take_handles(MrtiPatchReader *reader, const MrtiHandles *before, MrtiHandles *after,
                       const char *what)
{
    take_groups(reader, before, after);
    after->floor = mrti_take_change(reader, before->floor, MRTI_MAX_FLOOR);
    uint32_t kept =
        MRTI_BLOCK * mrti_take_change(reader, before->limit / MRTI_BLOCK, before->limit / MRTI_BLOCK);
    if (!mrti_patch_require(reader, after->floor % 2 == 0, "generations") ||
        !extend_table(reader, after, kept, what))
        return;
    take_changed_bytes(reader, before->word_groups, after->word_groups, kept / 64, UINT8_MAX);
    while (mrti_take_choice(reader, 1) != MRTI_NONE) {
        const unsigned char *groups = mrti_take_bytes(reader, MRTI_BLOCK_WORDS);
        if (groups && extend_table(reader, after, after->limit + MRTI_BLOCK, what))
            memcpy(after->word_groups + after->limit / 64 - MRTI_BLOCK_WORDS, groups, MRTI_BLOCK_WORDS);
    }
    if (!mrti_load_ok(&reader->in))
        return;
    memcpy(after->generations, before->generations, kept * sizeof *after->generations);
    mrti_handles_fill_floor(after, kept);
    MRTI_EACH_LISTED (index, reader, after->limit)
        after->generations[index] = mrti_take_number(reader, UINT32_MAX);
    check_table(reader, after, what);
    if (mrti_load_ok(&reader->in))
        mrti_handles_find_living(after);
}
