/* A run applies each random operation to a world and to its model. Loops and hooks take further steps. */
#ifndef TESTS_RANDOM_OPERATIONS_RUN_H
#define TESTS_RANDOM_OPERATIONS_RUN_H

#include "model.h"
#include "support.h"

/// A spawn in progress. Its hooks run before it returns, so the first of them enters it in the model.
typedef struct Spawn {
    SampleMask mask;
    size_t count;
    const MrtEntity *entities;
    const int *numbers; ///< For each entity, a value for each id. NULL for the defaults.
} Spawn;

typedef struct Run {
    SampleWorld *w;
    Model model;
    Random random;
    MrtEntity focus; ///< Of the innermost hook or loop. Operations favour it and its neighbours.
    Spawn spawn;
    bool sweeping;
    int hook_depth, loop_depth;
    int steps_left; ///< For the loops and hooks that one outermost step sets off.
    size_t steps_in_hooks, steps_in_loops;
} Run;

static inline uint32_t roll(Run *run, uint32_t bound)
{
    return random_below(&run->random, bound);
}

// driver.c

/// One random operation, and the checks after it. It does nothing once the steps are used up.
void step(Run *run);

// operations.c

void operate(Run *run);

/// Marks the moment from which changes count.
void tick(Run *run);

/// Each id is a member with a chance of one in `odds`.
SampleMask random_mask(Run *run, uint32_t odds);

/// Mostly a few. Sometimes a large share of the room that is left, or just too many.
size_t random_spawn_count(Run *run);
MrtStatus spawn_outcome(const Model *model, SampleMask mask, size_t count);

/// Brings the model up to date with the calls in progress, for a hook that begins or a call that ended.
void update_model(Run *run);

// loops.c

/// Runs a random loop, whose body takes steps.
void loop(Run *run);

// compaction.c

void compact(Run *run);

// prefabs.c

void spawn_prefab(Run *run);

// hooks.c

void install_hooks(Run *run);

#endif
