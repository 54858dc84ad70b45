#include "extras/load/loader.h"
#include "handles/handles.h"
#include "handles/state.h"
#include "mortise/internal/access.h"

// Returns how many there are. Groups that differed only by types that are gone become one.
static uint32_t read_groups(MrtiLoader *in, MrtiHandles *handles, uint8_t groups[MRTI_MAX_GROUPS])
{
    uint32_t count = (uint32_t)mrti_read_count(in, 4) + 1;
    if (!mrti_load_require(in, count <= (handles ? handles->group_capacity : 1), "spawn masks"))
        return 0;
    groups[0] = 0;
    for (uint32_t group = 1; group < count; group++) {
        uint64_t mask[MRTI_MAX_IDS / 64] = {0};
        for (uint32_t old; (old = mrti_read_index(in)) != MRTI_NONE;) {
            bool known = mrti_load_require(in, old < in->type_count, "spawn masks");
            MrtId id = known ? in->types[old].type_index : MRT_NO_ID;
            if (id != MRT_NO_ID && id < in->schema->id_count)
                mrti_mask_add(mask, in->schema->id_count, id);
        }
        groups[group] = (uint8_t)mrti_handles_group(handles, mask, handles->mask_words);
        uint32_t spawns = in->format == 1 ? MRTI_COMMON : (uint32_t)mrti_read_number(in, 1);
        if (mrti_load_require(in, spawns <= MRTI_COMMON, "spawn masks"))
            handles->group_spawns[groups[group]] = (uint8_t)spawns;
    }
    return count;
}

/// A block as it was saved. Format 1 has one group for all of it, and format 2 one for each word.
typedef struct SavedBlock {
    const unsigned char *groups, *generations;
    uint32_t group_count, length;
} SavedBlock;

static SavedBlock read_block(MrtiLoader *in, uint32_t known_groups)
{
    SavedBlock block = {.group_count = in->format == 1 ? 1 : MRTI_BLOCK_WORDS};
    block.groups = mrti_read_items(in, block.group_count, 1);
    block.length = (uint32_t)mrti_read_number(in, 4);
    block.generations = mrti_read_items(in, block.length, 4);
    mrti_load_require(in, block.length <= MRTI_BLOCK && (block.length != 0 || in->format != 1), "blocks");
    for (uint32_t i = 0; mrti_load_ok(in) && i < block.group_count; i++)
        mrti_load_require(in, block.groups[i] < known_groups, "blocks");
    return block;
}

static void append_block(MrtiLoader *in, MrtiHandles *handles, SavedBlock block, const uint8_t *groups)
{
    uint32_t first = handles->limit;
    if (!mrti_layout_commit(in->world, &handles->committed, first + MRTI_BLOCK)) {
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for its entities");
        return;
    }
    handles->limit += MRTI_BLOCK;
    for (uint32_t i = 0; i < block.length; i++) {
        uint32_t generation = (uint32_t)mrti_decode(block.generations + 4 * (size_t)i, 4);
        mrti_load_require(in, generation != 0 || in->format != 1, "generations");
        handles->generations[first + i] = generation;
    }
    mrti_handles_fill_floor(handles, first + block.length);
    for (uint32_t word = first / 64; word < handles->limit / 64; word += mrti_region_words(word))
        memset(handles->word_groups + word, groups[block.groups[word % block.group_count]],
               mrti_region_words(word));
}

void mrti_handles_read(MrtiLoader *in, MrtiHandles *handles, const char *what)
{
    uint8_t groups[MRTI_MAX_GROUPS];
    uint32_t group_count = read_groups(in, handles, groups);
    uint32_t floor = in->format == 1 ? 0 : (uint32_t)mrti_read_number(in, 4);
    if (mrti_load_require(in, floor % 2 == 0 && floor <= MRTI_MAX_FLOOR, "generations") && handles)
        handles->floor = floor;
    size_t blocks = mrti_read_count(in, 9);
    for (size_t i = 0; mrti_load_ok(in) && i < blocks; i++) {
        SavedBlock block = read_block(in, group_count);
        if (!mrti_load_ok(in) || !handles)
            continue;
        uint64_t needed =
            (uint64_t)(blocks - 1) * MRTI_BLOCK + (i == blocks - 1 ? mrti_max(1, block.length) : 1);
        if (needed > handles->capacity)
            mrti_load_fail_full(in, what, needed, handles->capacity);
        else
            append_block(in, handles, block, groups);
    }
    if (handles && mrti_load_ok(in))
        mrti_handles_find_living(handles);
}
