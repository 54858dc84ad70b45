/* What a contender must do to run the workloads on events. */
#ifndef BENCH_EVENTS_OPERATIONS_H
#define BENCH_EVENTS_OPERATIONS_H

#include "harness/family.h"

typedef struct EventOperations {
    /// Makes an empty queue with room for this many hits. It is not timed.
    void (*open)(size_t capacity);
    /// Sends a hit for each victim, whose amount is `amount`.
    void (*send)(const uint32_t *victims, size_t count, float amount);
    /// Takes each hit's amount from its victim's health, oldest first, and then empties the queue.
    void (*read)(float *healths);
} EventOperations;

Contenders events_mortise(void);
Contenders events_arrays(void);

#endif
