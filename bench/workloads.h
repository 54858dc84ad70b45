/* The rows of the table. To add one, write its function, and give it an entry in workloads.c. */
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

/// What the better layout should reach. Zero asks nothing.
typedef struct Target {
    double speedup;          ///< How many times as fast as the best peer.
    double limit_slack;      ///< At most how many times as slow as plain arrays.
    double most_nanoseconds; ///< For each entity, in a world of a million.
    const char *note;        ///< A target that no one row can show.
} Target;

typedef struct Workload {
    const char *name; ///< For the command line.
    const char *title;
    Target target;
    bool (*possible)(const Operations *operations);
    /// Builds a world and times its part. Its random choices depend only on the scale.
    Sample (*run)(const Operations *operations, Scale scale);
} Workload;

extern const Workload workloads[];
extern const size_t workload_count;

#endif
