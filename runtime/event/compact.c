/* Making the references in events follow a compaction, and giving back the memory that queues do not use. */
#include "extras/compact/compact.h"

#include "event/queue.h"

static void each_event(MrtiCompaction *c)
{
    MRTI_EACH_QUEUE (queue, c->world) {
        bool affected = mrti_compact_affects(c, queue->type);
        for (uint64_t number = queue->first; affected && number != mrti_queue_end(queue); number++)
            mrti_compact_value(c, queue->type, mrti_queue_value(queue, number));
    }
}

// Only whole pages can go, so neighbours go together.
static void discard_free_chunks(const MrtiCompaction *c, const MrtiQueue *queue)
{
    size_t size = queue->type->size << queue->chunk_shift;
    for (uint32_t first = 0, last; first < queue->free_count; first = last + 1) {
        const uint32_t *chunks = queue->free_chunks;
        for (last = first; last + 1 < queue->free_count && chunks[last + 1] + 1 == chunks[last];)
            last++;
        mrti_compact_discard(c, queue->values + chunks[last] * size, (last - first + 1) * size);
    }
}

static void finish_queues(MrtiCompaction *c)
{
    MRTI_EACH_QUEUE (queue, c->world) {
        queue->version++;
        discard_free_chunks(c, queue);
        mrti_compact_discard(c, queue->staging.values, queue->capacity * queue->type->size);
        mrti_compact_discard(c, queue->staging.senders, queue->capacity * sizeof(uint32_t));
        mrti_compact_discard(c, queue->staging.links, queue->capacity * sizeof(uint32_t));
    }
}

MRTI_DEFINE_COMPACT_PART(event, NULL, NULL, each_event, finish_queues)
