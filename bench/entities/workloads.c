/* The workloads on entities and their components. */
#include "harness/toolkit.h"
#include "operations.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const unsigned usual_kinds[] = {KIND_PROP,  KIND_BULLET,  KIND_PARTICLE,
                                       KIND_TOWER, KIND_MONSTER, KIND_HERO};

enum { USUAL_KINDS = COUNT_OF(usual_kinds), FRAME_VISITS = 3000000 };

/* ---- Scripts: the seeded choices, all made before the clock starts ---- */

static Spawn *random_spawns(Seed seed, size_t count, size_t slot_count, size_t kinds)
{
    uint64_t state = seed;
    Spawn *spawns = allocate_warm(count, sizeof *spawns);
    for (size_t i = 0; i < count; i++) {
        spawns[i].slot = random_below(&state, slot_count);
        uint32_t choice = random_below(&state, kinds);
        spawns[i].kind = kinds == USUAL_KINDS ? usual_kinds[choice] : choice;
    }
    return spawns;
}

/* ---- Worlds and checksums ---- */

static void open_movers(const EntityOperations *ops, size_t count)
{
    ops->open(count);
    ops->create_movers(count);
}

/// Movers that a pass over the slots meets in random order. Returns the slots.
static const uint32_t *open_shuffled(const EntityOperations *ops, size_t count)
{
    uint32_t *slots = allocate_warm(count, sizeof *slots);
    for (uint32_t slot = 0; slot < count; slot++)
        slots[slot] = slot;
    open_movers(ops, count);
    ops->shuffle(shuffled_slots(count), count);
    return slots;
}

/// Entities of random kinds. Returns what each slot holds.
static Spawn *open_new(const EntityOperations *ops, size_t count, size_t kinds)
{
    Spawn *population = random_spawns(SEED_POPULATION, count, count, kinds);
    for (uint32_t slot = 0; slot < count; slot++)
        population[slot].slot = slot;
    ops->open(count);
    ops->spawn(population, count, false);
    return population;
}

/// The same, after as many random respawns as there are entities.
static const Spawn *open_of_kinds(const EntityOperations *ops, size_t count, size_t kinds)
{
    Spawn *population = open_new(ops, count, kinds);
    const Spawn *respawns = random_spawns(SEED_AGEING, count, count, kinds);
    ops->spawn(respawns, count, true);
    for (size_t i = 0; i < count; i++)
        population[respawns[i].slot] = respawns[i];
    return population;
}

static const Spawn *open_aged(const EntityOperations *ops, size_t count)
{
    return open_of_kinds(ops, count, USUAL_KINDS);
}

static uint64_t checksum(const EntityOperations *ops, size_t count)
{
    uint64_t hash = count;
    for (uint32_t slot = 0; slot < count; slot++)
        hash = mix(hash, ops->digest(slot));
    return hash;
}

/// The sample of a workload that took `elapsed` for some rounds, with the checksum of the world it left.
static Sample finish_sample(const EntityOperations *ops, size_t count, int64_t elapsed, size_t rounds)
{
    return (Sample){.nanoseconds = (double)elapsed / ((double)count * (double)rounds),
                    .checksum = checksum(ops, count)};
}

static Sample repeat_pass(const EntityOperations *ops, size_t count, void (*pass)(void), size_t rounds)
{
    pass(); // The first pass may fill a query's cache, which a game does only once.
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        pass();
    return finish_sample(ops, count, now() - start, rounds);
}

/* ---- One operation at a time ---- */

static Sample run_create(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    ops->open(scale.count);
    int64_t start = now();
    ops->create_movers(scale.count);
    return finish_sample(ops, scale.count, now() - start, 1);
}

static Sample run_create_many(const void *operations, Scale scale)
{
    EntityOperations ops = *(const EntityOperations *)operations;
    if (ops.create_many_movers)
        ops.create_movers = ops.create_many_movers;
    return run_create(&ops, scale);
}

static Sample run_get(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    const uint32_t *slots = open_shuffled(ops, scale.count);
    size_t rounds = rounds_for(1000000, scale);
    uint64_t sum = 0;
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        sum += ops->get(slots, scale.count);
    Sample sample = finish_sample(ops, scale.count, now() - start, rounds);
    sample.checksum = mix(sample.checksum, sum);
    return sample;
}

