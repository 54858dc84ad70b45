/* Sending from a parallel loop. Tasks stage their events in whatever order they arrive, and the end of the
 * loop sorts them by sender, then by task, and then by arrival. A task runs on one thread, and tasks are
 * numbered in index order. So for one sender this is the order in which a single thread would have sent them,
 * even if several tasks name it. */
#include <string.h>

#include "base/guard.h"
#include "base/merge_sort.h"
#include "base/pages.h"
#include "base/report.h"
#include "event/queue.h"
#include "mortise/internal/span.h"

typedef struct RunningTask {
    const MrtiWorld *world;
    uint32_t index;
} RunningTask;

#ifdef _MSC_VER
static __declspec(thread) RunningTask running_task;
#else
static _Thread_local RunningTask running_task;
#endif

void mrti_events_run_task(MrtiWorld *w, MrtTask *task, void *job, size_t index)
{
    RunningTask outer = running_task;
    running_task = (RunningTask){w, (uint32_t)index};
    task(job, index);
    running_task = outer;
}

uint32_t mrti_events_current_task(const MrtiWorld *w)
{
    return running_task.world == w ? running_task.index : MRTI_NONE;
}

// Several tasks may do this at once. Each commits from the start, so whichever count is stored last holds.
static bool commit_staging(MrtiQueue *queue, size_t position)
{
    MrtiStaging *staging = &queue->staging;
    size_t count = mrti_min(2 * (uint32_t)position, queue->capacity), size = queue->type->size;
    bool committed = (size == 0 || mrti_pages_commit(staging->values, count * size)) &&
                     mrti_pages_commit(staging->senders, count * sizeof *staging->senders) &&
                     mrti_pages_commit(staging->links, count * sizeof *staging->links);
    mrti_store_shared(committed ? &staging->committed : &staging->refused, count);
    return committed;
}

void mrti_event_send_by(MrtiWorld *w, MrtiQueue *queue, MrtEntity sender, const void *value)
{
    if (mrti_may(w, MRTI_SEQUENTIAL) || !mrti_may(w, MRTI_DEFER)) {
        mrti_event_send(w, queue, value);
        return;
    }
    uint32_t task = w->events->current_task(w);
    if (task == MRTI_NONE) {
        mrti_report(&w->desc, MRT_BUSY, sender,
                    "cannot send %s: only the thread of a parallel loop's step may send now",
                    queue->type->name);
        return;
    }
    MrtiStaging *staging = &queue->staging;
    uint64_t position = mrti_count_shared(&staging->count);
    if (position >= queue->capacity - mrti_queue_count(queue) ||
        (position >= mrti_load_shared(&staging->committed) && !commit_staging(queue, (size_t)position)))
        return;
    staging->senders[position] = sender.index;
    staging->links[position] = task;
    if (value)
        memcpy(staging->values + (size_t)position * queue->type->size, value, queue->type->size);
}

static int compare_senders(uint32_t a, uint32_t b, void *context)
{
    const uint32_t *senders = context;
    return senders[a] > senders[b];
}

// Links the staged events in their final order, and returns the first.
static uint32_t sort_staged(MrtiStaging *staging)
{
    uint32_t heads[MRTI_PARALLEL_TASKS], tails[MRTI_PARALLEL_TASKS] = {0}, *links = staging->links;
    memset(heads, 0xff, sizeof heads);
    for (uint32_t i = 0; i < staging->count; i++) {
        uint32_t task = links[i];
        *(heads[task] == MRTI_NONE ? &heads[task] : &links[tails[task]]) = i;
        tails[task] = i;
    }
    uint32_t head = MRTI_NONE;
    for (size_t task = MRTI_PARALLEL_TASKS; task-- > 0;) {
        if (heads[task] != MRTI_NONE) {
            links[tails[task]] = head;
            head = heads[task];
        }
    }
    // A step that goes through its span in order has done the rest.
    for (uint32_t i = head; links[i] != MRTI_NONE; i = links[i])
        if (compare_senders(i, links[i], staging->senders))
            return mrti_merge_sort(links, head, compare_senders, staging->senders);
    return head;
}

static void append_staged(MrtiQueue *queue)
{
    MrtiStaging *staging = &queue->staging;
    for (uint32_t first = sort_staged(staging), last; first != MRTI_NONE; first = staging->links[last]) {
        for (last = first; staging->links[last] == last + 1;)
            last++;
        mrti_queue_append(queue, staging->values + first * queue->type->size, last - first + 1);
    }
}

// The world is still frozen, so on_error cannot start a loop whose events would mix with these.
void mrti_events_deliver(MrtiWorld *w)
{
    MRTI_EACH_QUEUE (queue, w) {
        uint64_t count = queue->staging.count;
        if (count == 0)
            continue;
        MrtStatus status = mrti_queue_reserve(w, queue, count);
        if (status == MRT_OK && queue->staging.refused)
            status = MRT_NO_MEMORY;
        if (status == MRT_OK)
            append_staged(queue);
        else
            mrti_report(&w->desc, status, MRT_NULL, "cannot keep the %llu %s event%s of a parallel loop: %s",
                        (unsigned long long)count, queue->type->name, mrti_plural(count),
                        mrt_status_text(status));
        queue->staging.count = queue->staging.refused = 0;
    }
}
