/* Options for creating a world. In every struct here, zero means the default. */
#ifndef MORTISE_WORLD_H
#define MORTISE_WORLD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The largest capacity of a world, a type or a pool.
#define MRT_MAX_CAPACITY 1073741824u

/// A world of any schema, for code that serves them all and for passing a world to a plugin. The generated
/// world_base returns one.
typedef struct MrtWorld MrtWorld;

/// Describes a failed call. It stays valid until the callback returns.
typedef struct MrtError {
    MrtStatus status;
    MrtEntity entity;    ///< The entity concerned, or MRT_NULL.
    const char *message; ///< One line that names what was tried and why it failed.
} MrtError;

/// A link that would have created a cycle in a hierarchy, and was suspended.
typedef struct MrtLoop {
    const char *hierarchy; ///< Its name in the schema.
    MrtEntity child, parent;
} MrtLoop;

/// A custom allocator. Its blocks may have any alignment, and need not be zeroed.
typedef struct MrtAllocator {
    void *(*allocate)(size_t size, void *context); ///< Returns NULL on failure.
    void (*release)(void *block, size_t size, void *context);
    void *context;
} MrtAllocator;

/// Runs one task of a parallel loop.
typedef void MrtTask(void *job, size_t index);

/// Connects parallel loops to a job system. mortise/threads.h has a small one.
typedef struct MrtTaskHook {
    /// Calls task(job, i) once for each i below count, on any threads, and returns when all have finished.
    void (*run)(MrtTask *task, void *job, size_t count, void *context);
    void *context;
} MrtTaskHook;

/// Fill it in by member name: later versions may add members.
typedef struct MrtWorldDesc {
    /// The maximum number of live entities. The default is the schema's, or else 1,048,576. If the memory
    /// is allocated up front, a capacity must be set here or in the schema.
    size_t capacity;
    /// The size of the string table. The default is 16 MiB, or 64 KiB if the memory is allocated up front.
    size_t string_bytes;

    /// Allocate the world from this, up front and as one block, instead of reserving address space.
    MrtAllocator allocator;
    /// Or put the world in this memory, which must outlive it. world_size returns the size needed.
    void *buffer;
    size_t buffer_size;
    /// Request huge pages for the reservation: faster for a large world, but more memory is resident.
    bool huge_pages;

    /// Runs parallel loops and large transform flushes. By default they run on the calling thread.
    MrtTaskHook tasks;

    /// Called for each failure, on the thread of the call that failed. get, edit, has and remove do not
    /// report a dead handle or an absent value.
    void (*on_error)(const MrtError *error, void *context);
    /// Called for each link that a hierarchy with `loops = report` suspends.
    void (*on_loop)(const MrtLoop *loop, void *context);
    /// Passed to the callbacks above.
    void *context;
} MrtWorldDesc;

/// Options for compacting a world.
typedef struct MrtCompactDesc {
    /// Called afterwards for each entity that has a new handle, in order of the old ones. It may only read
    /// the world.
    void (*on_move)(MrtEntity from, MrtEntity to, void *context);
    void *context;
    /// Also free the strings that no value holds. The rest are renumbered, so an MrtString or a pointer to
    /// text that is kept outside the world must be looked up again.
    bool free_strings;
} MrtCompactDesc;

#ifdef __cplusplus
}
#endif

#endif
