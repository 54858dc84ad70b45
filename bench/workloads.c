#include "workloads.h"

#include "forest.h"
#include "playback.h"
#include "toolkit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const unsigned kind_types[KIND_COUNT] = {
    HAS_POS | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_DATA,
    HAS_POS | HAS_DATA | HAS_HEALTH | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_HEALTH | HAS_DAMAGE | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_DATA | HAS_HEALTH | HAS_DAMAGE | HAS_SPRITE,
    [KIND_MOVER] = HAS_POS | HAS_VEL,
};

/* ---- Scripts: the seeded choices, all made before the clock starts ---- */

static Birth *random_births(Seed seed, size_t count, size_t slot_count)
{
    uint64_t state = seed;
    Birth *births = allocate_warm(count, sizeof *births);
    for (size_t i = 0; i < count; i++) {
        births[i].slot = random_below(&state, slot_count);
        births[i].kind = random_below(&state, KIND_MOVER);
    }
    return births;
}

/* ---- Worlds and checksums ---- */

static void open_movers(const Operations *ops, size_t count)
{
    ops->open(count);
    ops->create_movers(count);
}

static void settle(const Operations *ops)
{
    if (ops->settle)
        ops->settle();
}

/// Entities of random kinds, after as many random respawns as there are entities.
static void open_aged(const Operations *ops, size_t count)
{
    Birth *population = random_births(SEED_POPULATION, count, count);
    for (uint32_t slot = 0; slot < count; slot++)
        population[slot].slot = slot;
    ops->open(count);
    ops->spawn(population, count, false);
    ops->spawn(random_births(SEED_AGEING, count, count), count, true);
    settle(ops);
}

static uint64_t checksum(const Operations *ops, size_t count)
{
    uint64_t hash = count;
    for (uint32_t slot = 0; slot < count; slot++) {
        Snapshot snapshot = {0};
        hash = mix(hash, ops->read(slot, &snapshot));
        uint64_t words[sizeof snapshot / sizeof(uint64_t)];
        _Static_assert(sizeof words == sizeof snapshot, "A snapshot is a whole number of words");
        memcpy(words, &snapshot, sizeof words);
        for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
            hash = mix(hash, words[i]);
    }
    return hash;
}

/// The sample of a workload that took `elapsed` for some rounds, with the checksum of the world it left.
static Sample conclude(const Operations *ops, size_t count, int64_t elapsed, size_t rounds)
{
    return (Sample){(double)elapsed / ((double)count * (double)rounds), checksum(ops, count)};
}

static Sample repeat_pass(const Operations *ops, size_t count, void (*pass)(void), size_t rounds)
{
    pass(); // The first pass may fill a query's cache, which a game does only once.
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        pass();
    return conclude(ops, count, now() - start, rounds);
}

/* ---- The workloads ---- */

static bool can_create(const Operations *ops)
{
    return ops->create_movers;
}

static Sample run_create(const Operations *ops, Scale scale)
{
    ops->open(scale.count);
    int64_t start = now();
    ops->create_movers(scale.count);
    return conclude(ops, scale.count, now() - start, 1);
}

static bool can_get(const Operations *ops)
{
    return ops->create_movers && ops->get;
}

static Sample run_get(const Operations *ops, Scale scale)
{
    const uint32_t *slots = shuffled_slots(scale.count);
    size_t rounds = rounds_for(1000000, scale);
    open_movers(ops, scale.count);
    uint64_t sum = 0;
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        sum += ops->get(slots, scale.count);
    Sample sample = conclude(ops, scale.count, now() - start, rounds);
    sample.checksum = mix(sample.checksum, sum);
    return sample;
}

static bool can_toggle(const Operations *ops)
{
    return ops->create_movers && ops->add_extra && ops->remove_extra;
}

static Sample run_toggle(const Operations *ops, Scale scale)
{
    const uint32_t *slots = shuffled_slots(scale.count);
    open_movers(ops, scale.count);
    int64_t start = now();
    ops->add_extra(slots, scale.count);
    int64_t adding = now() - start;
    uint64_t with_extra = checksum(ops, scale.count);
    start = now();
    ops->remove_extra(slots, scale.count);
    Sample sample = conclude(ops, scale.count, adding + now() - start, 1);
    sample.checksum = mix(sample.checksum, with_extra);
    return sample;
}

static bool can_destroy(const Operations *ops)
{
    return ops->create_movers && ops->destroy_movers;
}

static Sample run_destroy(const Operations *ops, Scale scale)
{
    const uint32_t *slots = shuffled_slots(scale.count);
    open_movers(ops, scale.count);
    int64_t start = now();
    ops->destroy_movers(slots, scale.count);
    return conclude(ops, scale.count, now() - start, 1);
}

static bool can_move(const Operations *ops)
{
    return ops->create_movers && ops->move;
}

