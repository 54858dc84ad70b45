/* The workload on events. Its time is for each event. */
#include "harness/toolkit.h"
#include "operations.h"

static Sample run_send_and_read(const void *operations, Scale scale)
{
    const EventOperations *ops = operations;
    uint32_t *victims = allocate_warm(scale.count, sizeof *victims);
    float *healths = allocate_warm(scale.count, sizeof *healths);
    for (uint32_t i = 0; i < scale.count; i++) {
        victims[i] = i;
        healths[i] = 1e6f;
    }
    ops->open(scale.count);
    ops->send(victims, scale.count, 1);
    ops->read(healths);

    size_t rounds = rounds_for(10000000, scale);
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++) {
        ops->send(victims, scale.count, (float)(round % 4));
        ops->read(healths);
    }
    double nanoseconds = (double)(now() - start) / ((double)scale.count * (double)rounds);
    uint64_t checksum = 0;
    for (size_t i = 0; i < scale.count; i++)
        checksum = mix(checksum, (uint64_t)(int64_t)healths[i]);
    return (Sample){nanoseconds, checksum, 0};
}

static const Workload workloads[] = {{"events", "Events: send and read", run_send_and_read, NULL}};

static Contenders (*const sources[])(void) = {events_arrays, events_mortise};

const Family events_family = {"Events", workloads, COUNT_OF(workloads), sources, COUNT_OF(sources)};
