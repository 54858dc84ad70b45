#include "transform/chunk.h"

#include <string.h>

// Writes each entity's number of ancestors within the chunk, by offset, and counts the entities at each
// level.
static void find_levels(const MrtiTransform *t, uint32_t chunk, uint8_t *levels, uint8_t *counts)
{
    MrtiOrder *order = &t->orders[chunk];
    uint32_t base = chunk * MRTI_CHUNK;
    const uint32_t *sources = t->sources + base;
    for (uint32_t word = 0; word < MRTI_CHUNK_WORDS; word++) {
        uint64_t outside = 0, later = 0;
        for (uint64_t bits = mrti_chunk_words(t->store->present.words, chunk)[word]; bits != 0;) {
            uint32_t offset = word * 64 + mrti_pop_bit(&bits), source = sources[offset];
            uint32_t up = source - base, level = 0;
            if (up >= MRTI_CHUNK && source != MRTI_NONE) {
                outside |= mrti_bit(offset);
                later |= source > base ? mrti_bit(offset) : 0;
            }
            // Climb until the level is known, as it is for every lower offset.
            for (; up < MRTI_CHUNK && up > offset; up = sources[up] - base)
                level++;
            level += up < MRTI_CHUNK ? levels[up] + 1u : 0;
            levels[offset] = (uint8_t)level;
            counts[level]++;
        }
        order->source_outside[word] = outside;
        order->source_later[word] = later;
    }
}

// A counting sort by level.
static void find_order(const MrtiTransform *t, uint32_t chunk)
{
    uint8_t levels[MRTI_CHUNK], places[MRTI_CHUNK + 1] = {0}, length = 0;
    find_levels(t, chunk, levels, places);
    for (uint32_t level = 0; places[level] != 0; level++) {
        uint8_t count = places[level];
        places[level] = length;
        length = (uint8_t)(length + count);
    }
    uint8_t *offsets = t->orders[chunk].offsets;
    for (uint32_t word = 0; word < MRTI_CHUNK_WORDS; word++) {
        for (uint64_t bits = mrti_chunk_words(t->store->present.words, chunk)[word]; bits != 0;) {
            uint32_t offset = word * 64 + mrti_pop_bit(&bits);
            offsets[places[levels[offset]]++] = (uint8_t)offset;
        }
    }
    t->order_lengths[chunk] = length;
}

const MrtiOrder *mrti_chunk_order(const MrtiTransform *t, uint32_t chunk)
{
    if (t->order_lengths[chunk] == 0)
        find_order(t, chunk);
    return &t->orders[chunk];
}

// Values that were never composed, or lie past the last, may have no pages, and prefetching those is slow.
static bool is_worth_prefetching(const MrtiTransform *t, uint32_t chunk)
{
    uint32_t last = chunk * MRTI_CHUNK + MRTI_CHUNK - 1;
    return last < mrti_min(t->composed_limit, t->store->handles->limit) && t->dirty.words[last / 64] != 0;
}

void mrti_compose_chunk(const MrtiTransform *t, uint32_t chunk, const uint64_t chosen[MRTI_CHUNK_WORDS])
{
    uint32_t indexes[MRTI_CHUNK], base = chunk * MRTI_CHUNK, length = t->order_lengths[chunk];
    uint8_t offsets[MRTI_CHUNK]; // A copy cannot alias `indexes`.
    memcpy(offsets, t->orders[chunk].offsets, sizeof offsets);
    MrtiBatch batch = {indexes, 0, is_worth_prefetching(t, chunk + 1) ? base + MRTI_CHUNK : 0};
    if (memcmp(chosen, mrti_chunk_words(t->store->present.words, chunk), MRTI_CHUNK / 8) == 0) {
        for (uint32_t i = 0; i < MRTI_CHUNK; i++) // A fixed length, so that it is vectorised.
            indexes[i] = base + offsets[i];
        batch.count = length;
    } else {
        for (uint32_t i = 0; i < length; i++) {
            indexes[batch.count] = base + offsets[i];
            batch.count += mrti_has_bit(chosen, offsets[i]);
        }
    }
    t->compose(t, batch);
}
