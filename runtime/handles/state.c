#include "handles/state.h"

#include "extras/check/validate.h"
#include "extras/copy/copy.h"
#include "extras/save/writer.h"
#include "handles/handles.h"

// How many of a block's indexes there are up to the last whose generation is not the floor.
static uint32_t length_of_block(const MrtiHandles *handles, uint32_t first)
{
    uint32_t length = MRTI_BLOCK;
    while (length != 0 && handles->generations[first + length - 1] == handles->floor)
        length--;
    return length;
}

MrtStatus mrti_handles_prepare_copy(const MrtiCopy *copy, const char *what, MrtiHandles *to,
                                    const MrtiHandles *from)
{
    uint32_t end = from->limit;
    if (end > to->capacity)
        end = end - MRTI_BLOCK + mrti_max(1, length_of_block(from, end - MRTI_BLOCK));
    MrtStatus status = mrti_copy_check_capacity(copy, what, end, to->capacity);
    return status == MRT_OK ? mrti_copy_commit(copy, &to->committed, from->limit) : status;
}

void mrti_handles_copy(MrtiHandles *dst, const MrtiHandles *src)
{
    MrtiLimits limits = {dst->limit, src->limit};
    size_t mask_size = src->mask_words * sizeof(uint64_t);
    mrti_handles_unindex(dst);
    mrti_copy_prefix(dst->generations, src->generations, 0, limits.src, sizeof *dst->generations);
    mrti_copy_bitset(&dst->alive, &src->alive, limits);
    mrti_copy_prefix(dst->occupancy, src->occupancy, limits.dst / 64, limits.src / 64, mask_size);
    mrti_copy_prefix(dst->word_groups, src->word_groups, 0, limits.src / 64, 1);
    if (src->group_capacity > 1) {
        memcpy(dst->group_masks, src->group_masks, src->group_count * mask_size);
        memcpy(dst->group_spawns, src->group_spawns, src->group_count);
        memcpy(dst->group_lookup, src->group_lookup, MRTI_GROUP_LOOKUP * sizeof *dst->group_lookup);
    }
    dst->limit = src->limit;
    dst->count = src->count;
    dst->floor = src->floor;
    dst->retired = src->retired;
    dst->group_count = src->group_count;
    mrti_handles_reindex(dst);
}

void mrti_handles_find_living(MrtiHandles *handles)
{
    for (uint32_t word = 0; word < handles->limit / 64; word++) {
        const uint32_t *generations = handles->generations + (size_t)word * 64;
        uint64_t alive = 0;
        uint32_t retired = 0;
        for (size_t i = 64; i-- > 0;)
            alive = 2 * alive + (generations[i] & 1);
        for (size_t i = 0; alive != UINT64_MAX && i < 64; i++)
            retired += generations[i] == MRTI_RETIRED;
        if (alive != 0)
            mrti_bitset_add_word(&handles->alive, word, alive);
        handles->count += mrti_count_bits(alive);
        handles->retired += retired;
    }
    mrti_handles_reindex(handles);
}

void mrti_handles_write(MrtiWriter *out, const MrtiHandles *handles)
{
    mrti_write_u32(out, handles->group_count - 1);
    for (uint32_t group = 1; group < handles->group_count; group++) {
        MRTI_EACH_BIT (id, handles->group_masks + (size_t)group * handles->mask_words,
                       handles->mask_words * 64)
            mrti_write_u32(out, id);
        mrti_write_u32(out, MRTI_NONE);
        mrti_write_number(out, handles->group_spawns[group], 1);
    }
    mrti_write_u32(out, handles->floor);
    mrti_write_u32(out, handles->limit / MRTI_BLOCK);
    for (uint32_t first = 0; first < handles->limit; first += MRTI_BLOCK) {
        uint32_t length = length_of_block(handles, first);
        mrti_write_bytes(out, handles->word_groups + first / 64, MRTI_BLOCK_WORDS);
        mrti_write_u32(out, length);
        mrti_write_u32s(out, handles->generations + first, length);
    }
}

static const char *check_word(const MrtiHandles *handles, uint32_t word, uint32_t *retired)
{
    uint64_t alive = 0, available = 0;
    for (uint32_t index = word * 64; index < word * 64 + 64; index++) {
        uint32_t generation = handles->generations[index];
        MRTI_REQUIRE(generation == handles->floor || index < handles->capacity,
                     "an index past the capacity was issued");
        if (generation & 1)
            alive |= mrti_bit(index);
        else if (generation == MRTI_RETIRED)
            ++*retired;
        else if (index < handles->capacity)
            available |= mrti_bit(index);
    }
    MRTI_REQUIRE(handles->alive.words[word] == alive, "the living set disagrees with the generations");
    MRTI_REQUIRE(mrti_free_indexes(handles, word) == available,
                 "the free indexes disagree with the generations");
    return NULL;
}

static const char *check_group(const MrtiHandles *handles, uint32_t group, uint32_t *open_count)
{
    MrtiBitset open = mrti_open_words(handles, group);
    uint32_t words = handles->limit / 64, lowest = mrti_bitset_next(&open, 0, words);
    const MrtiSpawnGroup *own = &handles->groups[group];
    MRTI_REQUIRE(~own->lowest == lowest, "a group's lowest open word is wrong");
    uint32_t second = own->second != MRTI_NO_SECOND ? ~own->second : MRTI_NONE;
    MRTI_REQUIRE(own->second == 0 || second == mrti_bitset_next(&open, lowest + 1, words),
                 "a group's second open word is wrong");
    MRTI_EACH_MEMBER (word, &open, words) {
        MRTI_REQUIRE(handles->word_groups[word] == group && mrti_free_indexes(handles, word) != 0,
                     "a group lists a word that is not open to it");
        --*open_count;
    }
    return NULL;
}

const char *mrti_handles_validate(const MrtiHandles *handles)
{
    uint32_t count, retired = 0, open_count = 0;
    for (uint32_t first = 0, end; first < handles->limit / 64; first = end) {
        uint64_t alive = 0, available = 0;
        end = first + mrti_region_words(first);
        for (uint32_t word = first; word < end; word++) {
            MRTI_PASS_ON(check_word(handles, word, &retired));
            MRTI_REQUIRE(handles->word_groups[word] == handles->word_groups[first],
                         "a region has two groups");
            alive |= handles->alive.words[word];
            available |= mrti_free_indexes(handles, word);
            open_count += mrti_free_indexes(handles, word) != 0;
        }
        MRTI_REQUIRE(alive != 0 || available == 0 ||
                         mrti_next_bit(handles->emptied.words, first, end) != MRTI_NONE,
                     "an unused region is not listed");
    }
    for (uint32_t group = 0; group < handles->group_count; group++)
        MRTI_PASS_ON(check_group(handles, group, &open_count));
    MRTI_REQUIRE(open_count == 0, "a free index belongs to no group");
    MRTI_PASS_ON(mrti_validate_set(handles, &handles->alive, &count));
    MRTI_REQUIRE(handles->count == count && handles->retired == retired, "a count of handles is wrong");
    return NULL;
}
