/* The workloads on a relation. Each entity links to two others, among the first eighth of them. */
#include "harness/toolkit.h"
#include "operations.h"

enum { LINKS_PER_ENTITY = 2, ENTITIES_PER_TARGET = 8 };

typedef enum Step { LINK, LOOP, UNLINK, DESTROY } Step;

static const Pair *choose_pairs(size_t count, size_t targets)
{
    uint64_t state = SEED_POPULATION;
    Pair *pairs = allocate_warm(LINKS_PER_ENTITY * count, sizeof *pairs);
    for (size_t i = 0; i < LINKS_PER_ENTITY * count; i++)
        pairs[i] = (Pair){(uint32_t)(i % count), random_below(&state, targets)};
    return pairs;
}

// The times are for each link, or for each destroyed entity.
static Sample run_until(const RelationOperations *ops, Scale scale, Step timed)
{
    size_t targets = scale.count / ENTITIES_PER_TARGET + 1, links = LINKS_PER_ENTITY * scale.count;
    const Pair *pairs = choose_pairs(scale.count, targets);
    const uint32_t *order = shuffled_slots(targets);
    ops->open(scale.count + 1);
    if (timed != LINK)
        ops->link(pairs, links);
    uint64_t sum = 0;
    int64_t start = now();
    switch (timed) {
    case LINK: ops->link(pairs, links); break;
    case LOOP: sum = ops->sum_sources(order, targets); break;
    case UNLINK: ops->unlink(pairs, links /= 2); break;
    case DESTROY: ops->destroy(order, links = targets / 2); break;
    }
    double time = (double)(now() - start) / (double)(links + (links == 0));
    return (Sample){time, mix(sum, ops->sum_sources(order + targets / 2, targets - targets / 2)), 0};
}

static Sample run_link(const void *ops, Scale scale)
{
    return run_until(ops, scale, LINK);
}

static Sample run_loop(const void *ops, Scale scale)
{
    return run_until(ops, scale, LOOP);
}

static Sample run_unlink(const void *ops, Scale scale)
{
    return run_until(ops, scale, UNLINK);
}

static Sample run_destroy(const void *ops, Scale scale)
{
    return run_until(ops, scale, DESTROY);
}

static const Workload workloads[] = {
    {"relation-link", "Relation: link", run_link, NULL},
    {"relation-unlink", "Relation: unlink", run_unlink, NULL},
    {"relation-loop", "Relation: loop over the links to an entity", run_loop, NULL},
    {"relation-destroy", "Relation: destroy a target", run_destroy, NULL},
};

static Contenders (*const sources[])(void) = {
    relations_mortise,
#ifdef BENCH_HAS_FLECS
    relations_flecs,
#endif
};

const Family relations_family = {"Relations", workloads, COUNT_OF(workloads), sources, COUNT_OF(sources)};
