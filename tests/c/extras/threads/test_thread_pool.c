/* The thread pool, through the task hook that it returns. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

enum { PIECES = 40 };

typedef struct Job {
    MrtTaskHook tasks;
    int runs[PIECES][PIECES];
} Job;

static void count_run(void *runs, size_t index)
{
    ((int *)runs)[index]++;
}

static void run_row(void *context, size_t row)
{
    Job *job = context;
    job->tasks.run(count_run, job->runs[row], PIECES, job->tasks.context);
}

TEST(each_piece_runs_once_with_any_number_of_threads)
{
    for (unsigned threads = 0; threads <= 3; threads++) {
        MrtThreadPool *pool = mrt_thread_pool_create(threads);
        MrtTaskHook tasks = mrt_thread_pool_tasks(pool);
        for (size_t count = 0; count <= PIECES; count++) {
            int runs[PIECES] = {0};
            tasks.run(count_run, runs, count, tasks.context);
            for (size_t i = 0; i < PIECES; i++)
                require(runs[i] == (i < count));
        }
        mrt_thread_pool_destroy(pool);
    }
}

TEST(a_loop_that_finds_the_pool_busy_still_runs)
{
    MrtThreadPool *pool = mrt_thread_pool_create(3);
    Job job = {.tasks = mrt_thread_pool_tasks(pool)};
    job.tasks.run(run_row, &job, PIECES, job.tasks.context);
    for (size_t row = 0; row < PIECES; row++) {
        for (size_t i = 0; i < PIECES; i++)
            require(job.runs[row][i] == 1);
    }
    mrt_thread_pool_destroy(pool);
}

TEST(no_pool_means_the_serial_default)
{
    ck_assert(mrt_thread_pool_tasks(NULL).run == NULL);
    mrt_thread_pool_destroy(NULL);
}
