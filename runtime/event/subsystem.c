/* The memory of the queues of events. */
#include "base/subsystem.h"

#include "event/queue.h"

enum { CHUNK_BYTES = 16384, LEAST_CHUNKS = 8 };

_Static_assert(sizeof(MrtiEvents) % _Alignof(MrtiQueue) == 0, "the queues follow their MrtiEvents");

static void choose_chunks(MrtiQueue *queue)
{
    queue->slot_size = queue->type->size != 0 ? queue->type->size : 1;
    size_t fitting = CHUNK_BYTES / queue->slot_size;
    // The chunks at both ends may be partly unused, so a small queue has small ones.
    queue->chunk_shift = mrti_highest_bit(mrti_min((uint32_t)fitting, queue->capacity / LEAST_CHUNKS) | 1);
    queue->chunk_capacity = (queue->capacity >> queue->chunk_shift) + 2;
    queue->directory_mask = (2u << mrti_highest_bit(queue->chunk_capacity - 1)) - 1;
}

static void lay_out_queue(MrtiLayout *layout, MrtiQueue *queue)
{
    const MrtType *type = queue->type;
    MrtiStaging *staging = &queue->staging;
    if (queue->committed == 0)
        staging->committed = queue->committed = layout->first_commit;
    uint32_t slot_count = queue->chunk_capacity << queue->chunk_shift;
    MrtiLength slots = {slot_count, mrti_min(slot_count, queue->committed)};
    queue->directory =
        mrti_layout_array(layout, mrti_fixed_length(queue->directory_mask + 1), sizeof(uint32_t));
    queue->free_chunks =
        mrti_layout_array(layout, mrti_one_per(slots, 1u << queue->chunk_shift), sizeof(uint32_t));
    queue->values = mrti_layout_aligned(layout, slots, queue->slot_size, type->align);

    // Tasks commit the rest of these themselves.
    MrtiLength staged = {queue->capacity, mrti_min(queue->capacity, layout->first_commit)};
    staging->values = mrti_layout_array(layout, staged, type->size);
    staging->senders = mrti_layout_array(layout, staged, sizeof(uint32_t));
    staging->links = mrti_layout_array(layout, staged, sizeof(uint32_t));
}

static MRTI_COLD void lay_out_queues(MrtiLayout *layout, MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    size_t size = sizeof(MrtiEvents) + (size_t)schema->event_count * sizeof(MrtiQueue);
    w->events = mrti_layout_array(layout, mrti_fixed_length(1), size);
    for (int i = 0; !layout->failed && i < schema->event_count; i++) {
        MrtiQueue unplaced = {0}, *queue = layout->base ? mrti_queue(w, i) : &unplaced;
        queue->type = &schema->types[mrti_end_of_relations(schema) + i];
        queue->capacity = (uint32_t)(queue->type->capacity ? queue->type->capacity : w->desc.capacity);
        choose_chunks(queue);
        lay_out_queue(layout, queue);
    }
}

static void clear_queues(MrtiWorld *w)
{
    MRTI_EACH_QUEUE (queue, w)
        mrti_queue_drop(queue, SIZE_MAX);
}

static void init_events(MrtiWorld *w)
{
    *w->events =
        (MrtiEvents){clear_queues, mrti_events_run_task, mrti_events_current_task, mrti_events_deliver};
}

MRTI_DEFINE_SUBSYSTEM(event, lay_out_queues, init_events, NULL, NULL, NULL)