static Sample run_get_checked(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    EntityOperations checking = *ops;
    checking.get = ops->checked_get;
    return run_get(&checking, scale);
}

static Sample run_add_remove(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    const uint32_t *slots = open_shuffled(ops, scale.count);
    int64_t start = now();
    ops->add_extra(slots, scale.count);
    int64_t adding = now() - start;
    uint64_t with_extra = checksum(ops, scale.count);
    start = now();
    ops->remove_extra(slots, scale.count);
    Sample sample = finish_sample(ops, scale.count, adding + now() - start, 1);
    sample.checksum = mix(sample.checksum, with_extra);
    return sample;
}

static Sample run_destroy(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    const uint32_t *slots = open_shuffled(ops, scale.count);
    int64_t start = now();
    ops->destroy(slots, scale.count);
    return finish_sample(ops, scale.count, now() - start, 1);
}

static Sample run_move(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    open_movers(ops, scale.count);
    return repeat_pass(ops, scale.count, ops->move, rounds_for(20000000, scale));
}

/* ---- Frames ---- */

/// Times `prepare`, which may be NULL, and then frames. Both times are for each of the `alive` entities.
static Sample time_frames(const EntityOperations *ops, Scale scale, void (*prepare)(void), size_t alive)
{
    double preparation = time_step(prepare, alive);
    Sample sample = repeat_pass(ops, scale.count, ops->frame, rounds_for(FRAME_VISITS, scale));
    sample.nanoseconds *= (double)scale.count / (double)alive;
    sample.preparation = preparation;
    return sample;
}

static Sample run_frame(const void *operations, Scale scale)
{
    open_aged(operations, scale.count);
    return time_frames(operations, scale, NULL, scale.count);
}

static Sample run_new(const void *operations, Scale scale)
{
    open_new(operations, scale.count, USUAL_KINDS);
    return time_frames(operations, scale, NULL, scale.count);
}

static Sample run_tidy(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    open_aged(ops, scale.count);
    return time_frames(ops, scale, ops->tidy, scale.count);
}

/// In each frame 1% of the entities are respawned, and 4% have Extra while the systems run.
static Sample run_churn(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    enum { EXTRA_SHARES = 25 };
    size_t rounds = rounds_for(4000000, scale);
    size_t respawns = scale.count / 100;
    size_t extras = scale.count / EXTRA_SHARES;
    const Spawn *spawns = random_spawns(SEED_CHURN, rounds * respawns, scale.count, USUAL_KINDS);
    const uint32_t *slots = shuffled_slots(scale.count);
    open_aged(ops, scale.count);
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++) {
        const uint32_t *share = slots + round % EXTRA_SHARES * extras;
        ops->spawn(spawns + round * respawns, respawns, true);
        ops->add_extra(share, extras);
        ops->frame();
        ops->remove_extra(share, extras);
    }
    return finish_sample(ops, scale.count, now() - start, rounds);
}

/// In each frame, 4% of the entities that have Vel are without it while the systems run.
static Sample run_remove_vel(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    enum { SHARES = 25 };
    const Spawn *population = open_aged(ops, scale.count);
    const uint32_t *order = shuffled_slots(scale.count);
    uint32_t *moving = allocate_warm(scale.count, sizeof *moving);
    size_t count = 0, rounds = rounds_for(3000000, scale);
    for (size_t i = 0; i < scale.count; i++)
        if (population[order[i]].kind & HAS_VEL)
            moving[count++] = order[i];
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++) {
        const uint32_t *share = moving + round % SHARES * (count / SHARES);
        ops->set_moving(share, count / SHARES, false);
        ops->frame();
        ops->set_moving(share, count / SHARES, true);
    }
    return finish_sample(ops, scale.count, now() - start, rounds);
}

static Sample run_kinds(const void *operations, Scale scale)
{
    open_of_kinds(operations, scale.count, KIND_COUNT);
    return time_frames(operations, scale, NULL, scale.count);
}

static Sample frames_of_added(const EntityOperations *ops, Scale scale, bool compact)
{
    EntityOperations adding = *ops;
    if (ops->create_and_add)
        adding.spawn = ops->create_and_add;
    open_aged(&adding, scale.count);
    return time_frames(ops, scale, compact ? ops->compact : NULL, scale.count);
}

static Sample run_added(const void *operations, Scale scale)
{
    return frames_of_added(operations, scale, false);
}

