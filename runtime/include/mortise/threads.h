/* A small thread pool for parallel loops, for programs that have no job system of their own. */
#ifndef MORTISE_THREADS_H
#define MORTISE_THREADS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Threads that sleep until a loop needs them.
typedef struct MrtThreadPool MrtThreadPool;

/// A pool in which `threads` threads share each loop, the calling thread among them. Zero means one for
/// each processor, and 256 is the most. Gives NULL if a thread cannot be started.
MRTI_API MrtThreadPool *mrt_thread_pool_create(unsigned threads);

/// Ends the threads. No loop may be running. NULL is ignored.
MRTI_API void mrt_thread_pool_destroy(MrtThreadPool *pool);

/// The value for MrtWorldDesc.tasks. Worlds may share a pool: a loop that finds it busy runs on the
/// calling thread. A NULL pool gives the serial default.
MRTI_API MrtTaskHook mrt_thread_pool_tasks(MrtThreadPool *pool);

#ifdef __cplusplus
}
#endif

#endif
