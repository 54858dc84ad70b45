/* What a contender must do to run the workloads on a many-to-many relation. */
#ifndef BENCH_RELATIONS_OPERATIONS_H
#define BENCH_RELATIONS_OPERATIONS_H

#include "harness/family.h"

/// Two entities, by the order of their creation.
typedef struct Pair {
    uint32_t from, to;
} Pair;

typedef struct RelationOperations {
    /// Makes a world of this many entities. It is not timed.
    void (*open)(size_t count);
    void (*link)(const Pair *pairs, size_t count);
    void (*unlink)(const Pair *pairs, size_t count);
    /// Returns the sum of the numbers of the entities that link to each of these.
    uint64_t (*sum_sources)(const uint32_t *targets, size_t count);
    void (*destroy)(const uint32_t *slots, size_t count);
} RelationOperations;

Contenders relations_mortise(void);
Contenders relations_flecs(void);

#endif
