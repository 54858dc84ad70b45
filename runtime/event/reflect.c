/* Reaching events by id, and writing them as text. */
#include "base/report.h"
#include "event/queue.h"
#include "extras/reflect/dump.h"

static MrtiQueue *queue_of(const MrtiWorld *w, MrtId id)
{
    if (id >= mrti_end_of_relations(w->schema) && id < mrti_reflected_count(w->schema))
        return mrti_queue(w, id - mrti_end_of_relations(w->schema));
    mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot use id %d: it is not that of an event", id);
    return NULL;
}

size_t mrti_reflect_event_count(const MrtiWorld *w, MrtId id)
{
    const MrtiQueue *queue = queue_of(w, id);
    return queue ? mrti_queue_count(queue) : 0;
}

const void *mrti_reflect_event(const MrtiWorld *w, MrtId id, size_t position)
{
    const MrtiQueue *queue = queue_of(w, id);
    return queue && queue->type->size != 0 && position < mrti_queue_count(queue)
               ? mrti_queue_value(queue, queue->first + position)
               : NULL;
}

MrtStatus mrti_reflect_send(MrtiWorld *w, MrtId id, const void *value)
{
    MrtiQueue *queue = queue_of(w, id);
    return queue ? mrti_event_send(w, queue, value) : MRT_INVALID;
}

MrtStatus mrti_reflect_drop(MrtiWorld *w, MrtId id, size_t count)
{
    MrtiQueue *queue = queue_of(w, id);
    return queue ? mrti_event_drop(w, queue, count) : MRT_INVALID;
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
