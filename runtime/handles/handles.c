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
    MrtiLength by_group = mrti_fixed_length(groups);
    size_t mask_size = handles->mask_words * sizeof(uint64_t);
    handles->group_words = mrti_words_for(words.capacity);
    handles->group_stride = handles->group_words + mrti_words_for(handles->group_words);
    // The small tables that a first entity touches share pages.
    handles->emptied = mrti_layout_bitset(layout, words);
    handles->group_spawns = mrti_layout_array(layout, by_group, 1);
    handles->groups = mrti_layout_array(layout, by_group, sizeof *handles->groups);
    if (groups > 1) {
        handles->group_lookup =
            mrti_layout_array(layout, mrti_fixed_length(MRTI_GROUP_LOOKUP), sizeof(uint16_t));
        handles->group_masks = mrti_layout_array(layout, by_group, mask_size);
    }
    handles->word_groups = mrti_layout_array(layout, words, 1);
    handles->group_bits = mrti_layout_array(layout, by_group, handles->group_stride * sizeof(uint64_t));
    handles->unusable = mrti_layout_array(layout, words, sizeof(uint64_t));
    handles->alive = mrti_layout_bitset(layout, indexes);
    handles->occupancy = mrti_layout_array(layout, words, mask_size);
    handles->generations = mrti_layout_array(layout, indexes, sizeof(uint32_t));
}

static void find_lowest(MrtiHandles *handles, uint32_t group, uint32_t from)
{
    MrtiBitset open = mrti_open_words(handles, group);
    handles->groups[group] = (MrtiSpawnGroup){~mrti_bitset_next(&open, from, handles->limit / 64), 0};
}

void mrti_handles_close_word(MrtiHandles *handles, uint32_t word)
{
    uint32_t group = handles->word_groups[word];
    MrtiBitset open = mrti_open_words(handles, group);
    mrti_bitset_remove(&open, word);
    MrtiSpawnGroup *own = &handles->groups[group];
    if (own->second != 0)
        *own = (MrtiSpawnGroup){own->second != MRTI_NO_SECOND ? own->second : 0, 0};
    else
        find_lowest(handles, group, word);
}

static void open_words(MrtiHandles *handles, uint32_t word, uint32_t end)
{
    for (; word < end; word++)
        if (mrti_free_indexes(handles, word) != 0)
            mrti_handles_open_word(handles, word);
}

// The bits of a region within a word that has one for each word of indexes.
static uint64_t region_bits(uint32_t first)
{
    return (mrti_bit(mrti_region_words(first)) - 1) << first % 64;
}

static MRTI_COLD void assign_region(MrtiHandles *handles, uint32_t first, uint32_t group)
{
    uint32_t owner = handles->word_groups[first], words = mrti_region_words(first);
    MrtiBitset open = mrti_open_words(handles, owner);
    mrti_bitset_remove_word(&open, first / 64, region_bits(first));
    find_lowest(handles, owner, ~handles->groups[owner].lowest);
    memset(handles->word_groups + first, (int)group, words);
    open_words(handles, first, first + words);
}

// The first word of the lowest region that has a free index and nothing alive, or MRTI_NONE.
static uint32_t find_unused_region(MrtiHandles *handles)
{
    MRTI_EACH_MEMBER (word, &handles->emptied, handles->limit / 64) {
        uint32_t first = word & ~(mrti_region_words(word) - 1);
        uint64_t open = mrti_open_words(handles, handles->word_groups[word]).words[word / 64];
        if (!(handles->alive.summary[word / 64] & region_bits(first)) && (open & region_bits(first)))
            return first;
        mrti_bitset_remove(&handles->emptied, word);
    }
    return MRTI_NONE;
}

// Lists the free indexes from a word to the limit.
static MRTI_COLD void index_words(MrtiHandles *handles, uint32_t first)
{
    for (uint32_t index = handles->capacity; index < handles->limit; index = (index | 63) + 1)
        mrti_handles_mark_unusable(handles, index / 64, mrti_bits_from(index));
    open_words(handles, first, handles->limit / 64);
    for (uint32_t word = first; word < handles->limit / 64; word += mrti_region_words(word))
        mrti_bitset_add(&handles->emptied, word);
    handles->touched = mrti_max(handles->touched, handles->limit);
}

