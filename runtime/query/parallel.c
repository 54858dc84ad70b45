/* Parallel loops. */
#include "bits.h"
#include "hooks.h"
#include "mortise/internal/transform.h"

// Enough tasks that threads finish close together. The number does not depend on the threads, so neither
// do the spans.
enum { PARALLEL_TASKS = 64 };

typedef struct ParallelLoop {
    MrtiCursor whole;
    uint32_t words_per_task;
    MrtiSpanRunner *runner;
    MrtiFunction *step;
    void *context;
} ParallelLoop;

static void run_task(void *job, size_t task)
{
    const ParallelLoop *loop = job;
    MrtiCursor range = loop->whole;
    range.word = (uint32_t)task * loop->words_per_task;
    range.next = range.word * 64;
    range.end_word = mrti_min(range.word + loop->words_per_task, range.end_word);
    loop->runner(range, loop->step, loop->context);
}

void mrti_query_parallel(MrtiWorld *w, MrtTick since, MrtiSpanRunner *runner, MrtiFunction *step,
                         void *context)
{
    ParallelLoop loop = {mrti_cursor_begin(w, since), 0, runner, step, context};
    if (w->frozen) { // Inside another parallel loop, whose threads are all busy.
        runner(loop.whole, step, context);
        return;
    }
    if (w->entities.count == 0)
        return;
    uint32_t words = loop.whole.end_word;
    loop.words_per_task = (words + PARALLEL_TASKS - 1) / PARALLEL_TASKS;
    size_t tasks = (words + loop.words_per_task - 1) / loop.words_per_task;

    // With nothing dirty, reading a world transform writes nothing, so every task may do it.
    for (int i = 0; i < w->schema->transform_count; i++)
        mrti_transform_flush(&w->transforms[i]);
    mrti_freeze(w);
    if (w->desc.tasks.run)
        w->desc.tasks.run(run_task, &loop, tasks, w->desc.tasks.context);
    else
        for (size_t task = 0; task < tasks; task++)
            run_task(&loop, task);
    mrti_thaw(w);
}
