/* Events: a first-in, first-out queue for each declaration.
 *
 * Every event gets the next number. Its value lies in a chunk, which a ring finds from that number:
 *
 *     numbers     ... | 8  9 10 11 | 12 13 14 15 | 16 17 18 19 |
 *                            ^ first                      ^ end  ^ mapped_end
 *     directory         chunk 2      chunk 0       chunk 3
 *     free_chunks       1
 *
 * So no value ever moves. A chunk whose events have all been dropped is the next to be used, and a queue
 * touches only as much memory as it once held at one time. Neither numbers nor chunks are state: that is only
 * the values, in order. */
#ifndef MORTISE_QUEUE_H
#define MORTISE_QUEUE_H

#include "base/bits.h"
#include "mortise/internal/event.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first arguments are declared.
#define MRTI_EACH_QUEUE(queue, w) for (MrtiQueue *queue = NULL; (queue = mrti_next_queue(w, queue));)

/// Iterates over the runs of events that lie side by side: the numbers from `number` up to `stop`.
#define MRTI_EACH_EVENT_RUN(number, stop, queue)                                                             \
    for (uint64_t number = (queue)->first, stop;                                                             \
         (stop = mrti_queue_run_end(queue, number, mrti_queue_end(queue))) != number; number = stop)
// NOLINTEND(bugprone-macro-parentheses)

static inline MrtiQueue *mrti_next_queue(const MrtiWorld *w, const MrtiQueue *previous)
{
    int number = previous ? (int)(previous - mrti_queue(w, 0)) + 1 : 0;
    return number < w->schema->event_count ? mrti_queue(w, number) : NULL;
}

static inline uint64_t mrti_queue_end(const MrtiQueue *queue)
{
    return mrti_queue_end_for(queue, queue->slot_size);
}

static inline size_t mrti_queue_count(const MrtiQueue *queue)
{
    return mrti_queue_count_for(queue, queue->slot_size);
}

static inline unsigned char *mrti_queue_value(const MrtiQueue *queue, uint64_t number)
{
    return queue->values + mrti_queue_slot(queue, number) * queue->slot_size;
}

/// The queue of the same event in another world of the schema.
static inline MrtiQueue *mrti_same_queue(const MrtiWorld *other, const MrtiWorld *w, const MrtiQueue *queue)
{
    return mrti_queue(other, (int)(queue - mrti_queue(w, 0)));
}

/// How far `committed` must reach for the queue to hold this many events, wherever in a chunk they start.
static inline uint32_t mrti_queue_slots_for(const MrtiQueue *queue, size_t count)
{
    return count != 0 ? (uint32_t)count + (2u << queue->chunk_shift) : 0;
}

/// Makes sure that this many more events can be added. It returns MRT_FULL or MRT_NO_MEMORY, unreported.
MrtStatus mrti_queue_reserve(MrtiWorld *w, MrtiQueue *queue, uint64_t count);
/// Adds events for which room has been reserved. The caller writes them.
void mrti_queue_extend(MrtiQueue *queue, size_t count);
/// The same, with a copy of an array.
void mrti_queue_append(MrtiQueue *queue, const void *values, size_t count);
/// Removes the oldest `count` events, or all if there are fewer.
void mrti_queue_drop(MrtiQueue *queue, size_t count);

// The members of MrtiEvents that are for parallel loops.
void mrti_events_run_task(MrtiWorld *w, MrtTask *task, void *job, size_t index);
uint32_t mrti_events_current_task(const MrtiWorld *w);
void mrti_events_deliver(MrtiWorld *w);

#endif
