#include "workloads.h"

#include "components.h"
#include "forest.h"
#include "playback.h"

const Workload workloads[] = {
    {"create", "Create with two components", {.speedup = 3}, can_create, run_create},
    {"get", "Get, in random order", {.speedup = 3}, can_get, run_get},
    {"checked", "Get, with the peers checking too", {.note = NULL}, can_get_checked, run_get_checked},
    {"toggle", "Add and remove one", {.speedup = 5}, can_toggle, run_toggle},
    {"destroy", "Destroy, in random order", {.speedup = 4}, can_destroy, run_destroy},
    {"move", "Pos+Vel over all", {.speedup = 1, .limit_slack = 1.1}, can_move, run_move},
    {"frame", "Frame", {.speedup = 1}, can_frame, run_frame},
    {"churn", "Frame with churn", {.speedup = 3}, can_churn, run_churn},
    {"plant", "Forest: build", {.speedup = 2}, has_forest, run_build_forest},
    {"roots", "Forest: all roots move", {.speedup = 1.2}, has_forest, run_roots},
    {"leaves", "Forest: 1% of leaves move", {.speedup = 20}, has_forest, run_leaves},
    {"still", "Forest: nothing moves", {.note = "constant time"}, has_forest, run_still},
    {"reparent", "Forest: reparent, each", {.speedup = 20}, can_reshape_forest, run_reparent},
    {"fell", "Forest: destroy", {.speedup = 5}, can_reshape_forest, run_destroy_forest},
    {"rejoin", "Frame, 4% lose and regain Vel", {.note = NULL}, can_reshape, run_rejoin},
    {"assembled", "Frame, built by create and add", {.note = NULL}, can_frame, run_assembled},
    {"kinds", "Frame, 64 kinds", {.note = NULL}, can_frame, run_kinds},
    {"thinned", "Frame, after 90% died", {.note = NULL}, can_reshape, run_thinned},
    {"backwards", "Forest: roots move, children made first", {.note = NULL}, has_forest, run_backwards},
    {"copy", "Copy a world", {.limit_slack = 1.5}, can_copy, run_copy},
    {"save", "Save to a file", {.most_nanoseconds = 1000}, can_save, run_save},
    {"load", "Load from a file", {.most_nanoseconds = 1000}, can_save, run_load},
    {"tracks", "Timeline: what is active", {.limit_slack = 1.5}, has_timeline, run_all_tracks},
    {"track", "Timeline: on one track", {.limit_slack = 1.5}, has_timeline, run_one_track},
    {"untidy", "Timeline: not in tree order", {.note = NULL}, has_timeline, run_untidy_tracks},
};

const size_t workload_count = sizeof workloads / sizeof workloads[0];
