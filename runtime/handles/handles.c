#include "handles/handles.h"

#include <string.h>

MRTI_COLD void mrti_handles_layout(MrtiLayout *layout, MrtiHandles *handles, size_t capacity, MrtId id_count,
                                   uint32_t groups)
{
    if (handles->capacity == 0)
        *handles = (MrtiHandles){.capacity = (uint32_t)capacity,
                                 .mask_words = mrti_max(1, mrti_words_for((uint32_t)id_count)),
                                 .group_count = 1,
                                 .group_capacity = groups,
                                 .committed = layout->first_commit,
                                 .first_unusable = MRTI_NONE};
    MrtiLength indexes = mrti_by_index(handles), words = mrti_one_per(indexes, 64);
    MrtiLength blocks = mrti_one_per(indexes, MRTI_BLOCK), by_group = mrti_fixed_length(groups);
    size_t mask_size = handles->mask_words * sizeof(uint64_t);
    handles->group_words = mrti_words_for(words.capacity);
    handles->group_stride = handles->group_words + mrti_words_for(handles->group_words);
    // The small tables that a first entity touches share pages.
    handles->unused_blocks = mrti_layout_bitset(layout, blocks);
    handles->block_groups = mrti_layout_array(layout, blocks, 1);
    handles->groups = mrti_layout_array(layout, by_group, sizeof *handles->groups);
    if (groups > 1) {
        handles->group_lookup =
            mrti_layout_array(layout, mrti_fixed_length(MRTI_GROUP_LOOKUP), sizeof(uint16_t));
        handles->group_masks = mrti_layout_array(layout, by_group, mask_size);
    }
    handles->group_bits = mrti_layout_array(layout, by_group, handles->group_stride * sizeof(uint64_t));
    handles->unusable = mrti_layout_array(layout, words, sizeof(uint64_t));
    handles->alive = mrti_layout_bitset(layout, indexes);
    handles->occupancy = mrti_layout_array(layout, words, mask_size);
    handles->generations = mrti_layout_array(layout, indexes, sizeof(uint32_t));
}

// A block's share of a word that has one bit for each word of indexes.
static uint64_t block_bits(uint32_t block)
{
    return (((uint64_t)1 << MRTI_BLOCK_WORDS) - 1) << (block * MRTI_BLOCK_WORDS % 64);
}

static uint64_t open_in_block(const MrtiHandles *handles, uint32_t block)
{
    MrtiBitset open = mrti_open_words(handles, handles->block_groups[block]);
    return open.words[block * MRTI_BLOCK_WORDS / 64] & block_bits(block);
}

static void find_lowest(MrtiHandles *handles, uint32_t group, uint32_t from)
{
    MrtiBitset open = mrti_open_words(handles, group);
    handles->groups[group] = (MrtiSpawnGroup){~mrti_bitset_next(&open, from, handles->limit / 64), 0};
}

void mrti_handles_close_word(MrtiHandles *handles, uint32_t word)
{
    uint32_t group = handles->block_groups[word / MRTI_BLOCK_WORDS];
    MrtiBitset open = mrti_open_words(handles, group);
    mrti_bitset_remove(&open, word);
    MrtiSpawnGroup *own = &handles->groups[group];
    if (own->second != 0)
        *own = (MrtiSpawnGroup){own->second != MRTI_NO_SECOND ? own->second : 0, 0};
    else
        find_lowest(handles, group, word);
}

void mrti_handles_update_unused(MrtiHandles *handles, uint32_t block)
{
    uint64_t living = handles->alive.summary[block * MRTI_BLOCK_WORDS / 64] & block_bits(block);
    if (living == 0 && open_in_block(handles, block) != 0)
        mrti_bitset_add(&handles->unused_blocks, block);
}

static void open_block(MrtiHandles *handles, uint32_t block)
{
    for (uint32_t word = block * MRTI_BLOCK_WORDS; word < (block + 1) * MRTI_BLOCK_WORDS; word++)
        if (mrti_free_indexes(handles, word) != 0)
            mrti_handles_open_word(handles, word);
}

