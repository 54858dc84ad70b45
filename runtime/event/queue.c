/* Adding to a queue of events, and dropping from it. */
#include "event/queue.h"

#include <string.h>

#include "base/guard.h"
#include "base/layout.h"
#include "base/report.h"

_Static_assert((int)MRTI_FORBIDS_SENDING == (int)MRTI_SEQUENTIAL, "the inline send tests the same bit");

MrtStatus mrti_queue_reserve(MrtiWorld *w, MrtiQueue *queue, uint64_t count)
{
    size_t held = mrti_queue_count(queue);
    if (count > queue->capacity - held)
        return MRT_FULL;
    uint32_t slots = mrti_queue_slots_for(queue, held + (size_t)count);
    return slots <= queue->committed || mrti_layout_commit(w, &queue->committed, slots) ? MRT_OK
                                                                                        : MRT_NO_MEMORY;
}

static void map_chunks(MrtiQueue *queue, uint64_t end)
{
    for (; queue->mapped_end < end; queue->mapped_end += (uint64_t)1 << queue->chunk_shift)
        queue->directory[queue->mapped_end >> queue->chunk_shift & queue->directory_mask] =
            queue->free_count != 0 ? queue->free_chunks[--queue->free_count] : queue->chunks_touched++;
}

void mrti_queue_extend(MrtiQueue *queue, size_t count)
{
    queue->limit_number = mrti_queue_end(queue) + count;
    queue->limit = queue->next;
    map_chunks(queue, queue->limit_number);
}

void mrti_queue_append(MrtiQueue *queue, const void *values, size_t count)
{
    const unsigned char *next = values;
    uint64_t number = mrti_queue_end(queue), end = number + count;
    mrti_queue_extend(queue, count);
    while (number != end && queue->type->size != 0) {
        uint64_t stop = mrti_queue_run_end(queue, number, end);
        size_t bytes = (size_t)(stop - number) * queue->type->size;
        memcpy(mrti_queue_value(queue, number), next, bytes);
        next += bytes;
        number = stop;
    }
}

void mrti_queue_drop(MrtiQueue *queue, size_t count)
{
    uint64_t oldest = queue->first >> queue->chunk_shift;
    size_t held = mrti_queue_count(queue);
    queue->first += count < held ? count : held;
    queue->version++;
    // The latest goes first, so that they are used again in the same order, which the processor foresees.
    for (uint64_t chunk = queue->first >> queue->chunk_shift; chunk != oldest;)
        queue->free_chunks[queue->free_count++] = queue->directory[--chunk & queue->directory_mask];
}

// Raises `limit` for at least one more event, or reports why not.
static MrtStatus open_queue(MrtiWorld *w, MrtiQueue *queue)
{
    if (!mrti_may(w, MRTI_DEFER))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "send", queue->type->name);
    if (!mrti_may(w, MRTI_SEQUENTIAL))
        return mrti_report(&w->desc, MRT_BUSY, MRT_NULL,
                           "cannot send %s in a parallel loop or a comparison: a parallel loop uses send_by",
                           queue->type->name);
    MrtStatus status = mrti_queue_reserve(w, queue, 1);
    if (status != MRT_OK)
        return mrti_refuse(w, status, MRT_NULL, "send", queue->type->name);
    uint64_t end = mrti_queue_end(queue);
    map_chunks(queue, end + 1);
    queue->limit_number = mrti_queue_run_end(queue, end, queue->first + queue->capacity);
    queue->next = mrti_queue_value(queue, end);
    queue->limit = queue->next + (size_t)(queue->limit_number - end) * queue->slot_size;
    return MRT_OK;
}

MrtStatus mrti_event_send(MrtiWorld *w, MrtiQueue *queue, const void *value)
{
    const MrtType *type = queue->type;
    MrtStatus status = mrti_queue_is_open(w, queue) ? MRT_OK : open_queue(w, queue);
    void *sent = status == MRT_OK ? mrti_queue_push(queue, queue->slot_size) : NULL;
    if (sent && type->size != 0) // The value may be one that was dropped from this very slot.
        memmove(sent, value ? value : type->defaults, type->size);
    return status;
}

MrtStatus mrti_event_drop(MrtiWorld *w, MrtiQueue *queue, size_t count)
{
    if (!mrti_may(w, MRTI_SEQUENTIAL))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "drop", queue->type->name);
    mrti_queue_drop(queue, count);
    return MRT_OK;
}
