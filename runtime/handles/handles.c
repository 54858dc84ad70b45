#include "handles.h"

#include <string.h>

// A block's share of a word that has one bit for each word of indexes.
static uint64_t block_bits(uint32_t block)
{
    return (((uint64_t)1 << MRTI_BLOCK_WORDS) - 1) << (block * MRTI_BLOCK_WORDS % 64);
}

static uint64_t open_in_block(const MrtiHandles *handles, uint32_t block)
{
    MrtiBitset open = mrti_open_words(handles, handles->block_kinds[block]);
    return open.words[block * MRTI_BLOCK_WORDS / 64] & block_bits(block);
}

static void find_lowest(MrtiHandles *handles, uint32_t kind, uint32_t from)
{
    MrtiBitset open = mrti_open_words(handles, kind);
    handles->kinds[kind] = (MrtiKind){~mrti_bitset_next(&open, from, handles->limit / 64), 0};
}

void mrti_handles_close_word(MrtiHandles *handles, uint32_t word)
{
    uint32_t kind = handles->block_kinds[word / MRTI_BLOCK_WORDS];
    MrtiBitset open = mrti_open_words(handles, kind);
    mrti_bitset_remove(&open, word);
    MrtiKind *own = &handles->kinds[kind];
    if (own->second != 0)
        *own = (MrtiKind){own->second != MRTI_NO_SECOND ? own->second : 0, 0};
    else
        find_lowest(handles, kind, word);
}

void mrti_handles_review_block(MrtiHandles *handles, uint32_t block)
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

static void give_block(MrtiHandles *handles, uint32_t block, uint32_t kind)
{
    uint32_t owner = handles->block_kinds[block];
    MrtiBitset open = mrti_open_words(handles, owner);
    mrti_bitset_remove_word(&open, block * MRTI_BLOCK_WORDS / 64, block_bits(block));
    find_lowest(handles, owner, ~handles->kinds[owner].lowest);
    handles->block_kinds[block] = (uint8_t)kind;
    open_block(handles, block);
}

static void bar_past_capacity(MrtiHandles *handles)
{
    for (uint32_t index = handles->capacity; index < handles->limit; index = (index | 63) + 1)
        mrti_handles_bar(handles, index / 64, mrti_bits_from(index));
}

uint32_t mrti_handles_find_word(MrtiHandles *handles, uint32_t kind)
{
    uint32_t block = mrti_bitset_next(&handles->unused_blocks, 0, handles->limit / MRTI_BLOCK);
    if (block != MRTI_NONE) {
        give_block(handles, block, kind);
    } else if (handles->limit < handles->capacity) {
        block = handles->limit / MRTI_BLOCK;
        handles->limit += MRTI_BLOCK;
        handles->block_kinds[block] = (uint8_t)kind;
        bar_past_capacity(handles);
        open_block(handles, block);
    } else {
        for (kind = 0; handles->kinds[kind].lowest == 0;)
            kind++;
    }
    return ~handles->kinds[kind].lowest;
}

uint32_t mrti_handles_add_kind(MrtiHandles *handles, const uint64_t *mask, uint16_t *entry)
{
    if (handles->kind_count == handles->kind_capacity)
        return 0;
    size_t words = handles->mask_words;
    memcpy(handles->kind_masks + handles->kind_count * words, mask, words * sizeof *mask);
    *entry = (uint16_t)handles->kind_count++;
    return *entry;
}

void mrti_handles_forget_kinds(MrtiHandles *handles)
{
    if (handles->kind_count == 1)
        return;
    for (uint32_t block = 0; block < handles->limit / MRTI_BLOCK; block++)
        give_block(handles, block, 0);
    memset(handles->kind_lookup, 0, MRTI_KIND_LOOKUP * sizeof *handles->kind_lookup);
    handles->kind_count = 1;
}

uint32_t mrti_handles_block_reach(const MrtiHandles *handles, uint32_t block)
{
    if (block >= handles->limit / MRTI_BLOCK)
        return 0;
    const uint32_t *generations = handles->generations + (size_t)block * MRTI_BLOCK;
    if (generations[MRTI_BLOCK - 1] != 0)
        return MRTI_BLOCK;
    uint32_t reach = 0;
    for (uint32_t step = MRTI_BLOCK / 2; step != 0; step /= 2)
        reach += generations[reach + step - 1] != 0 ? step : 0;
    return reach;
}

void mrti_handles_unindex(MrtiHandles *handles)
{
    for (uint32_t kind = 0; kind < handles->kind_count; kind++) {
        MrtiBitset open = mrti_open_words(handles, kind);
        mrti_bitset_clear(&open, handles->limit / 64);
        handles->kinds[kind] = (MrtiKind){0, 0};
    }
    mrti_bitset_clear(&handles->unused_blocks, handles->limit / MRTI_BLOCK);
    for (uint32_t word = handles->first_barred; word < handles->limit / 64; word++)
        handles->barred[word] = 0;
    handles->first_barred = MRTI_NONE;
}

void mrti_handles_reindex(MrtiHandles *handles)
{
    bar_past_capacity(handles);
    for (uint32_t index = 0; handles->retired != 0 && index < handles->limit; index++)
        if (handles->generations[index] == MRTI_RETIRED)
            mrti_handles_bar(handles, index / 64, mrti_bit(index));
    for (uint32_t block = 0; block < handles->limit / MRTI_BLOCK; block++) {
        open_block(handles, block);
        mrti_handles_review_block(handles, block);
    }
}
