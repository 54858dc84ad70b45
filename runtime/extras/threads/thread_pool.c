#include "mortise/threads.h"

#include <stdlib.h>

#include "extras/threads/sync.h"

enum { MAX_THREADS = 256 };

// A loop has few tasks and each is long, so one lock serves for everything.
struct MrtThreadPool {
    MrtiMonitor monitor;
    MrtTask *task; // NULL between loops.
    void *job;
    size_t count, started, finished;
    bool ending;
    unsigned worker_count;
    MrtiThread workers[MAX_THREADS];
};

// Runs tasks until all have been started. It is called with the lock, and returns with it.
static void share_work(MrtThreadPool *pool)
{
    while (pool->started < pool->count) {
        size_t index = pool->started++;
        mrti_monitor_leave(&pool->monitor);
        pool->task(pool->job, index);
        mrti_monitor_enter(&pool->monitor);
        if (++pool->finished == pool->count)
            mrti_monitor_wake_all(&pool->monitor);
    }
}

static MrtiThreadResult MRTI_THREAD_CALL work(void *argument)
{
    MrtThreadPool *pool = argument;
    mrti_monitor_enter(&pool->monitor);
    for (share_work(pool); !pool->ending; share_work(pool))
        mrti_monitor_wait(&pool->monitor);
    mrti_monitor_leave(&pool->monitor);
    return 0;
}

static void run_loop(MrtTask *task, void *job, size_t count, void *context)
{
    MrtThreadPool *pool = context;
    mrti_monitor_enter(&pool->monitor);
    if (pool->task) {
        mrti_monitor_leave(&pool->monitor);
        for (size_t index = 0; index < count; index++)
            task(job, index);
        return;
    }
    pool->task = task;
    pool->job = job;
    pool->count = count;
    pool->started = pool->finished = 0;
    mrti_monitor_wake_all(&pool->monitor);
    share_work(pool);
    while (pool->finished < count)
        mrti_monitor_wait(&pool->monitor);
    pool->task = NULL;
    mrti_monitor_leave(&pool->monitor);
}

MrtThreadPool *mrt_thread_pool_create(unsigned threads)
{
    MrtThreadPool *pool = calloc(1, sizeof *pool);
    if (!pool || !mrti_monitor_init(&pool->monitor)) {
        free(pool);
        return NULL;
    }
    threads = threads != 0 ? threads : mrti_processor_count();
    threads = threads < MAX_THREADS ? threads : MAX_THREADS;
    for (; pool->worker_count + 1 < threads; pool->worker_count++) {
        if (!mrti_thread_start(&pool->workers[pool->worker_count], work, pool)) {
            mrt_thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void mrt_thread_pool_destroy(MrtThreadPool *pool)
{
    if (!pool)
        return;
    mrti_monitor_enter(&pool->monitor);
    pool->ending = true;
    mrti_monitor_wake_all(&pool->monitor);
    mrti_monitor_leave(&pool->monitor);
    for (unsigned i = 0; i < pool->worker_count; i++)
        mrti_thread_join(pool->workers[i]);
    mrti_monitor_end(&pool->monitor);
    free(pool);
}

MrtTaskHook mrt_thread_pool_tasks(MrtThreadPool *pool)
{
    return (MrtTaskHook){pool ? run_loop : NULL, pool};
}