static Sample run_added_compact(const void *operations, Scale scale)
{
    return frames_of_added(operations, scale, true);
}

static Sample frames_of_survivors(const EntityOperations *ops, Scale scale, bool compact)
{
    size_t left = (scale.count + 9) / 10;
    open_aged(ops, scale.count);
    ops->destroy(shuffled_slots(scale.count), scale.count - left);
    return time_frames(ops, scale, compact ? ops->compact : NULL, left);
}

static Sample run_survivors(const void *operations, Scale scale)
{
    return frames_of_survivors(operations, scale, false);
}

static Sample run_survivors_compact(const void *operations, Scale scale)
{
    return frames_of_survivors(operations, scale, true);
}

/* ---- A world as a value ---- */

static Sample run_copy(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    open_aged(ops, scale.count);
    Sample sample = repeat_pass(ops, scale.count, ops->world.copy, rounds_for(10000000, scale));
    ops->world.use_second();
    sample.checksum = checksum(ops, scale.count);
    return sample;
}

static Sample run_hash(const void *operations, Scale scale)
{
    const EntityOperations *ops = operations;
    open_aged(ops, scale.count);
    return repeat_pass(ops, scale.count, ops->world.hash, rounds_for(3000000, scale));
}

/// Through a file, which a save syncs to the disk.
static Sample save_and_load(const EntityOperations *ops, Scale scale, bool times_load)
{
    const char *folder = getenv("TMPDIR");
    char path[4096];
    snprintf(path, sizeof path, "%s/mortise-bench-%ld.sav", folder ? folder : "/tmp", (long)getpid());
    open_aged(ops, scale.count);
    int64_t start = now();
    ops->world.save(path);
    int64_t saved = now();
    ops->world.load(path);
    int64_t loaded = now();
    remove(path);
    ops->world.use_second();
    return finish_sample(ops, scale.count, times_load ? loaded - saved : saved - start, 1);
}

static Sample run_save(const void *operations, Scale scale)
{
    return save_and_load(operations, scale, false);
}

static Sample run_load(const void *operations, Scale scale)
{
    return save_and_load(operations, scale, true);
}

static const Workload workloads[] = {
    {"create", "Create, one at a time", run_create, NULL},
    {"create-many", "Create, many at once", run_create_many, NULL},
    {"get", "Get, in random order", run_get, NULL},
    {"get-checked", "Get, with the peers checking too", run_get_checked, NULL},
    {"add-remove", "Add and remove one", run_add_remove, NULL},
    {"destroy", "Destroy, in random order", run_destroy, NULL},
    {"move", "Pos+Vel over all", run_move, NULL},
    {"frame", "Frame", run_frame, NULL},
    {"frame-next", "Frame, by `next`", run_frame, NULL},
    {"frame-spans", "Frame, by spans", run_frame, NULL},
    {"frame-new", "Frame, before any respawn", run_new, NULL},
    {"frame-tidy", "Frame, after `tidy`", run_tidy, "The `tidy`, once"},
    {"frame-churn", "Frame with churn", run_churn, NULL},
    {"frame-remove-vel", "Frame, 4% lose and regain Vel", run_remove_vel, NULL},
    {"frame-64-kinds", "Frame, 64 kinds", run_kinds, NULL},
    {"frame-added", "Frame, built by create and add", run_added, NULL},
    {"frame-added-compact", "Frame, built by create and add, after `compact`", run_added_compact,
     "The `compact`, once"},
    {"frame-survivors", "Frame, after 90% died", run_survivors, NULL},
    {"frame-survivors-compact", "Frame, after 90% died and `compact`", run_survivors_compact,
     "The `compact`, once"},
    {"copy", "Copy a world", run_copy, NULL},
    {"hash", "Hash a world", run_hash, NULL},
    {"save", "Save to a file", run_save, NULL},
    {"load", "Load from a file", run_load, NULL},
};

static Contenders (*const sources[])(void) = {
    entities_arrays,     entities_direct,      entities_packed,
#ifdef BENCH_HAS_ENTT
    entities_entt_views, entities_entt_groups,
#endif
#ifdef BENCH_HAS_FLECS
    entities_flecs,
#endif
#ifdef BENCH_HAS_PICO
    entities_pico,
#endif
};

const Family entities_family = {"Entities and components", workloads, COUNT_OF(workloads), sources,
                                COUNT_OF(sources)};
