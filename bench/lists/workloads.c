/* The workloads on lists. */
#include "harness/toolkit.h"
#include "operations.h"

enum { MEAN_LENGTH = 12 };

/// The owner of each push: random, or else in order, with lengths from 1 to twice the mean.
static const uint32_t *plan_pushes(size_t count, bool in_order)
{
    uint64_t state = SEED_POPULATION;
    uint32_t *owners = allocate_warm(count * MEAN_LENGTH, sizeof *owners), owner = 0, left = MEAN_LENGTH;
    for (size_t i = 0; i < count * MEAN_LENGTH; i++, left--) {
        if (left == 0) {
            owner = (uint32_t)((owner + 1) % count);
            left = 1 + random_below(&state, 2 * MEAN_LENGTH - 1);
        }
        owners[i] = in_order ? owner : random_below(&state, count);
    }
    return owners;
}

/// Returns the nanoseconds for each push.
static double fill(const ListOperations *ops, size_t count, bool in_order)
{
    const uint32_t *owners = plan_pushes(count, in_order);
    ops->open(count);
    int64_t start = now();
    ops->push(owners, count * MEAN_LENGTH);
    return (double)(now() - start) / (double)(count * MEAN_LENGTH);
}

static Sample push(const ListOperations *ops, Scale scale, bool in_order)
{
    double nanoseconds = fill(ops, scale.count, in_order);
    return (Sample){nanoseconds, ops->read(), 0};
}

static Sample run_push_in_order(const void *ops, Scale scale)
{
    return push(ops, scale, true);
}

static Sample run_push_at_random(const void *ops, Scale scale)
{
    return push(ops, scale, false);
}

static Sample run_read(const void *operations, Scale scale)
{
    const ListOperations *ops = operations;
    fill(ops, scale.count, false);
    size_t rounds = rounds_for(1000000, scale);
    uint64_t sum = ops->read();
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        sum = mix(sum, ops->read());
    return (Sample){(double)(now() - start) / (double)(scale.count * rounds * MEAN_LENGTH), sum, 0};
}

static Sample run_destroy(const void *operations, Scale scale)
{
    const ListOperations *ops = operations;
    const uint32_t *order = shuffled_slots(scale.count);
    fill(ops, scale.count, false);
    size_t count = scale.count - scale.count / 10;
    int64_t start = now();
    ops->destroy(order, count);
    double nanoseconds = (double)(now() - start) / (double)count;
    return (Sample){nanoseconds, ops->read(), 0};
}

static const Workload workloads[] = {
    {"list-fill", "List: push to one list after another, per element", run_push_in_order, NULL},
    {"list-push", "List: push in random order, per element", run_push_at_random, NULL},
    {"list-read", "List: read, per element", run_read, NULL},
    {"list-destroy", "List: destroy, random order", run_destroy, NULL},
};

static Contenders (*const sources[])(void) = {
    lists_mortise,
#ifdef BENCH_HAS_ENTT
    lists_entt,
#endif
};

const Family lists_family = {"Lists", workloads, COUNT_OF(workloads), sources, COUNT_OF(sources)};
