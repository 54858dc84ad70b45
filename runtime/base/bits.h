/* Searching and counting in bitsets. */
#ifndef MORTISE_BITS_H
#define MORTISE_BITS_H

#include "mortise/internal/bitset.h"

static inline uint32_t mrti_min(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t mrti_max(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/// The words that hold this many bits.
static inline uint32_t mrti_words_for(uint32_t bits)
{
    return (bits + 63) / 64;
}

static inline uint32_t mrti_count_bits(uint64_t word)
{
    word -= (word >> 1) & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + ((word >> 2) & 0x3333333333333333u);
    return (uint32_t)((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u) >> 56);
}

/// The indexes of some bits of a word, which are not zero.
static inline MrtiIndexes mrti_indexes(uint32_t word, uint64_t bits)
{
    return (MrtiIndexes){word, word * 64 + mrti_lowest_bit(bits), mrti_count_bits(bits), bits};
}

/// Clears the lowest set bit, and returns its position.
static inline uint32_t mrti_pop_bit(uint64_t *word)
{
    uint32_t bit = mrti_lowest_bit(*word);
    *word &= *word - 1;
    return bit;
}

/// Whether a bit of a plain array of words is set.
static inline bool mrti_has_bit(const uint64_t *words, uint32_t bit)
{
    return (words[bit / 64] >> (bit % 64)) & 1;
}

/// The first set bit of a plain array of words that is at least `from` and below `end`, or MRTI_NONE.
static inline uint32_t mrti_next_bit(const uint64_t *words, uint32_t from, uint32_t end)
{
    for (; from < end; from = (from | 63) + 1) {
        uint64_t bits = words[from / 64] & mrti_bits_from(from);
        if (bits != 0) {
            from = (from & ~63u) + mrti_lowest_bit(bits);
            return from < end ? from : MRTI_NONE;
        }
    }
    return MRTI_NONE;
}

/// The first word from `word` on that has members, or MRTI_NONE. No member may lie at or past `limit`.
static inline uint32_t mrti_bitset_next_word(const MrtiBitset *set, uint32_t word, uint32_t limit)
{
    return mrti_next_bit(set->summary, word, mrti_words_for(limit));
}

/// The first member from `from` on, or MRTI_NONE. No member may lie at or past `limit`.
static inline uint32_t mrti_bitset_next(const MrtiBitset *set, uint32_t from, uint32_t limit)
{
    if (from >= limit)
        return MRTI_NONE;
    uint32_t word = from / 64;
    uint64_t bits = set->words[word] & mrti_bits_from(from);
    if (bits == 0) {
        word = mrti_bitset_next_word(set, word + 1, limit);
        if (word == MRTI_NONE)
            return MRTI_NONE;
        bits = set->words[word];
    }
    return word * 64 + mrti_lowest_bit(bits);
}

/// Removes those of some bits that are members. It writes, and so touches a page, only if there are any.
static inline void mrti_bitset_discard(MrtiBitset *set, uint32_t word, uint64_t bits)
{
    if (set->words[word] & bits)
        mrti_bitset_remove_word(set, word, bits);
}

/// Iterates over the members in order. The body may change the set.
#define MRTI_EACH_MEMBER(index, set, limit)                                                                  \
    for (uint32_t index = 0; ((index) = mrti_bitset_next(set, index, limit)) != MRTI_NONE; (index)++)

/// Iterates over the set bits of a plain array of words, such as a mask. The body may change them.
#define MRTI_EACH_BIT(bit, words, end)                                                                       \
    for (uint32_t bit = 0; ((bit) = mrti_next_bit(words, bit, end)) != MRTI_NONE; (bit)++)

static inline void mrti_bitset_clear(MrtiBitset *set, uint32_t limit)
{
    MRTI_EACH_BIT (word, set->summary, mrti_words_for(limit))
        mrti_bitset_remove_word(set, word, UINT64_MAX);
}

#endif
