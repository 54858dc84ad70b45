/* The workloads on trees of transforms. Each but the last ends in a flush that is timed, so work that a
 * library puts off still counts. */
#ifndef BENCH_FOREST_H
#define BENCH_FOREST_H

#include "workloads.h"

bool has_forest(const Operations *ops);
bool can_reshape_forest(const Operations *ops);

Sample run_build_forest(const Operations *ops, Scale scale);
Sample run_roots(const Operations *ops, Scale scale);
Sample run_backwards(const Operations *ops, Scale scale);
Sample run_leaves(const Operations *ops, Scale scale);
Sample run_still(const Operations *ops, Scale scale);
/// One node in a hundred gets a new parent. The time is for each of those.
Sample run_reparent(const Operations *ops, Scale scale);
Sample run_destroy_forest(const Operations *ops, Scale scale);

#endif
