/* The workloads on a timeline. Their times are for each event that a question has to consider. */
#ifndef BENCH_PLAYBACK_H
#define BENCH_PLAYBACK_H

#include "workloads.h"

bool has_timeline(const Operations *ops);
Sample run_all_tracks(const Operations *ops, Scale scale);
Sample run_one_track(const Operations *ops, Scale scale);
Sample run_untidy_tracks(const Operations *ops, Scale scale);

#endif
