/* A small thread pool for parallel loops, for programs that have no job system of their own. */
#ifndef MORTISE_THREADS_H
#define MORTISE_THREADS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Threads that sleep until a loop needs them.
typedef struct MrtThreadPool MrtThreadPool;

/// Creates a pool that divides each loop among `threads` threads, including the calling thread. Zero means
/// one for each processor, and the maximum is 256. Returns NULL if a thread cannot be started.
MRTI_API MrtThreadPool *mrt_thread_pool_create(unsigned threads);

/// Stops the threads and frees the pool. No loop may be running. NULL is ignored.
MRTI_API void mrt_thread_pool_destroy(MrtThreadPool *pool);

/// Returns the value for MrtWorldDesc.tasks. Worlds may share a pool: if it is busy, a loop runs on the
/// calling thread. With a NULL pool, loops run serially.
MRTI_API MrtTaskHook mrt_thread_pool_tasks(MrtThreadPool *pool);

#ifdef __cplusplus
}
#endif

#endif
