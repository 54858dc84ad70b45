/* What a contender must do to run the workloads on lists. Entities are named by their order of creation. */
#ifndef BENCH_LISTS_OPERATIONS_H
#define BENCH_LISTS_OPERATIONS_H

#include "harness/family.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ListOperations {
    /// Makes a world of this many entities, each with an empty list of points. It is not timed.
    void (*open)(size_t count);
    /// Appends the point {i % 1024, 1} to the list of owners[i], for each i.
    void (*push)(const uint32_t *owners, size_t count);
    /// Returns the sum of point_digest over all the lists.
    uint64_t (*read)(void);
    void (*destroy)(const uint32_t *owners, size_t count);
} ListOperations;

static inline uint32_t point_digest(float x, float y)
{
    return (uint32_t)(int32_t)(x + y);
}

Contenders lists_mortise(void);
Contenders lists_entt(void);

#ifdef __cplusplus
}
#endif

#endif
