/* Internal. A set of indexes, with a summary level so that empty stretches are skipped. */
#ifndef MORTISE_INTERNAL_BITSET_H
#define MORTISE_INTERNAL_BITSET_H

#include "compiler.h"

/// No index, slot, word or block.
#define MRTI_NONE UINT32_MAX

typedef struct MrtiBitset {
    uint64_t *words;
    uint64_t *summary; ///< Bit n is set exactly when words[n] is not zero.
} MrtiBitset;

/// Some indexes of one word: `count` of them, the lowest of which is `first`.
typedef struct MrtiIndexes {
    uint32_t word, first, count;
    uint64_t bits;
} MrtiIndexes;

/// The bit that stands for an index within its word.
static inline uint64_t mrti_bit(uint32_t index)
{
    return (uint64_t)1 << (index % 64);
}

/// That bit and all above it.
static inline uint64_t mrti_bits_from(uint32_t index)
{
    return UINT64_MAX << (index % 64);
}

MRTI_INLINE MrtiIndexes mrti_one_index(uint32_t index)
{
    MrtiIndexes one = {index / 64, index, 1, mrti_bit(index)};
    return one;
}

/// Drops the first index, and returns whether any is left.
MRTI_INLINE bool mrti_next_index(MrtiIndexes *indexes)
{
    if (--indexes->count == 0)
        return false;
    indexes->bits &= indexes->bits - 1;
    indexes->first = indexes->word * 64 + mrti_lowest_bit(indexes->bits);
    return true;
}

static inline bool mrti_bitset_has(const MrtiBitset *set, uint32_t index)
{
    return (set->words[index / 64] >> (index % 64)) & 1;
}

/// Adds bits, at least one, to a word. Returns whether the word was empty before.
static inline bool mrti_bitset_add_word(MrtiBitset *set, uint32_t word, uint64_t bits)
{
    uint64_t before = set->words[word];
    set->words[word] = before | bits;
    if (MRTI_UNLIKELY(before == 0))
        set->summary[word / 64] |= mrti_bit(word);
    return before == 0;
}

/// Removes bits from a word. Returns whether the word is empty now.
static inline bool mrti_bitset_remove_word(MrtiBitset *set, uint32_t word, uint64_t bits)
{
    uint64_t after = set->words[word] & ~bits;
    set->words[word] = after;
    if (MRTI_UNLIKELY(after == 0))
        set->summary[word / 64] &= ~mrti_bit(word);
    return after == 0;
}

static inline bool mrti_bitset_add(MrtiBitset *set, uint32_t index)
{
    return mrti_bitset_add_word(set, index / 64, mrti_bit(index));
}

static inline bool mrti_bitset_remove(MrtiBitset *set, uint32_t index)
{
    return mrti_bitset_remove_word(set, index / 64, mrti_bit(index));
}

#endif