static Sample run_move(const Operations *ops, Scale scale)
{
    open_movers(ops, scale.count);
    return repeat_pass(ops, scale.count, ops->move, rounds_for(20000000, scale));
}

static bool can_frame(const Operations *ops)
{
    return ops->spawn && ops->frame;
}

static Sample run_frame(const Operations *ops, Scale scale)
{
    open_aged(ops, scale.count);
    return repeat_pass(ops, scale.count, ops->frame, rounds_for(5000000, scale));
}

static bool can_churn(const Operations *ops)
{
    return can_frame(ops) && ops->add_extra && ops->remove_extra;
}

/// In each frame 1% of the entities are respawned, and 4% have Extra while the systems run.
static Sample run_churn(const Operations *ops, Scale scale)
{
    enum { EXTRA_SHARES = 25 };
    size_t rounds = rounds_for(4000000, scale);
    size_t respawns = scale.count / 100;
    size_t extras = scale.count / EXTRA_SHARES;
    const Birth *births = random_births(SEED_CHURN, rounds * respawns, scale.count);
    const uint32_t *slots = shuffled_slots(scale.count);
    open_aged(ops, scale.count);
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++) {
        const uint32_t *share = slots + round % EXTRA_SHARES * extras;
        ops->spawn(births + round * respawns, respawns, true);
        ops->add_extra(share, extras);
        ops->frame();
        ops->remove_extra(share, extras);
    }
    return conclude(ops, scale.count, now() - start, rounds);
}

static bool can_copy(const Operations *ops)
{
    return ops->spawn && ops->twin.copy;
}

static Sample run_copy(const Operations *ops, Scale scale)
{
    open_aged(ops, scale.count);
    Sample sample = repeat_pass(ops, scale.count, ops->twin.copy, rounds_for(10000000, scale));
    ops->twin.adopt();
    sample.checksum = checksum(ops, scale.count);
    return sample;
}

static bool can_save(const Operations *ops)
{
    return ops->spawn && ops->twin.save && ops->twin.load;
}

/// Through a file, which a save syncs to the disk.
static Sample save_and_load(const Operations *ops, Scale scale, bool times_load)
{
    const char *folder = getenv("TMPDIR");
    char path[4096];
    snprintf(path, sizeof path, "%s/mortise-bench-%ld.sav", folder ? folder : "/tmp", (long)getpid());
    open_aged(ops, scale.count);
    int64_t start = now();
    ops->twin.save(path);
    int64_t saved = now();
    ops->twin.load(path);
    int64_t loaded = now();
    remove(path);
    ops->twin.adopt();
    return conclude(ops, scale.count, times_load ? loaded - saved : saved - start, 1);
}

static Sample run_save(const Operations *ops, Scale scale)
{
    return save_and_load(ops, scale, false);
}

static Sample run_load(const Operations *ops, Scale scale)
{
    return save_and_load(ops, scale, true);
}

const Workload workloads[] = {
    {"create", "Create with two components", {.speedup = 3}, can_create, run_create},
    {"get", "Get, in random order", {.speedup = 3}, can_get, run_get},
    {"toggle", "Add and remove one", {.speedup = 5}, can_toggle, run_toggle},
    {"destroy", "Destroy, in random order", {.speedup = 4}, can_destroy, run_destroy},
    {"move", "Pos+Vel over all", {.speedup = 1, .limit_slack = 1.1}, can_move, run_move},
    {"frame", "Frame", {.speedup = 1}, can_frame, run_frame},
    {"churn", "Frame with churn", {.speedup = 3}, can_churn, run_churn},
    {"plant", "Forest: build", {.speedup = 2}, has_forest, run_plant},
    {"roots", "Forest: all roots move", {.speedup = 1.2}, has_forest, run_roots},
    {"leaves", "Forest: 1% of leaves move", {.speedup = 20}, has_forest, run_leaves},
    {"still", "Forest: nothing moves", {.note = "constant time"}, has_forest, run_still},
    {"reparent", "Forest: reparent, each", {.speedup = 20}, can_reshape_forest, run_reparent},
    {"fell", "Forest: destroy", {.speedup = 5}, can_reshape_forest, run_fell},
    {"copy", "Copy a world", {.limit_slack = 1.5}, can_copy, run_copy},
    {"save", "Save to a file", {.most_nanoseconds = 1000}, can_save, run_save},
    {"load", "Load from a file", {.most_nanoseconds = 1000}, can_save, run_load},
    {"tracks", "Timeline: what is active", {.limit_slack = 1.5}, has_timeline, run_all_tracks},
    {"track", "Timeline: on one track", {.limit_slack = 1.5}, has_timeline, run_one_track},
    {"untidy", "Timeline: not in tree order", {.note = NULL}, has_timeline, run_untidy_tracks},
};

const size_t workload_count = sizeof workloads / sizeof workloads[0];
