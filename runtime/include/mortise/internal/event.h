/* Internal. Queues of events: the inline half of sending and reading. event/queue.h explains the storage. */
#ifndef MORTISE_INTERNAL_EVENT_H
#define MORTISE_INTERNAL_EVENT_H

#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the running parallel loop has sent, in the order of arrival. It is empty at all other times.
typedef struct MrtiStaging {
    uint64_t count;     ///< It goes on counting past the room in the queue.
    uint64_t committed; ///< The arrays have memory behind them below this.
    uint64_t refused;   ///< Not zero if the system refused more memory.
    unsigned char *values;
    uint32_t *senders; ///< Their indexes.
    uint32_t *links;   ///< The number of the task that sent each, and then the list that is sorted.
} MrtiStaging;

typedef struct MrtiQueue {
    unsigned char *next, *limit; ///< The slots that a send may fill with no further check.
    uint64_t first,
        limit_number; ///< Of the oldest event, and of `limit`. Numbers only rise, and are not state.
    uint64_t version; ///< Rises when events go or loops end, so that a cursor knows to look again.
    unsigned char *values;
    uint32_t *directory; ///< A ring: the chunk of each stretch of numbers.
    uint32_t *free_chunks;
    uint64_t mapped_end; ///< The numbers from `first` up to this have a chunk.
    uint32_t chunk_shift, directory_mask, chunk_capacity;
    uint32_t chunks_touched, free_count;
    uint32_t capacity, committed;
    size_t slot_size; ///< That of the type, or 1 if it has no fields. Such slots are never touched.
    const MrtType *type;
    MrtiStaging staging;
} MrtiQueue;

/// The queues of a world, and the calls by which the core reaches them without linking them.
typedef struct MrtiEvents {
    void (*clear)(MrtiWorld *w);
    /// Runs one task of a parallel loop, so that it may send.
    void (*run_task)(MrtiWorld *w, MrtTask *task, void *job, size_t index);
    /// Returns the task that this thread is running, or MRTI_NONE. A plugin may have a second copy of the
    /// runtime, and must ask the one that run_task belongs to.
    uint32_t (*current_task)(const MrtiWorld *w);
    /// Appends what the tasks sent, once all have finished.
    void (*deliver)(MrtiWorld *w);
} MrtiEvents;

/// Sends a copy of `value`, which is NULL for the defaults or for an event with no fields.
MRTI_API MrtStatus mrti_event_send(MrtiWorld *w, MrtiQueue *queue, const void *value);
MRTI_API void mrti_event_send_by(MrtiWorld *w, MrtiQueue *queue, MrtEntity sender, const void *value);
MRTI_API MrtStatus mrti_event_drop(MrtiWorld *w, MrtiQueue *queue, size_t count);
MRTI_API size_t mrti_event_dump(const MrtiWorld *w, const MrtiQueue *queue, char *text, size_t size);

/// The queue of the schema's event with this number, counted from zero. They follow their MrtiEvents.
static inline MrtiQueue *mrti_queue(const void *world, int number)
{
    return (MrtiQueue *)(void *)(((const MrtiWorld *)world)->events + 1) + number;
}

/// The number that the next event gets. It is derived, so that a send writes only a pointer. `slot_size` is
/// the queue's, which inline code passes as a constant.
MRTI_INLINE uint64_t mrti_queue_end_for(const MrtiQueue *queue, size_t slot_size)
{
    return queue->limit_number - ((uintptr_t)queue->limit - (uintptr_t)queue->next) / slot_size;
}

MRTI_INLINE size_t mrti_queue_count_for(const MrtiQueue *queue, size_t slot_size)
{
    return (size_t)(mrti_queue_end_for(queue, slot_size) - queue->first);
}

/// The slot of a number that has a chunk.
static inline size_t mrti_queue_slot(const MrtiQueue *queue, uint64_t number)
{
    size_t chunk = queue->directory[number >> queue->chunk_shift & queue->directory_mask];
    return chunk << queue->chunk_shift | (size_t)(number & (((uint64_t)1 << queue->chunk_shift) - 1));
}

/// The number after the last that lies side by side with `number`, and is below `end`.
static inline uint64_t mrti_queue_run_end(const MrtiQueue *queue, uint64_t number, uint64_t end)
{
    uint64_t chunk_end = ((number >> queue->chunk_shift) + 1) << queue->chunk_shift;
    return chunk_end < end ? chunk_end : end;
}

/// Whether mrti_queue_push may be called once. If not, mrti_event_send makes room or reports why it cannot.
MRTI_INLINE bool mrti_queue_is_open(const void *world, const MrtiQueue *queue)
{
    return queue->next != queue->limit && !(((const MrtiWorld *)world)->forbidden & MRTI_FORBIDS_SENDING);
}

/// Adds an event, which the caller writes.
MRTI_INLINE void *mrti_queue_push(MrtiQueue *queue, size_t slot_size)
{
    queue->next += slot_size;
    return queue->next - slot_size;
}

/// A place in a loop over a queue.
typedef struct MrtiEventCursor {
    const MrtiWorld *world;
    const MrtiQueue *queue;
    uint64_t births, version;
    uint64_t stop;              ///< The number after the current run.
    size_t left;                ///< The events of that run that are still to be visited.
    const unsigned char *value; ///< The current one.
} MrtiEventCursor;

MRTI_INLINE MrtiEventCursor mrti_event_begin(const void *world, int number)
{
    const MrtiWorld *w = (const MrtiWorld *)world;
    MrtiEventCursor cursor = {w, mrti_queue(w, number), w->births, 0, 0, 0, NULL};
    return cursor;
}

MRTI_INLINE bool mrti_event_next(MrtiEventCursor *c, size_t slot_size)
{
    const MrtiQueue *queue = c->queue;
    if (!MRTI_UNLIKELY(c->left == 0 || c->version != queue->version)) {
        c->left--;
        c->value += slot_size;
        return true;
    }
    uint64_t number = c->stop - c->left > queue->first ? c->stop - c->left : queue->first;
    uint64_t end = mrti_queue_end_for(queue, slot_size);
    if (number >= end || mrti_loop_ended(c->world, c->births))
        return false;
    c->version = queue->version;
    c->stop = mrti_queue_run_end(queue, number, end);
    c->left = (size_t)(c->stop - number) - 1;
    c->value = queue->values + mrti_queue_slot(queue, number) * slot_size;
    return true;
}

#ifdef __cplusplus
}
#endif

#endif
