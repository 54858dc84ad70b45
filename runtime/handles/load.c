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
    }
    return count;
}

static void fill_block(MrtiLoader *in, MrtiHandles *handles, const unsigned char *generations,
                       uint32_t issued)
{
    if (!mrti_layout_commit(in->world, &handles->committed, handles->limit + MRTI_BLOCK)) {
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for its entities");
        return;
    }
    for (uint32_t i = 0; i < issued; i++) {
        uint32_t index = handles->limit + i,
                 generation = (uint32_t)mrti_decode(generations + 4 * (size_t)i, 4);
        mrti_load_require(in, generation != 0, "generations");
        handles->generations[index] = generation;
        handles->count += generation & 1;
        handles->retired += generation == MRTI_RETIRED;
        if (generation & 1)
            mrti_bitset_add(&handles->alive, index);
    }
    handles->limit += MRTI_BLOCK;
}

void mrti_handles_read(MrtiLoader *in, MrtiHandles *handles, const char *what)
{
    uint8_t groups[MRTI_MAX_GROUPS];
    uint32_t group_count = read_groups(in, handles, groups);
    size_t blocks = mrti_read_count(in, 9);
    for (size_t block = 0; mrti_load_ok(in) && block < blocks; block++) {
        uint32_t group = (uint32_t)mrti_read_number(in, 1), issued = (uint32_t)mrti_read_number(in, 4);
        const unsigned char *generations = mrti_read_items(in, issued, 4);
        if (!mrti_load_require(in, group < group_count && issued != 0 && issued <= MRTI_BLOCK, "blocks") ||
            !handles)
            continue;
        uint64_t needed = (uint64_t)(blocks - 1) * MRTI_BLOCK + (block == blocks - 1 ? issued : 1);
        if (needed > handles->capacity)
            mrti_load_fail_full(in, what, needed, handles->capacity);
        else
            fill_block(in, handles, generations, issued);
        if (mrti_load_ok(in))
            handles->block_groups[block] = groups[group];
    }
    if (handles && mrti_load_ok(in))
        mrti_handles_reindex(handles);
}
