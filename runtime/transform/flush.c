/* Composing the world values that dirty.c has marked as dirty, on the calling thread. */
#include "transform/chunk.h"
#include "transform/dirty.h"

// Scattered entities wait in a queue, t->path, while their values are fetched. Each is after its source, and
// counts as clean already.
enum { QUEUE_LENGTH = 128 };

static void compose_queue(const MrtiTransform *t, uint32_t length)
{
    if (length != 0)
        t->compose(t, (MrtiBatch){t->path, length, 0});
}

// Queues a dirty entity after its dirty ancestors, and returns the new length.
MRTI_INLINE uint32_t queue_path(MrtiTransform *t, uint32_t length, uint32_t index)
{
    uint32_t *queue = t->path, first = length;
    size_t world_size = t->kind->world_size, local_size = t->store->size;
    do {
        queue[length++] = index;
        mrti_prefetch_value(t->store->values, index, local_size);
        mrti_prefetch_value(t->worlds, index, world_size);
        // As mrti_bitset_remove, whose branch would mispredict here.
        uint64_t rest = t->dirty.words[index / 64] &= ~mrti_bit(index);
        t->dirty.summary[index / 64 / 64] &= ~((uint64_t)(rest == 0) << index / 64 % 64);
        index = t->sources[index];
    } while (index != MRTI_NONE && mrti_bitset_has(&t->dirty, index));
    if (index != MRTI_NONE)
        mrti_prefetch_value(t->worlds, index, world_size);
    for (uint32_t last = length - 1; first < last; first++, last--) {
        uint32_t held = queue[first];
        queue[first] = queue[last];
        queue[last] = held;
    }
    return length;
}

void mrti_transform_resolve(MrtiTransform *t, uint32_t index)
{
    compose_queue(t, queue_path(t, 0, index));
}

// Earlier chunks are clean or queued, so only sources in later ones have to be composed first.
static void flush_dense_chunk(MrtiTransform *t, uint32_t chunk, uint32_t queued)
{
    const MrtiOrder *order = mrti_chunk_order(t, chunk);
    const uint64_t *dirty = mrti_chunk_words(t->dirty.words, chunk);
    for (uint32_t word = 0; word < MRTI_CHUNK_WORDS; word++) {
        for (uint64_t early = dirty[word] & order->source_later[word]; early != 0;) {
            uint32_t source = t->sources[chunk * MRTI_CHUNK + word * 64 + mrti_pop_bit(&early)];
            if (mrti_bitset_has(&t->dirty, source))
                queued = queue_path(t, queued, source);
        }
    }
    compose_queue(t, queued);
    mrti_compose_chunk(t, chunk, dirty);
    for (uint32_t word = 0; word < MRTI_CHUNK_WORDS; word++)
        mrti_bitset_remove_word(&t->dirty, chunk * MRTI_CHUNK_WORDS + word, UINT64_MAX);
}

void mrti_transform_flush(MrtiTransform *t)
{
    if (!t->any_dirty)
        return;
    uint32_t queued = 0, limit = t->store->handles->limit;
    MRTI_EACH_BIT (word, t->dirty.summary, limit / 64) {
        if (mrti_count_if_dense(t, word / MRTI_CHUNK_WORDS) != 0) {
            flush_dense_chunk(t, word / MRTI_CHUNK_WORDS, queued);
            queued = 0;
        }
        while (t->dirty.words[word] != 0)
            queued = queue_path(t, queued, word * 64 + mrti_lowest_bit(t->dirty.words[word]));
        if (queued >= QUEUE_LENGTH) {
            compose_queue(t, queued);
            queued = 0;
        }
    }
    compose_queue(t, queued);
    t->any_dirty = false;
    t->composed_limit = limit;
}