static void assign_block(MrtiHandles *handles, uint32_t block, uint32_t group)
{
    uint32_t owner = handles->block_groups[block];
    MrtiBitset open = mrti_open_words(handles, owner);
    mrti_bitset_remove_word(&open, block * MRTI_BLOCK_WORDS / 64, block_bits(block));
    find_lowest(handles, owner, ~handles->groups[owner].lowest);
    handles->block_groups[block] = (uint8_t)group;
    open_block(handles, block);
}

static void mark_past_capacity(MrtiHandles *handles)
{
    for (uint32_t index = handles->capacity; index < handles->limit; index = (index | 63) + 1)
        mrti_handles_mark_unusable(handles, index / 64, mrti_bits_from(index));
}

uint32_t mrti_handles_find_word(MrtiHandles *handles, uint32_t group)
{
    uint32_t block = mrti_bitset_next(&handles->unused_blocks, 0, handles->limit / MRTI_BLOCK);
    if (block != MRTI_NONE) {
        assign_block(handles, block, group);
    } else if (handles->limit < handles->capacity) {
        block = handles->limit / MRTI_BLOCK;
        handles->limit += MRTI_BLOCK;
        handles->block_groups[block] = (uint8_t)group;
        mark_past_capacity(handles);
        open_block(handles, block);
    } else {
        for (group = 0; handles->groups[group].lowest == 0;)
            group++;
    }
    return ~handles->groups[group].lowest;
}

uint32_t mrti_handles_add_group(MrtiHandles *handles, const uint64_t *mask, uint16_t *entry)
{
    if (handles->group_count == handles->group_capacity)
        return 0;
    size_t words = handles->mask_words;
    memcpy(handles->group_masks + handles->group_count * words, mask, words * sizeof *mask);
    *entry = (uint16_t)handles->group_count++;
    return *entry;
}

MRTI_COLD void mrti_handles_reset_groups(MrtiHandles *handles)
{
    if (handles->group_count == 1)
        return;
    for (uint32_t block = 0; block < handles->limit / MRTI_BLOCK; block++)
        assign_block(handles, block, 0);
    memset(handles->group_lookup, 0, MRTI_GROUP_LOOKUP * sizeof *handles->group_lookup);
    handles->group_count = 1;
}

uint32_t mrti_handles_issued_in_block(const MrtiHandles *handles, uint32_t block)
{
    if (block >= handles->limit / MRTI_BLOCK)
        return 0;
    const uint32_t *generations = handles->generations + (size_t)block * MRTI_BLOCK;
    if (generations[MRTI_BLOCK - 1] != 0)
        return MRTI_BLOCK;
    uint32_t issued = 0;
    for (uint32_t step = MRTI_BLOCK / 2; step != 0; step /= 2)
        issued += generations[issued + step - 1] != 0 ? step : 0;
    return issued;
}

void mrti_handles_unindex(MrtiHandles *handles)
{
    for (uint32_t group = 0; group < handles->group_count; group++) {
        MrtiBitset open = mrti_open_words(handles, group);
        mrti_bitset_clear(&open, handles->limit / 64);
        handles->groups[group] = (MrtiSpawnGroup){0, 0};
    }
    mrti_bitset_clear(&handles->unused_blocks, handles->limit / MRTI_BLOCK);
    for (uint32_t word = handles->first_unusable; word < handles->limit / 64; word++)
        handles->unusable[word] = 0;
    handles->first_unusable = MRTI_NONE;
}

void mrti_handles_reindex(MrtiHandles *handles)
{
    mark_past_capacity(handles);
    for (uint32_t index = 0; handles->retired != 0 && index < handles->limit; index++)
        if (handles->generations[index] == MRTI_RETIRED)
            mrti_handles_mark_unusable(handles, index / 64, mrti_bit(index));
    for (uint32_t block = 0; block < handles->limit / MRTI_BLOCK; block++) {
        open_block(handles, block);
        mrti_handles_update_unused(handles, block);
    }
}
