/* Reaching events by id, and writing them as text. */
#include "extras/reflect/reflect.h"
#include "event/queue.h"
#include "extras/reflect/dump.h"
#include "mortise/dynamic_features.h"

static MrtiQueue *queue_of(const MrtWorld *w, MrtId id)
{
    if (!mrti_check_role(w, id, MRT_ROLE_EVENT))
        return NULL;
    return mrti_queue(w, id - mrti_end_of_relations(mrti_const_inner(w)->schema));
}

size_t mrt_world_count_events(const MrtWorld *w, MrtId id)
{
    const MrtiQueue *queue = queue_of(w, id);
    return queue ? mrti_queue_count(queue) : 0;
}

const void *mrt_world_get_event(const MrtWorld *w, MrtId id, size_t position)
{
    const MrtiQueue *queue = queue_of(w, id);
    return queue && queue->type->size != 0 && position < mrti_queue_count(queue)
               ? mrti_queue_value(queue, queue->first + position)
               : NULL;
}

MrtStatus mrt_world_send_event(MrtWorld *w, MrtId id, const void *value)
{
    MrtiQueue *queue = queue_of(w, id);
    return queue ? mrti_event_send(mrti_inner(w), queue, value) : MRT_INVALID;
}

MrtStatus mrt_world_drop_events(MrtWorld *w, MrtId id, size_t count)
{
    MrtiQueue *queue = queue_of(w, id);
    return queue ? mrti_event_drop(mrti_inner(w), queue, count) : MRT_INVALID;
}

MrtStatus mrt_world_clear_events(MrtWorld *w, MrtId id)
{
    return mrt_world_drop_events(w, id, SIZE_MAX);
}

size_t mrti_event_dump(const MrtiWorld *w, const MrtiQueue *queue, char *text, size_t size)
{
    MrtiDump d = {.world = w, .text = text, .size = text ? size : 0};
    if (d.size != 0)
        *text = '\0';
    for (uint64_t number = queue->first; number != mrti_queue_end(queue); number++)
        mrti_dump_line(&d, queue->type, mrti_queue_value(queue, number));
    return d.length;
}
