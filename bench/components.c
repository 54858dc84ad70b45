#include "components.h"

#include "toolkit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const unsigned usual_kinds[] = {
    HAS_POS | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_DATA,
    HAS_POS | HAS_DATA | HAS_HEALTH | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_HEALTH | HAS_DAMAGE | HAS_SPRITE,
    HAS_POS | HAS_VEL | HAS_DATA | HAS_HEALTH | HAS_DAMAGE | HAS_SPRITE,
};

enum { USUAL_KINDS = sizeof usual_kinds / sizeof usual_kinds[0], FRAME_VISITS = 3000000 };

/* ---- Scripts: the seeded choices, all made before the clock starts ---- */

static Birth *random_births(Seed seed, size_t count, size_t slot_count, size_t kinds)
{
    uint64_t state = seed;
    Birth *births = allocate_warm(count, sizeof *births);
    for (size_t i = 0; i < count; i++) {
        births[i].slot = random_below(&state, slot_count);
        uint32_t choice = random_below(&state, kinds);
        births[i].kind = kinds == USUAL_KINDS ? usual_kinds[choice] : choice;
    }
    return births;
}

/* ---- Worlds and checksums ---- */

static void open_movers(const Operations *ops, size_t count)
{
    ops->open(count);
    ops->create_movers(count);
}

static void sort_for_loops(const Operations *ops)
{
    if (ops->sort_for_loops)
        ops->sort_for_loops();
}

/// Movers that a pass over the slots meets in random order. Returns the slots.
static const uint32_t *open_shuffled(const Operations *ops, size_t count)
{
    uint32_t *slots = allocate_warm(count, sizeof *slots);
    for (uint32_t slot = 0; slot < count; slot++)
        slots[slot] = slot;
    open_movers(ops, count);
    ops->shuffle(shuffled_slots(count), count);
    return slots;
}

/// Entities of random kinds, after as many random respawns as there are entities. Returns what each slot
/// holds.
static const Birth *open_of_kinds(const Operations *ops, size_t count, size_t kinds)
{
    Birth *population = random_births(SEED_POPULATION, count, count, kinds);
    const Birth *respawns = random_births(SEED_AGEING, count, count, kinds);
    for (uint32_t slot = 0; slot < count; slot++)
        population[slot].slot = slot;
    ops->open(count);
    ops->spawn(population, count, false);
    ops->spawn(respawns, count, true);
    sort_for_loops(ops);
    for (size_t i = 0; i < count; i++)
        population[respawns[i].slot] = respawns[i];
    return population;
}

