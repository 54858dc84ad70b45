#include "playback.h"

#include "toolkit.h"

enum { SPACING = 10 };

/// Events are recorded as time passes, so those of one channel are far apart. Returns the length of the
/// piece.
static size_t compose(const Operations *ops, size_t count)
{
    uint64_t state = SEED_POPULATION;
    Cue *cues = allocate_warm(count, sizeof *cues);
    for (size_t i = 0; i < count; i++) {
        size_t bar = i / (TRACKS * CHANNELS);
        cues[i].channel = (uint32_t)(i % (TRACKS * CHANNELS));
        cues[i].start = (double)(bar * SPACING + random_below(&state, SPACING));
        cues[i].length = random_below(&state, 2 * SPACING);
    }
    ops->open(count);
    ops->timeline.compose(cues, count);
    return (count / (TRACKS * CHANNELS) + 1) * SPACING;
}

static Sample play(const Operations *ops, Scale scale, bool tidy, bool singly)
{
    size_t length = compose(ops, scale.count), rounds = rounds_for(tidy ? 10000000 : 1000000, scale);
    if (tidy && ops->sort_for_loops)
        ops->sort_for_loops();
    uint64_t state = SEED_ORDER, sum = 0;
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++) {
        double time = random_below(&state, length);
        for (uint32_t track = singly ? 0 : TRACKS; track < (singly ? TRACKS : TRACKS + 1u); track++)
            sum = mix(sum, ops->timeline.active(track, time));
    }
    return (Sample){(double)(now() - start) / ((double)scale.count * (double)rounds), sum};
}

bool has_timeline(const Operations *ops)
{
    return ops->timeline.compose;
}

Sample run_all_tracks(const Operations *ops, Scale scale)
{
    return play(ops, scale, true, false);
}

Sample run_one_track(const Operations *ops, Scale scale)
{
    return play(ops, scale, true, true);
}

Sample run_untidy_tracks(const Operations *ops, Scale scale)
{
    return play(ops, scale, false, false);
}
