/* Composing the world values that propagate.c has marked as dirty. */
#include "propagate.h"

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
// end before it starts the next. Taking a word level by level keeps several under way, and is twice as fast.
// Every source in the word must lie before what hangs from it.
static void find_order(MrtiTransform *t, uint32_t word)
{
    uint32_t base = word * 64;
    uint8_t levels[64], *order = t->orders + base;
    uint64_t at_level[65];
    uint32_t level_count = 0, length = 0;
    for (uint64_t bits = t->store->present.words[word]; bits != 0;) {
        uint32_t offset = mrti_pop_bit(&bits), source = t->sources[base + offset] - base;
        uint32_t level = source < 64 ? levels[source] + 1u : 0;
        at_level[level_count] = 0;
        level_count += level == level_count;
        levels[offset] = (uint8_t)level;
        at_level[level] |= mrti_bit(offset);
    }
    for (uint32_t level = 0; level < level_count; level++)
        while (at_level[level] != 0)
            order[length++] = (uint8_t)mrti_pop_bit(&at_level[level]);
    t->order_lengths[word] = (uint8_t)length;
}

// Earlier words are clean, so a source is ready in time unless it lies ahead in memory.
static void flush_word(MrtiTransform *t, uint32_t word)
{
    for (uint64_t early; (early = t->dirty.words[word] & t->ahead_of_source.words[word]) != 0;)
        mrti_transform_resolve(t, word * 64 + mrti_lowest_bit(early));

    uint64_t bits = t->dirty.words[word];
    uint8_t offsets[64];
    MrtiBatch batch = {.offsets = offsets, .base = word * 64};
    if (bits == t->store->present.words[word]) {
        if (t->order_lengths[word] == 0)
            find_order(t, word);
        batch.offsets = t->orders + batch.base;
        batch.count = t->order_lengths[word];
        batch.ahead = batch.base + 64 < t->store->handles->limit && t->dirty.words[word + 1] != 0 ? 64 : 0;
    } else {
        while (bits != 0)
            offsets[batch.count++] = (uint8_t)mrti_pop_bit(&bits);
    }
    t->kind->compose(t, batch);
    mrti_bitset_remove_word(&t->dirty, word, UINT64_MAX);
}

void mrti_transform_flush(MrtiTransform *t)
{
    if (!t->any_dirty)
        return;
    MRTI_EACH_BIT (word, t->dirty.summary, t->store->handles->limit / 64)
        flush_word(t, word);
    t->any_dirty = false;
}
