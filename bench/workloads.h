/* The rows of the table. To add one, write its function and its entry in workloads.c. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "contender.h"

typedef struct Sample {
    double nanoseconds; ///< For each entity.
    uint64_t checksum;
} Sample;

typedef struct Workload {
    const char *name; ///< For the command line.
    const char *title;
    double target;      ///< How many times as fast as the best peer the better layout should be.
    double limit_slack; ///< How many times as slow as plain arrays it may be, or zero for no such target.
    bool (*possible)(const Operations *operations);
    /// Builds a world of `count` entities and times its part. Its random choices depend only on `count`.
    Sample (*run)(const Operations *operations, size_t count);
} Workload;

extern const Workload workloads[];
extern const size_t workload_count;

#endif
