/* What a contender must do to run the workloads on indexes. Each unit has a unique id and stands on a tile,
 * and can be found by either. */
#ifndef BENCH_INDEXES_OPERATIONS_H
#define BENCH_INDEXES_OPERATIONS_H

#include "harness/family.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct IndexOperations {
    /// Makes a world with a unit for each of these tiles. Its id is id_of its slot, and its height is the
    /// slot. It is not timed.
    void (*build)(const int32_t *tiles, size_t count);
    /// Moves the unit of each slot to the tile beside it.
    void (*move)(const uint32_t *slots, const int32_t *tiles, size_t count);
    /// Finds the units of these slots by their ids, and returns the sum of their heights.
    uint64_t (*find)(const uint32_t *slots, size_t count);
    /// Returns the sum of holder_digest over the units on each of these tiles.
    uint64_t (*visit)(const uint32_t *tiles, size_t count);
} IndexOperations;

/// Ids are scattered, as those from a network are.
static inline uint64_t id_of(size_t slot)
{
    return mix(1, (uint64_t)slot + 2);
}

static inline uint64_t holder_digest(uint32_t tile, int32_t height)
{
    return (uint64_t)(tile + 1) * (uint64_t)height;
}

Contenders indexes_mortise(void);
Contenders indexes_entt(void);

#ifdef __cplusplus
}
#endif

#endif
