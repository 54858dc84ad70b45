/* What workloads are made with: seeded choices and a clock. */
#ifndef BENCH_TOOLKIT_H
#define BENCH_TOOLKIT_H

#include "family.h"

#include <time.h>

typedef enum Seed {
    SEED_ORDER = 1,
    SEED_POPULATION,
    SEED_AGEING,
    SEED_CHURN,
    SEED_TREES,
    SEED_POSES,
    SEED_REPARENTING
} Seed;

/// The high bits of a linear congruential generator, scaled to [0, bound).
static inline uint32_t random_below(uint64_t *state, size_t bound)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(((*state >> 32) * bound) >> 32);
}

static inline const uint32_t *shuffled_slots(size_t count)
{
    uint64_t state = SEED_ORDER;
    uint32_t *slots = allocate_warm(count, sizeof *slots);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(&state, (size_t)i + 1);
        slots[i] = slots[other];
        slots[other] = i;
    }
    return slots;
}

/// How often to repeat a pass over the world so as to visit about that many entities. Tiny worlds get no
/// more rounds than a world of a thousand.
static inline size_t rounds_for(size_t visits, Scale scale)
{
    if (scale.brief)
        return 3;
    return 1 + (visits - 1) / (scale.count < 1000 ? 1000 : scale.count);
}

static inline int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

/// Returns the nanoseconds that a step takes for each of `count` things, or zero if the step is NULL.
static inline double time_step(void (*step)(void), size_t count)
{
    if (!step)
        return 0;
    int64_t start = now();
    step();
    return (double)(now() - start) / (double)count;
}

#endif
