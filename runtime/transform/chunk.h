/* Composing a chunk: 128 neighbouring indexes, many of which are dirty.
 *
 * In index order a child often comes right after its parent, and the processor waits for one composition to
 * end before it starts the next. So a chunk is composed level by level, which keeps several under way. That
 * order is cached until an entity of the chunk gains or loses the transform, or changes its source. */
#ifndef MORTISE_TRANSFORM_CHUNK_H
#define MORTISE_TRANSFORM_CHUNK_H

#include "base/bits.h"
#include "mortise/internal/transform.h"

enum { MRTI_CHUNK = 128, MRTI_CHUNK_WORDS = MRTI_CHUNK / 64 };

/// A chunk's cached order. It is valid while the chunk's entry in `order_lengths` is not zero.
typedef struct MrtiOrder {
    uint64_t source_outside[MRTI_CHUNK_WORDS]; ///< The entities whose source is in another chunk.
    uint64_t source_later[MRTI_CHUNK_WORDS];   ///< Those of them whose source is in a later one.
    uint8_t offsets[MRTI_CHUNK];               ///< All that have the transform, each after its source.
} MrtiOrder;

static inline void mrti_forget_order(MrtiTransform *t, uint32_t index)
{
    t->order_lengths[index / MRTI_CHUNK] = 0;
}

/// A chunk's share of an array of words.
static inline uint64_t *mrti_chunk_words(uint64_t *words, uint32_t chunk)
{
    return words + (size_t)chunk * MRTI_CHUNK_WORDS;
}

/// The first chunk from `chunk` on that has dirty entities, or MRTI_NONE.
static inline uint32_t mrti_next_dirty_chunk(const MrtiTransform *t, uint32_t chunk)
{
    uint32_t word = mrti_bitset_next_word(&t->dirty, chunk * MRTI_CHUNK_WORDS, t->store->handles->limit);
    return word == MRTI_NONE ? MRTI_NONE : word / MRTI_CHUNK_WORDS;
}

#define MRTI_EACH_DIRTY_CHUNK(chunk, t)                                                                      \
    for (uint32_t chunk = 0; ((chunk) = mrti_next_dirty_chunk(t, chunk)) != MRTI_NONE; (chunk)++)

/// The number of a chunk's dirty entities, or zero if they are too few to be worth going through its order.
static inline uint32_t mrti_count_if_dense(const MrtiTransform *t, uint32_t chunk)
{
    const uint64_t *dirty = mrti_chunk_words(t->dirty.words, chunk);
    uint32_t count = mrti_count_bits(dirty[0]) + mrti_count_bits(dirty[1]);
    return count >= MRTI_CHUNK / 4 ? count : 0;
}

/// Returns the order of a chunk that is not empty, and finds it first if need be.
const MrtiOrder *mrti_chunk_order(const MrtiTransform *t, uint32_t chunk);

/// Composes some entities of a chunk whose order is valid. The source of each is up to date, or is among
/// them. It writes only their world values.
void mrti_compose_chunk(const MrtiTransform *t, uint32_t chunk, const uint64_t chosen[MRTI_CHUNK_WORDS]);

#endif