MRTI_NOINLINE void mrti_handles_fill_floor(MrtiHandles *handles, uint32_t first)
{
    uint32_t floor = handles->floor, *generations = handles->generations;
    for (size_t index = first, end = handles->limit; index < end; index++)
        generations[index] = floor;
}

// Its regions start out unused, in group 0. Returns its first word.
static MRTI_COLD uint32_t add_block(MrtiHandles *handles)
{
    uint32_t first = handles->limit / 64;
    handles->limit += MRTI_BLOCK;
    mrti_handles_fill_floor(handles, first * 64);
    memset(handles->word_groups + first, 0, MRTI_BLOCK_WORDS);
    index_words(handles, first);
    return first;
}

static MRTI_COLD MRTI_NOINLINE uint32_t find_room(MrtiHandles *handles, uint32_t group, uint32_t wanted)
{
    uint32_t first = find_unused_region(handles);
    if (first == MRTI_NONE && handles->limit < handles->capacity &&
        handles->limit / 2 < handles->count + handles->retired + wanted)
        first = add_block(handles);
    if (first != MRTI_NONE)
        assign_region(handles, first, group);
    else
        for (group = 0; handles->groups[group].lowest == 0;)
            group++;
    return ~handles->groups[group].lowest;
}

uint32_t mrti_handles_find_word(MrtiHandles *handles, uint32_t group, uint32_t wanted)
{
    uint32_t spawns = handles->group_spawns[group] + wanted;
    handles->group_spawns[group] = (uint8_t)mrti_min(spawns, MRTI_COMMON);
    if (spawns < MRTI_COMMON)
        group = 0;
    if (handles->limit != 0 && mrti_free_indexes(handles, 0) != 0) {
        if (group != 0 && handles->word_groups[0] == 0)
            assign_region(handles, 0, group);
        return 0;
    }
    return handles->groups[group].lowest != 0 ? ~handles->groups[group].lowest
                                              : find_room(handles, group, wanted);
}

MRTI_COLD uint32_t mrti_handles_add_group(MrtiHandles *handles, const uint64_t *mask, uint16_t *entry)
{
    if (handles->group_count == handles->group_capacity)
        return 0;
    size_t words = handles->mask_words;
    memcpy(handles->group_masks + handles->group_count * words, mask, words * sizeof *mask);
    handles->group_spawns[handles->group_count] = 0;
    *entry = (uint16_t)handles->group_count++;
    return *entry;
}

MRTI_COLD void mrti_handles_unindex(MrtiHandles *handles)
{
    for (uint32_t group = 0; group < handles->group_count; group++) {
        MrtiBitset open = mrti_open_words(handles, group);
        mrti_bitset_clear(&open, handles->limit / 64);
        handles->groups[group] = (MrtiSpawnGroup){0, 0};
    }
    mrti_bitset_clear(&handles->emptied, handles->limit / 64);
    for (uint32_t word = handles->first_unusable; word < handles->limit / 64; word++)
        handles->unusable[word] = 0;
    handles->first_unusable = MRTI_NONE;
}

MRTI_COLD void mrti_handles_reindex(MrtiHandles *handles)
{
    for (uint32_t index = 0; handles->retired != 0 && index < handles->limit; index++)
        if (handles->generations[index] == MRTI_RETIRED)
            mrti_handles_mark_unusable(handles, index / 64, mrti_bit(index));
    index_words(handles, 0);
}

MRTI_COLD void mrti_handles_shrink(MrtiHandles *handles, uint32_t end)
{
    uint32_t kept = handles->limit, floor = handles->floor;
    for (; kept > end && handles->generations[kept - 1] <= MRTI_MAX_FLOOR; kept--)
        floor = mrti_max(floor, handles->generations[kept - 1]);
    handles->floor = floor;
    handles->limit = mrti_blocks_for(kept) * MRTI_BLOCK;
    mrti_handles_fill_floor(handles, kept);
}

// The first block has the indexes that are used most often, and would raise the floor fastest.
MRTI_COLD void mrti_handles_reset(MrtiHandles *handles)
{
    mrti_handles_unindex(handles);
    mrti_handles_shrink(handles, MRTI_BLOCK);
    memset(handles->word_groups, 0, handles->limit / 64);
    if (handles->group_count > 1)
        memset(handles->group_lookup, 0, MRTI_GROUP_LOOKUP * sizeof *handles->group_lookup);
    handles->group_count = 1;
    mrti_handles_reindex(handles);
}
