/* Takes each sample in a process of its own. */
#ifndef BENCH_SAMPLING_H
#define BENCH_SAMPLING_H

#include "family.h"

/// Runs the workload in a new process, so that no sample gets memory that an earlier one has faulted in.
/// False if that process failed.
bool take_sample(const Workload *workload, const Contender *contender, Scale scale, Sample *sample);

/// It reorders the values.
double median(double *values, size_t count);

#endif
