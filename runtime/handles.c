#include "handles.h"

#include <string.h>

static MrtiBitset open_blocks(const MrtiHandles *handles, uint32_t kind)
{
    uint64_t *words = handles->kind_bits + (size_t)kind * mrti_kind_stride(handles);
    return (MrtiBitset){words, words + mrti_words_for(mrti_blocks_for(handles->capacity))};
}

void mrti_handles_open_block(MrtiHandles *handles, uint32_t block)
{
    uint32_t kind = handles->blocks[block].kind;
    MrtiKind *own = &handles->kinds[kind];
    MrtiBitset open = open_blocks(handles, kind);
    mrti_bitset_add(&open, block);
    own->lowest_open = own->open_count++ == 0 ? block : mrti_min(own->lowest_open, block);
}

void mrti_handles_close_block(MrtiHandles *handles, uint32_t block)
{
    uint32_t kind = handles->blocks[block].kind;
    MrtiKind *own = &handles->kinds[kind];
    MrtiBitset open = open_blocks(handles, kind);
    mrti_bitset_remove(&open, block);
    if (--own->open_count != 0 && own->lowest_open == block)
        own->lowest_open = mrti_bitset_next(&open, block, handles->limit / MRTI_BLOCK);
}

static void give_block(MrtiHandles *handles, uint32_t block, uint32_t kind)
{
    bool open = handles->blocks[block].taken_count < mrti_block_size(handles, block);
    if (open)
        mrti_handles_close_block(handles, block);
    handles->blocks[block].kind = (uint16_t)kind;
    if (open)
        mrti_handles_open_block(handles, block);
}

uint32_t mrti_handles_find_block(MrtiHandles *handles, uint32_t kind)
{
    uint32_t block = mrti_bitset_next(&handles->unused_blocks, 0, handles->limit / MRTI_BLOCK);
    if (block != MRTI_NONE) {
        give_block(handles, block, kind);
        return block;
    }
    if (handles->limit < handles->capacity) {
        block = handles->limit / MRTI_BLOCK;
        handles->limit += MRTI_BLOCK;
        handles->blocks[block].kind = (uint16_t)kind;
        mrti_handles_open_block(handles, block);
        return block;
    }
    const MrtiKind *lender = handles->kinds;
    while (lender->open_count == 0)
        lender++;
    return lender->lowest_open;
}

uint32_t mrti_handles_kind(MrtiHandles *handles, const uint64_t *mask)
{
    uint32_t words = handles->mask_words;
    uint64_t hash = 0, any = 0;
    for (uint32_t i = 0; i < words; i++) {
        hash = ((hash >> 32 | hash << 32) ^ mask[i]) * 0x9e3779b97f4a7c15u;
        any |= mask[i];
    }
    if (any == 0)
        return 0;

    for (uint32_t probe = (uint32_t)(hash >> 55);; probe++) {
        uint16_t *entry = &handles->kind_lookup[probe % MRTI_KIND_LOOKUP];
        if (*entry == 0) {
            if (handles->kind_count == handles->kind_capacity)
                return 0;
            memcpy(handles->kind_masks + (size_t)handles->kind_count * words, mask, words * sizeof *mask);
            *entry = (uint16_t)handles->kind_count++;
            return *entry;
        }
        const uint64_t *known = handles->kind_masks + (size_t)*entry * words;
        uint64_t differences = 0;
        for (uint32_t i = 0; i < words; i++)
            differences |= known[i] ^ mask[i];
        if (differences == 0)
            return *entry;
    }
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
