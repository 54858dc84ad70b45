/* Handles, statuses and the other small values that every call shares. */
#ifndef MORTISE_BASE_H
#define MORTISE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The version of these headers.
#define MRT_VERSION_MAJOR 0
#define MRT_VERSION_MINOR 2
#define MRT_VERSION_PATCH 0

// Internal: marks what a shared runtime exports.
#if defined(_WIN32) && defined(MRTI_BUILDING_DLL)
#define MRTI_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MRTI_API __attribute__((visibility("default")))
#else
#define MRTI_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// A handle to an entity. Once the entity is destroyed, every call detects that the handle is stale.
typedef struct MrtEntity {
    uint32_t index, generation;
} MrtEntity;

/// The null handle. It is all zero, so a zeroed struct holds null handles.
#ifdef __cplusplus
#define MRT_NULL (MrtEntity{0, 0})
#else
#define MRT_NULL ((MrtEntity){0, 0})
#endif

/// Returns whether two handles refer to the same entity, alive or not.
static inline bool mrt_same(MrtEntity a, MrtEntity b)
{
    return a.index == b.index && a.generation == b.generation;
}

/// Returns whether the handle is MRT_NULL. A stale handle is not null: test it with entity_alive.
static inline bool mrt_is_null(MrtEntity entity)
{
    return mrt_same(entity, MRT_NULL);
}

/// The number of a type in its schema. For a component, tag or transform it is also its bit in a mask.
typedef int MrtId;

/// An id that refers to no type.
#define MRT_NO_ID (-1)

/// An interned string. Within a world, equal strings have equal numbers, and zero is "".
typedef uint32_t MrtString;

/// A timestamp for change detection, valid in one world. Zero is earlier than every change.
typedef uint64_t MrtTick;

/// The result of a call. A call that fails changes nothing. Later versions may add statuses at the end.
typedef enum MrtStatus {
    MRT_OK = 0,
    MRT_DEAD,      ///< The handle or key is null or stale, or its entity is being destroyed.
    MRT_MISSING,   ///< The entity does not have that type.
    MRT_FULL,      ///< A capacity or a limit would be exceeded.
    MRT_LOOP,      ///< The link would create a cycle: an entity would be its own ancestor.
    MRT_SINGULAR,  ///< The call needs an inverse that does not exist.
    MRT_STALE,     ///< A peek found a world transform that is out of date. A stale handle is MRT_DEAD.
    MRT_INVALID,   ///< An argument is not valid, or the result cannot be represented.
    MRT_BUSY,      ///< Not allowed now: inside `each`, a parallel loop, a comparison, a hook or a clear.
    MRT_NO_MEMORY, ///< The system or the allocator is out of memory.
    MRT_IO,        ///< A file could not be read or written.
    MRT_DAMAGED,   ///< The data is not a save or a scene, or is truncated or corrupt.
    MRT_TOO_NEW,   ///< The data is in a newer format than this version reads.
    MRT_TAKEN,     ///< Another entity holds that value of a [unique] field.
    MRT_MISMATCH   ///< The world or the patch is of another schema or release, or the patch is for another
                   ///< state.
} MrtStatus;

/// Returns a short description of a status, in static storage.
MRTI_API const char *mrt_status_text(MrtStatus status);

/// Copies a text into an array of `size` bytes, and terminates it. One that is too long is cut between UTF-8
/// characters. Returns whether all of it fitted. NULL is taken as "", and the two may overlap.
MRTI_API bool mrt_text_copy(char *to, size_t size, const char *from);

#ifdef __cplusplus
}
#endif

#endif
