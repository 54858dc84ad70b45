/* The workloads on a timeline. Their times are for each event that a query has to consider. */
#include "harness/toolkit.h"
#include "operations.h"

enum { SPACING = 10 };

/// Events are recorded as time passes, so those of one channel are far apart. Returns the length of the
/// piece.
static size_t build(const TimelineOperations *ops, size_t count)
{
    uint64_t state = SEED_POPULATION;
    EventDesc *descs = allocate_warm(count, sizeof *descs);
    for (size_t i = 0; i < count; i++) {
        size_t bar = i / (TRACKS * CHANNELS);
        descs[i].channel = (uint32_t)(i % (TRACKS * CHANNELS));
        descs[i].start = (double)(bar * SPACING + random_below(&state, SPACING));
        descs[i].length = random_below(&state, 2 * SPACING);
    }
    ops->open(count);
    ops->build(descs, count);
    return (count / (TRACKS * CHANNELS) + 1) * SPACING;
}

static Sample play(const TimelineOperations *ops, Scale scale, bool sorted, bool by_track)
{
    size_t length = build(ops, scale.count), rounds = rounds_for(sorted ? 10000000 : 1000000, scale);
    double preparation = time_step(sorted ? ops->sort : NULL, scale.count);
    uint64_t state = SEED_ORDER, sum = 0;
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++) {
        double time = random_below(&state, length);
        for (uint32_t track = by_track ? 0 : TRACKS; track < (by_track ? TRACKS : TRACKS + 1u); track++)
            sum = mix(sum, ops->active(track, time));
    }
    return (Sample){(double)(now() - start) / ((double)scale.count * (double)rounds), sum, preparation};
}

static Sample run_all_tracks(const void *ops, Scale scale)
{
    return play(ops, scale, true, false);
}

static Sample run_one_track(const void *ops, Scale scale)
{
    return play(ops, scale, true, true);
}

static Sample run_unsorted(const void *ops, Scale scale)
{
    return play(ops, scale, false, false);
}

static const Workload workloads[] = {
    {"timeline-unsorted", "Timeline: what is active", run_unsorted, NULL},
    {"timeline-sorted", "Timeline: what is active, after sorting", run_all_tracks, "The sort, once"},
    {"timeline-track", "Timeline: on one track, after sorting", run_one_track, "The sort, once"},
};

static Contenders (*const sources[])(void) = {timeline_arrays, timeline_mortise};

const Family timeline_family = {"A timeline", workloads, COUNT_OF(workloads), sources, COUNT_OF(sources)};