static const Birth *open_aged(const Operations *ops, size_t count)
{
    return open_of_kinds(ops, count, USUAL_KINDS);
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
static Sample finish_sample(const Operations *ops, size_t count, int64_t elapsed, size_t rounds)
{
    return (Sample){(double)elapsed / ((double)count * (double)rounds), checksum(ops, count)};
}

static Sample repeat_pass(const Operations *ops, size_t count, void (*pass)(void), size_t rounds)
{
    pass(); // The first pass may fill a query's cache, which a game does only once.
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        pass();
    return finish_sample(ops, count, now() - start, rounds);
}

/* ---- The workloads ---- */

bool can_create(const Operations *ops)
{
    return ops->create_movers;
}

Sample run_create(const Operations *ops, Scale scale)
{
    ops->open(scale.count);
    int64_t start = now();
    ops->create_movers(scale.count);
    return finish_sample(ops, scale.count, now() - start, 1);
}

bool can_get(const Operations *ops)
{
    return ops->create_movers && ops->get;
}

Sample run_get(const Operations *ops, Scale scale)
{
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

bool can_get_checked(const Operations *ops)
{
    return ops->create_movers && ops->checked_get;
}

Sample run_get_checked(const Operations *ops, Scale scale)
{
    Operations checking = *ops;
    checking.get = ops->checked_get;
    return run_get(&checking, scale);
}

bool can_toggle(const Operations *ops)
{
    return ops->create_movers && ops->add_extra && ops->remove_extra;
}

Sample run_toggle(const Operations *ops, Scale scale)
{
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

bool can_destroy(const Operations *ops)
{
    return ops->create_movers && ops->destroy;
}

Sample run_destroy(const Operations *ops, Scale scale)
{
    const uint32_t *slots = open_shuffled(ops, scale.count);
    int64_t start = now();
    ops->destroy(slots, scale.count);
    return finish_sample(ops, scale.count, now() - start, 1);
}

bool can_move(const Operations *ops)
{
    return ops->create_movers && ops->move;
}

Sample run_move(const Operations *ops, Scale scale)
{
    open_movers(ops, scale.count);
    return repeat_pass(ops, scale.count, ops->move, rounds_for(20000000, scale));
}

bool can_frame(const Operations *ops)
{
    return ops->spawn && ops->frame;
}

Sample run_frame(const Operations *ops, Scale scale)
{
    open_aged(ops, scale.count);
    return repeat_pass(ops, scale.count, ops->frame, rounds_for(FRAME_VISITS, scale));
}

bool can_churn(const Operations *ops)
{
    return can_frame(ops) && ops->add_extra && ops->remove_extra;
}

/// In each frame 1% of the entities are respawned, and 4% have Extra while the systems run.
Sample run_churn(const Operations *ops, Scale scale)
{
    enum { EXTRA_SHARES = 25 };
    size_t rounds = rounds_for(4000000, scale);
    size_t respawns = scale.count / 100;
    size_t extras = scale.count / EXTRA_SHARES;
    const Birth *births = random_births(SEED_CHURN, rounds * respawns, scale.count, USUAL_KINDS);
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
    return finish_sample(ops, scale.count, now() - start, rounds);
}

/* ---- What is bad for Mortise's design ---- */

bool can_reshape(const Operations *ops)
{
    return can_frame(ops) && ops->set_moving;
}

/// In each frame, 4% of the entities that have Vel are without it while the systems run.
Sample run_rejoin(const Operations *ops, Scale scale)
{
    enum { SHARES = 25 };
    const Birth *population = open_aged(ops, scale.count);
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

Sample run_assembled(const Operations *ops, Scale scale)
{
    Operations assembling = *ops;
    if (ops->assemble)
        assembling.spawn = ops->assemble;
    return run_frame(&assembling, scale);
}

Sample run_kinds(const Operations *ops, Scale scale)
{
    open_of_kinds(ops, scale.count, KIND_COUNT);
    return repeat_pass(ops, scale.count, ops->frame, rounds_for(FRAME_VISITS, scale));
}

/// The time is for each entity that is left.
Sample run_thinned(const Operations *ops, Scale scale)
{
    size_t left = (scale.count + 9) / 10;
    open_aged(ops, scale.count);
    ops->destroy(shuffled_slots(scale.count), scale.count - left);
    Sample sample = repeat_pass(ops, scale.count, ops->frame, rounds_for(FRAME_VISITS, scale));
    sample.nanoseconds *= (double)scale.count / (double)left;
    return sample;
}

/* ---- A world as a value ---- */

bool can_copy(const Operations *ops)
{
    return ops->spawn && ops->twin.copy;
}

Sample run_copy(const Operations *ops, Scale scale)
{
    open_aged(ops, scale.count);
    Sample sample = repeat_pass(ops, scale.count, ops->twin.copy, rounds_for(10000000, scale));
    ops->twin.use_as_world();
    sample.checksum = checksum(ops, scale.count);
    return sample;
}

bool can_save(const Operations *ops)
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
    ops->twin.use_as_world();
    return finish_sample(ops, scale.count, times_load ? loaded - saved : saved - start, 1);
}

Sample run_save(const Operations *ops, Scale scale)
{
    return save_and_load(ops, scale, false);
}

Sample run_load(const Operations *ops, Scale scale)
{
    return save_and_load(ops, scale, true);
}
