/* Composing the world values that dirty.c has marked as dirty. */
#include "transform/dirty.h"

void mrti_transform_resolve(MrtiTransform *t, uint32_t index)
{
    uint32_t length = 0;
    for (; index != MRTI_NONE && mrti_bitset_has(&t->dirty, index); index = t->sources[index])
        t->path[length++] = index;
    while (length-- > 0) {
        t->kind->compose(t, (MrtiBatch){.offsets = &(uint8_t){0}, .count = 1, .base = t->path[length]});
        mrti_bitset_remove(&t->dirty, t->path[length]);
    }
}

// In index order a child often comes right after its parent, and the processor waits for one composition to
// end before it starts the next. Taking a word level by level keeps several under way.
static void find_order(MrtiTransform *t, uint32_t word)
{
    uint32_t base = word * 64;
    uint8_t levels[64], *order = t->orders + base;
    uint64_t at_level[64] = {0};
    uint32_t level_count = 0, length = 0;
    for (uint64_t bits = t->store->present.words[word]; bits != 0;) {
        // Climb within the word until the level is known, as it is for every lower offset.
        uint32_t offset = mrti_pop_bit(&bits), up = t->sources[base + offset] - base, level = 0;
        for (; up < 64 && up > offset; up = t->sources[base + up] - base)
            level++;
        level += up < 64 ? levels[up] + 1u : 0;
        level_count = level < level_count ? level_count : level + 1;
        levels[offset] = (uint8_t)level;
        at_level[level] |= mrti_bit(offset);
    }
    for (uint32_t level = 0; level < level_count; level++)
        while (at_level[level] != 0)
            order[length++] = (uint8_t)mrti_pop_bit(&at_level[level]);
    t->order_lengths[word] = (uint8_t)length;
}

// With many dirty entities, the word's order serves: only sources in later words have to be composed first.
static MrtiBatch batch_by_levels(MrtiTransform *t, uint32_t word, uint8_t offsets[64])
{
    uint32_t base = word * 64;
    for (uint64_t early = t->dirty.words[word] & t->ahead_of_source.words[word]; early != 0;) {
        uint32_t source = t->sources[base + mrti_pop_bit(&early)];
        if (source >= base + 64 && mrti_bitset_has(&t->dirty, source))
            mrti_transform_resolve(t, source);
    }
    // Values that were never composed, or lie past the last, may have no pages, and prefetching those is
    // slow.
    bool seen_before = t->order_lengths[word] != 0;
    if (!seen_before)
        find_order(t, word);
    MrtiBatch batch = {.offsets = t->orders + base, .count = t->order_lengths[word], .base = base};
    if (seen_before && base + 64 < t->store->handles->limit && t->dirty.words[word + 1] != 0 &&
        mrti_transform_has(t, base + 127))
        batch.ahead = 64;
    uint64_t dirty = t->dirty.words[word];
    if (dirty == t->store->present.words[word])
        return batch;
    uint16_t count = 0;
    for (uint32_t i = 0; i < batch.count; i++) {
        offsets[count] = batch.offsets[i];
        count = (uint16_t)(count + (dirty >> batch.offsets[i] & 1));
    }
    batch.offsets = offsets;
    batch.count = count;
    return batch;
}

// With few, index order does, once those that lie ahead of their sources are out of the way.
static MrtiBatch batch_by_index(MrtiTransform *t, uint32_t word, uint8_t offsets[64])
{
    for (uint64_t early; (early = t->dirty.words[word] & t->ahead_of_source.words[word]) != 0;)
        mrti_transform_resolve(t, word * 64 + mrti_lowest_bit(early));
    MrtiBatch batch = {.offsets = offsets, .base = word * 64};
    for (uint64_t bits = t->dirty.words[word]; bits != 0;)
        offsets[batch.count++] = (uint8_t)mrti_pop_bit(&bits);
    return batch;
}

// Earlier words are clean already.
static void flush_word(MrtiTransform *t, uint32_t word)
{
    enum { MANY = 24 };
    uint8_t offsets[64];
    bool many = mrti_count_bits(t->dirty.words[word]) >= MANY;
    t->kind->compose(t, many ? batch_by_levels(t, word, offsets) : batch_by_index(t, word, offsets));
    mrti_bitset_remove_word(&t->dirty, word, UINT64_MAX);
}

void mrti_transform_flush(MrtiTransform *t)
{
    if (!t->any_dirty)
        return;
    uint32_t words = t->store->handles->limit / 64;
    MRTI_EACH_BIT (word, t->dirty.summary, words)
        flush_word(t, word);
    t->any_dirty = false;
}
