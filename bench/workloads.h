/* The rows of the table. To add one, write its function and its entry in workloads.c. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "contender.h"

typedef struct Scale {
    size_t count; ///< Of entities.
    bool brief;   ///< Loops run just a few times: enough for a checksum, but not for a time.
} Scale;

typedef struct Sample {
    double nanoseconds; ///< For each entity.
    uint64_t checksum;
} Sample;

typedef struct Workload {
    const char *name; ///< For the command line.
    const char *title;
    /// How many times as fast as the best peer the better layout should be. Zero asks for constant time.
    double target;
    double limit_slack; ///< How many times as slow as plain arrays it may be, or zero for no such target.
    bool (*possible)(const Operations *operations);
    /// Builds a world and times its part. Its random choices depend only on the scale.
    Sample (*run)(const Operations *operations, Scale scale);
} Workload;

extern const Workload workloads[];
extern const size_t workload_count;

#endif
