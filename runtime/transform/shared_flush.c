/* Sharing a large flush among the tasks of the world's task hook.
 *
 * The work goes in rounds. Each task takes a range of chunks, and composes the dirty entities whose source
 * was clean when the round began, or has been composed by that same task. The dirty set is only read during a
 * round, and what was composed is taken out of it afterwards. The calling thread does what the rounds leave.
 * A world value depends only on its source's and its own local value, so none of this shows in the bits. */
#include "base/guard.h"
#include "transform/chunk.h"
#include "transform/dirty.h"

enum {
    MIN_SHARED = 16384, // Fewer entities are composed in about the time that it takes to wake a thread.
    MIN_CHUNKS_PER_TASK = 32,
    MAX_TASKS = 64
};

typedef struct FlushRound {
    const MrtiTransform *t;
    uint32_t chunk_count, chunks_per_task;
} FlushRound;

// Writes the chunk's dirty entities that need not wait. The task has done the indexes from `first` up to it.
static void choose_ready(const MrtiTransform *t, uint32_t chunk, uint32_t first, uint64_t *ready)
{
    const MrtiOrder *order = mrti_chunk_order(t, chunk);
    const uint64_t *dirty = mrti_chunk_words(t->dirty.words, chunk);
    uint32_t base = chunk * MRTI_CHUNK;
    uint64_t waiting[MRTI_CHUNK_WORDS] = {0};
    for (uint32_t word = 0; word < MRTI_CHUNK_WORDS; word++) {
        for (uint64_t bits = dirty[word] & order->source_outside[word]; bits != 0;) {
            uint32_t offset = word * 64 + mrti_pop_bit(&bits), source = t->sources[base + offset];
            if (mrti_bitset_has(&t->dirty, source) &&
                !(source >= first && source < base && mrti_has_bit(t->composed, source)))
                waiting[word] |= mrti_bit(offset);
        }
    }
    for (uint32_t i = 0, length = waiting[0] | waiting[1] ? t->order_lengths[chunk] : 0; i < length; i++) {
        uint32_t offset = order->offsets[i], up = t->sources[base + offset] - base;
        if (up < MRTI_CHUNK)
            waiting[offset / 64] |= (uint64_t)mrti_has_bit(waiting, up) << offset % 64;
    }
    for (uint32_t word = 0; word < MRTI_CHUNK_WORDS; word++)
        ready[word] = dirty[word] & ~waiting[word];
}

static void run_flush_task(void *job, size_t task)
{
    const FlushRound *round = job;
    const MrtiTransform *t = round->t;
    uint32_t first = (uint32_t)task * round->chunks_per_task;
    uint32_t end = mrti_min(first + round->chunks_per_task, round->chunk_count);
    for (uint32_t chunk = first; chunk < end; chunk++) {
        uint64_t *composed = mrti_chunk_words(t->composed, chunk);
        composed[0] = composed[1] = 0;
        if (mrti_count_if_dense(t, chunk) != 0) {
            choose_ready(t, chunk, first * MRTI_CHUNK, composed);
            mrti_compose_chunk(t, chunk, composed);
        }
    }
}

static void run_round(MrtiWorld *w, MrtiTransform *t)
{
    uint32_t limit = w->entities.limit, chunks = limit / MRTI_CHUNK;
    FlushRound round = {t, chunks, mrti_max(MIN_CHUNKS_PER_TASK, (chunks + MAX_TASKS - 1) / MAX_TASKS)};
    uint32_t tasks = (chunks + round.chunks_per_task - 1) / round.chunks_per_task;

    // Where everything hangs from one root, all tasks but one would wait for it.
    for (uint32_t task = 0; task < tasks; task++) {
        uint32_t index = mrti_bitset_next(&t->dirty, task * round.chunks_per_task * MRTI_CHUNK, limit);
        if (index != MRTI_NONE)
            (void)mrti_source_value(t, t->sources[index]);
    }
    unsigned outer = mrti_restrict(w, MRTI_FROZEN);
    w->desc.tasks.run(run_flush_task, &round, tasks, w->desc.tasks.context);
    mrti_end_restriction(w, outer);
    MRTI_EACH_BIT (word, t->dirty.summary, limit / 64)
        mrti_bitset_remove_word(&t->dirty, word, t->composed[word]);
}

static uint32_t count_shareable(const MrtiTransform *t)
{
    uint32_t count = 0;
    MRTI_EACH_DIRTY_CHUNK (chunk, t)
        count += mrti_count_if_dense(t, chunk);
    return count;
}

void mrti_transform_flush_shared(MrtiWorld *w, MrtiTransform *t)
{
    // A frozen world is in a task already, or in a comparison.
    if (t->any_dirty && w->desc.tasks.run && t->is_builtin && mrti_may(w, MRTI_RESTRUCTURE)) {
        // A round must do an eighth of what is left to earn another, so together they take linear time.
        uint32_t most = UINT32_MAX;
        for (uint32_t left; (left = count_shareable(t)) >= MIN_SHARED && left <= most; most = left - left / 8)
            run_round(w, t);
    }
    mrti_transform_flush(t);
}
