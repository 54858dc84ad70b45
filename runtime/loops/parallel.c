/* Parallel loops. */
#include "base/guard.h"
#include "base/subsystem.h"
#include "mortise/internal/query.h"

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
    if (!mrti_may(w, MRTI_SEQUENTIAL)) { // Inside another parallel loop, whose threads are all busy.
        runner(loop.whole, step, context);
        return;
    }
    if (w->entities.count == 0)
        return;
    uint32_t words = loop.whole.end_word;
    loop.words_per_task = (words + PARALLEL_TASKS - 1) / PARALLEL_TASKS;
    size_t tasks = (words + loop.words_per_task - 1) / loop.words_per_task;

    MRTI_CALL_SUBSYSTEMS(w, before_parallel, w);
    unsigned outer = mrti_restrict(w, MRTI_FROZEN);
    if (w->desc.tasks.run)
        w->desc.tasks.run(run_task, &loop, tasks, w->desc.tasks.context);
    else
        for (size_t task = 0; task < tasks; task++)
            run_task(&loop, task);
    mrti_end_restriction(w, outer);
}
