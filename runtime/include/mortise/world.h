/* How a world is described when it is created. In every struct here, zero means the default. */
#ifndef MORTISE_WORLD_H
#define MORTISE_WORLD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The largest capacity of a world, a type or a pool.
#define MRT_MAX_CAPACITY 1073741824u

/// A failed call. It lasts until the callback returns.
typedef struct MrtError {
    MrtStatus status;
    MrtEntity entity;    ///< The entity concerned, or MRT_NULL.
    const char *message; ///< One line that names what was tried and why it failed.
} MrtError;

/// A link that would have closed a loop, and was suspended.
typedef struct MrtLoop {
    const char *hierarchy; ///< Its name in the schema.
    MrtEntity child, parent;
} MrtLoop;

/// A source of memory. The blocks may have any alignment and any contents.
typedef struct MrtAllocator {
    void *(*allocate)(size_t size, void *context); ///< Gives NULL on failure.
    void (*release)(void *block, size_t size, void *context);
    void *context;
} MrtAllocator;

/// One piece of a parallel loop.
typedef void MrtTask(void *job, size_t index);

/// Connects parallel loops to a job system. mortise/threads.h has a small one.
typedef struct MrtTaskHook {
    /// Calls task(job, i) once for each i below count, on any threads, and returns when all have ended.
    void (*run)(MrtTask *task, void *job, size_t count, void *context);
    void *context;
} MrtTaskHook;

/// Name its members when you fill it in: later versions may add more.
typedef struct MrtWorldDesc {
    /// The most entities alive at once. The default is the schema's, or else 1,048,576. A world whose
    /// memory is taken up front needs one stated here or in the schema.
    size_t capacity;
    /// Room for interned text. The default is 16 MiB, or 64 KiB where the memory is taken up front.
    size_t string_bytes;

    /// Take the world's one block from here, up front, instead of reserving address space.
    MrtAllocator allocator;
    /// Or put the world in this memory, which outlives it. The schema's world_size call gives the size.
    void *buffer;
    size_t buffer_size;
    /// Ask the system to back the reservation with huge pages: faster when large, but more is resident.
    bool huge_pages;

    /// Runs parallel loops. By default they run on the calling thread.
    MrtTaskHook tasks;

    /// Told of each failure, on the thread of the call that failed. A dead handle or an absent value is no
    /// failure for get, edit, has and remove.
    void (*on_error)(const MrtError *error, void *context);
    /// Told of each link that a hierarchy with `loops = report` suspends.
    void (*on_loop)(const MrtLoop *loop, void *context);
    /// Passed to the callbacks above.
    void *context;
} MrtWorldDesc;

#ifdef __cplusplus
}
#endif

#endif
