/* Events as a value. They belong to no entity, so a clone has none. */
#include <stdio.h>

#include "event/queue.h"
#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/copy.h"
#include "extras/save/writer.h"

static MrtStatus prepare_queues_copy(const MrtiCopy *copy)
{
    MRTI_EACH_QUEUE (to, copy->dst) {
        size_t count = mrti_queue_count(mrti_same_queue(copy->src, copy->dst, to));
        MrtStatus status = mrti_copy_check_capacity(copy, to->type->name, (uint32_t)count, to->capacity);
        if (status == MRT_OK)
            status = mrti_copy_commit(copy, &to->committed, mrti_queue_slots_for(to, count));
        if (status != MRT_OK)
            return status;
    }
    return MRT_OK;
}

static void copy_queues(const MrtiCopy *copy)
{
    MRTI_EACH_QUEUE (to, copy->dst) {
        const MrtiQueue *from = mrti_same_queue(copy->src, copy->dst, to);
        mrti_queue_drop(to, SIZE_MAX);
        MRTI_EACH_EVENT_RUN (number, stop, from)
            mrti_queue_append(to, mrti_queue_value(from, number), (size_t)(stop - number));
    }
}

static void write_queue(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    (void)w;
    const MrtiQueue *queue = item;
    if (mrti_queue_count(queue) != 0)
        mrti_write_u32(out, (uint32_t)mrti_queue_count(queue));
    if (queue->type->size == 0)
        return;
    MRTI_EACH_EVENT_RUN (number, stop, queue)
        mrti_write_array(out, queue->type, mrti_queue_value(queue, number), (size_t)(stop - number));
}

static void write_queues(MrtiWriter *out, const MrtiWorld *w)
{
    MRTI_EACH_QUEUE (queue, w)
        if (!queue->type->transient)
            mrti_write_section(out, MRTI_SECTION_EVENTS, queue->type->name, write_queue, w, queue);
}

static bool queue_differs(MrtiComparing *c, const MrtiQueue *a, const MrtiQueue *b)
{
    if (mrti_queue_count(a) != mrti_queue_count(b)) {
        char detail[64];
        (void)snprintf(detail, sizeof detail, "its count is %lu against %lu",
                       (unsigned long)mrti_queue_count(a), (unsigned long)mrti_queue_count(b));
        return mrti_found_difference(c, a->type->name, detail);
    }
    for (size_t i = 0; a->type->size != 0 && i < mrti_queue_count(a); i++)
        if (mrti_values_differ(c, a->type, mrti_queue_value(a, a->first + i),
                               mrti_queue_value(b, b->first + i)))
            return true;
    return false;
}

static bool queues_differ(MrtiComparing *c)
{
    MRTI_EACH_QUEUE (a, c->a)
        if (!a->type->transient && queue_differs(c, a, mrti_same_queue(c->b, c->a, a)))
            return true;
    return false;
}

// A check may write nothing, so it sums the chunks rather than mark them.
static const char *check_chunks(const MrtiQueue *queue)
{
    uint64_t count = queue->free_count, sum = 0, touched = queue->chunks_touched;
    MRTI_REQUIRE(touched <= queue->chunk_capacity && count <= touched, "a queue has too many chunks");
    for (uint32_t i = 0; i < queue->free_count; i++)
        sum += queue->free_chunks[i];
    for (uint64_t chunk = queue->first >> queue->chunk_shift; chunk < queue->mapped_end >> queue->chunk_shift;
         chunk++, count++)
        sum += queue->directory[chunk & queue->directory_mask];
    MRTI_REQUIRE(count == touched && 2 * sum == touched * (touched - 1),
                 "a queue lost a chunk, or uses one twice");
    return NULL;
}

static const char *validate_queues(const MrtiWorld *w)
{
    MRTI_EACH_QUEUE (queue, w) {
        MRTI_REQUIRE(queue->first <= mrti_queue_end(queue) && mrti_queue_end(queue) <= queue->limit_number &&
                         queue->limit_number <= queue->mapped_end &&
                         queue->limit_number - queue->first <= queue->capacity,
                     "a queue's count is wrong");
        MRTI_PASS_ON(check_chunks(queue));
    }
    MRTI_EACH_QUEUE (queue, w)
        for (uint64_t number = queue->first; queue->type->partly_live && number != mrti_queue_end(queue);
             number++)
            MRTI_PASS_ON(mrti_validate_value(w->schema, queue->type, mrti_queue_value(queue, number)));
    return NULL;
}

MRTI_DEFINE_STATE_PART(event, prepare_queues_copy, copy_queues, write_queues, NULL, queues_differ,
                       validate_queues, NULL, NULL, NULL)
