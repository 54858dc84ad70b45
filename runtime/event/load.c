/* Reads the queues of events. */
#include "event/queue.h"
#include "extras/load/loader.h"

static void read_queue(MrtiLoader *in, const MrtiSavedType *saved, MrtiQueue *queue)
{
    uint32_t count = (uint32_t)mrti_read_number(in, 4);
    if (mrti_load_require(in, count != 0, "events") && count > queue->capacity)
        mrti_load_fail_full(in, queue->type->name, count, queue->capacity);
    const unsigned char *rows = mrti_read_values(in, saved, count);
    MrtiConversion *conversion = mrti_plan_conversion(in, saved, queue->type);
    if (mrti_load_ok(in) && mrti_queue_reserve(in->world, queue, count) != MRT_OK)
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for its %s events", queue->type->name);
    if (!mrti_load_ok(in))
        return;
    mrti_queue_extend(queue, count);
    MRTI_EACH_EVENT_RUN (number, stop, queue)
        if (mrti_load_ok(in) && queue->type->size != 0)
            rows = mrti_convert(conversion, rows, mrti_queue_value(queue, number), (size_t)(stop - number));
}

static void read_queues(MrtiLoader *in)
{
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++) {
        const MrtiSavedType *saved = &in->types[i];
        if (saved->role == MRT_ROLE_EVENT && saved->type_index >= 0 &&
            mrti_open_section(in, MRTI_SECTION_EVENTS, saved->name, NULL))
            read_queue(in, saved,
                       mrti_queue(in->world, saved->type_index - mrti_end_of_relations(in->schema)));
    }
}

MRTI_DEFINE_LOAD_PART(event, read_queues)
