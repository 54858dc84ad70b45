#include "event/queue.h"
#include "extras/patch/values.h"

static const void *event_of(const void *source, size_t position, size_t size)
{
    const MrtiQueue *queue = source;
    return size != 0 ? mrti_queue_value(queue, queue->first + position) : NULL;
}

static MrtiSequence events_in(const MrtiQueue *queue)
{
    return (MrtiSequence){queue, mrti_queue_count(queue), event_of};
}

static void put_queues(MrtiPatchWriter *out)
{
    MRTI_EACH_QUEUE (queue, out->to) {
        MrtiSavedBytes saved;
        mrti_find_saved_bytes(&saved, queue->type);
        if (!queue->type->transient)
            mrti_put_sequence(out, &saved, events_in(mrti_same_queue(out->from, out->to, queue)),
                              events_in(queue));
    }
}

static void *append_event(MrtiPatchReader *reader, void *target)
{
    MrtiQueue *queue = target;
    const char *name = queue->type->name;
    if (!mrti_patch_fits(reader, name, mrti_queue_count(queue) + 1, queue->capacity) ||
        !mrti_patch_reserved(reader, mrti_queue_reserve(reader->in.world, queue, 1) == MRT_OK, name))
        return NULL;
    mrti_queue_extend(queue, 1);
    return mrti_queue_value(queue, mrti_queue_end(queue) - 1);
}

static void take_queue_changes(MrtiPatchReader *reader)
{
    MRTI_EACH_QUEUE (queue, reader->in.world)
        if (!queue->type->transient)
            mrti_take_sequence(reader, queue->type,
                               events_in(mrti_same_queue(reader->from, reader->in.world, queue)),
                               append_event, queue);
}

MRTI_DEFINE_PATCH_PART(event, put_queues, take_queue_changes)
