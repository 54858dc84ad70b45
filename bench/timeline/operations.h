/* What a contender must do to run the workloads on a timeline. */
#ifndef BENCH_TIMELINE_OPERATIONS_H
#define BENCH_TIMELINE_OPERATIONS_H

#include "harness/family.h"

/// A timeline has TRACKS tracks of CHANNELS channels, each with the same number of events.
enum { TRACKS = 50, CHANNELS = 4, MUTED_EVERY = 10 };

typedef struct EventDesc {
    uint32_t channel; ///< Counted through all the tracks.
    double start, length;
} EventDesc;

typedef struct TimelineOperations {
    /// Makes an empty timeline with room for this many events. It is not timed.
    void (*open)(size_t capacity);
    /// Makes the tracks, the channels and then these events, in this order. It is not timed.
    void (*build)(const EventDesc *events, size_t count);
    /// Optional: puts the events in the order in which they are read.
    void (*sort)(void);
    /// Returns the sum of hit_digest over the active events of one track, or of all for TRACKS.
    uint64_t (*active)(uint32_t track, double time);
} TimelineOperations;

static inline uint64_t hit_digest(uint32_t subject, double elapsed)
{
    return subject + (uint64_t)(int64_t)elapsed * 64;
}

Contenders timeline_mortise(void);
Contenders timeline_arrays(void);

#endif
