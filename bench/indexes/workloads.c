/* The workloads on indexes. Their times are for each unit that is moved, found or visited. */
#include "harness/toolkit.h"
#include "operations.h"

enum { UNITS_PER_TILE = 8, VISITS = 500000 };

static size_t tile_count(Scale scale)
{
    return scale.count / UNITS_PER_TILE + 1;
}

static const int32_t *random_tiles(Scale scale, uint64_t state, size_t count)
{
    int32_t *tiles = allocate_warm(count, sizeof *tiles);
    for (size_t i = 0; i < count; i++)
        tiles[i] = (int32_t)random_below(&state, tile_count(scale));
    return tiles;
}

static Sample sample_since(int64_t start, Scale scale, size_t rounds, uint64_t checksum)
{
    return (Sample){(double)(now() - start) / ((double)scale.count * (double)rounds), checksum, 0};
}

// Returns a time for the moves alone.
static Sample build_and_move(const IndexOperations *ops, Scale scale, size_t rounds)
{
    ops->build(random_tiles(scale, SEED_POPULATION, scale.count), scale.count);
    const uint32_t *slots = shuffled_slots(scale.count);
    const int32_t *tiles = random_tiles(scale, SEED_CHURN, rounds * scale.count);
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        ops->move(slots, tiles + round * scale.count, scale.count);
    return sample_since(start, scale, rounds, 0);
}

static Sample run_set(const void *operations, Scale scale)
{
    const IndexOperations *ops = operations;
    Sample sample = build_and_move(ops, scale, rounds_for(VISITS, scale));
    sample.checksum = ops->visit(shuffled_slots(tile_count(scale)), tile_count(scale));
    return sample;
}

static Sample time_look_ups(uint64_t (*look_up)(const uint32_t *, size_t), size_t keys, Scale scale)
{
    const uint32_t *order = shuffled_slots(keys);
    size_t rounds = rounds_for(VISITS, scale);
    uint64_t sum = look_up(order, keys);
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        sum = mix(sum, look_up(order, keys));
    return sample_since(start, scale, rounds, sum);
}

static Sample run_find(const void *operations, Scale scale)
{
    const IndexOperations *ops = operations;
    build_and_move(ops, scale, 1);
    return time_look_ups(ops->find, scale.count, scale);
}

static Sample run_holders(const void *operations, Scale scale)
{
    const IndexOperations *ops = operations;
    build_and_move(ops, scale, 1);
    return time_look_ups(ops->visit, tile_count(scale), scale);
}

static const Workload workloads[] = {
    {"index-set", "Index: set another key", run_set, NULL},
    {"index-find", "Index: find by a unique key", run_find, NULL},
    {"index-holders", "Index: loop over the holders of a key", run_holders, NULL},
};

static Contenders (*const sources[])(void) = {
    indexes_mortise,
#ifdef BENCH_HAS_ENTT
    indexes_entt,
#endif
};

const Family indexes_family = {"Indexes", workloads, COUNT_OF(workloads), sources, COUNT_OF(sources)};
