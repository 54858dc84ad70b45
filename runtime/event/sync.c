/* An event has no handle, so its unsaved fields stay only while its whole queue is equal. */
#include "extras/sync/sync.h"
#include "event/queue.h"

static bool queue_is_equal(const MrtiSync *sync, const MrtiSavedBytes *saved, const MrtiQueue *queue,
                           const MrtiQueue *src)
{
    bool equal = mrti_queue_count(queue) == mrti_queue_count(src);
    for (size_t i = 0; equal && saved->type->size != 0 && i < mrti_queue_count(src); i++)
        equal = !mrti_sync_differs(sync, saved, mrti_queue_value(queue, queue->first + i),
                                   mrti_queue_value(src, src->first + i));
    return equal;
}

static void take_queue(const MrtiSync *sync, MrtiQueue *queue, const MrtiQueue *src)
{
    MrtiSavedBytes saved;
    mrti_find_saved_bytes(&saved, queue->type);
    if (queue->type->transient || queue_is_equal(sync, &saved, queue, src)) {
        const MrtType *type = queue->type;
        size_t count = mrti_sync_renumbers_strings(sync, type, type->transient) ? mrti_queue_count(queue) : 0;
        for (size_t i = 0; i < count; i++)
            mrti_sync_renumber_strings(sync, type, type->transient,
                                       mrti_queue_value(queue, queue->first + i));
        mrti_queue_drop(queue, 0); // So that a loop over it notices that it has ended.
        return;
    }
    mrti_queue_drop(queue, SIZE_MAX);
    mrti_queue_extend(queue, mrti_queue_count(src));
    for (size_t i = 0; queue->type->size != 0 && i < mrti_queue_count(src); i++)
        mrti_init_from_saved(&saved, mrti_queue_value(queue, queue->first + i),
                             mrti_queue_value(src, src->first + i));
}

static void take_queues(MrtiSync *sync)
{
    MRTI_EACH_QUEUE (queue, sync->copy.dst)
        take_queue(sync, queue, mrti_same_queue(sync->copy.src, sync->copy.dst, queue));
}

MRTI_DEFINE_SYNC_PART(event, NULL, NULL, NULL, take_queues, NULL)
