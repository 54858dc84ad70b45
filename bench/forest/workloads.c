/* The workloads on trees of transforms. Each but the destroy ends in a flush that is timed, so work that a
 * library puts off still counts. */
#include "harness/toolkit.h"
#include "operations.h"

#include <string.h>

/// Rounds take their values from this many places in the script in turn, so each round changes them.
enum { POSE_SHIFTS = 7 };

typedef struct Forest {
    const ForestOperations *ops;
    size_t trees, count;
    const uint32_t *parents;
    const MrtTrs3 *locals; ///< POSE_SHIFTS more than there are nodes.
} Forest;

static float random_between(uint64_t *state, float low, float high)
{
    return low + (high - low) * (float)random_below(state, 4096) / 4096;
}

static MrtVec3 random_vector(uint64_t *state, float low, float high)
{
    float x = random_between(state, low, high);
    float y = random_between(state, low, high);
    return (MrtVec3){x, y, random_between(state, low, high)};
}

static const MrtTrs3 *random_poses(size_t count)
{
    uint64_t state = SEED_POSES;
    MrtTrs3 *poses = allocate_warm(count, sizeof *poses);
    for (size_t i = 0; i < count; i++) {
        MrtVec3 angles = random_vector(&state, -180, 180);
        poses[i].rotation = mrt_quat_from_euler((MrtEuler){angles.x, angles.y, angles.z});
        poses[i].position = random_vector(&state, -10, 10);
        poses[i].scale = random_vector(&state, 0.75f, 1.25f);
    }
    return poses;
}

/// Opens an empty world, and plans whole trees in which each node is under a random earlier one.
static Forest plan(const ForestOperations *ops, Scale scale)
{
    size_t trees = (scale.count + TREE_NODES - 1) / TREE_NODES, count = trees * TREE_NODES;
    uint64_t state = SEED_TREES;
    uint32_t *parents = allocate_warm(count, sizeof *parents);
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t place = slot % TREE_NODES;
        parents[slot] = place ? slot - place + random_below(&state, place) : NO_PARENT;
    }
    ops->open(count);
    return (Forest){ops, trees, count, parents, random_poses(count + POSE_SHIFTS)};
}

static void build_forest(const Forest *forest)
{
    forest->ops->build(forest->parents, forest->locals, forest->count);
    forest->ops->flush();
}

static Forest built_forest(const ForestOperations *ops, Scale scale)
{
    Forest forest = plan(ops, scale);
    build_forest(&forest);
    return forest;
}

static uint64_t checksum(const Forest *forest)
{
    uint64_t hash = forest->count;
    for (uint32_t slot = 0; slot < forest->count; slot++) {
        MrtTrs3 value = {0};
        hash = mix(hash, forest->ops->read(slot, &value));
        uint32_t words[sizeof value / sizeof(uint32_t)];
        memcpy(words, &value, sizeof words);
        for (size_t i = 0; i < sizeof words / sizeof words[0]; i++)
            hash = mix(hash, words[i]);
    }
    return hash;
}

static Sample finish_sample(const Forest *forest, int64_t elapsed, size_t units)
{
    return (Sample){.nanoseconds = (double)elapsed / (double)units, .checksum = checksum(forest)};
}

/// Each round moves the next `share` of the candidates, and flushes.
static Sample move_in_rounds(const Forest *forest, Scale scale, const uint32_t *candidates, size_t count,
                             size_t share)
{
    size_t rounds = rounds_for(5000000, scale), shares = share ? count / share : 1;
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++) {
        const MrtTrs3 *locals = forest->locals + 1 + round % POSE_SHIFTS;
        forest->ops->set_locals(candidates + round % shares * share, locals, share);
        forest->ops->flush();
    }
    return finish_sample(forest, now() - start, forest->count * rounds);
}

static Sample run_build_forest(const void *ops, Scale scale)
{
    Forest forest = plan(ops, scale);
    int64_t start = now();
    build_forest(&forest);
    return finish_sample(&forest, now() - start, forest.count);
}

static Sample move_roots(const Forest *forest, Scale scale)
{
    uint32_t *roots = allocate_warm(forest->trees, sizeof *roots);
    for (uint32_t tree = 0; tree < forest->trees; tree++)
        roots[tree] = tree * TREE_NODES;
    return move_in_rounds(forest, scale, roots, forest->trees, forest->trees);
}

static Sample run_roots(const void *ops, Scale scale)
{
    Forest forest = built_forest(ops, scale);
    return move_roots(&forest, scale);
}

static Sample move_children_first(const ForestOperations *ops, Scale scale, bool compact)
{
    ForestOperations reversed = *ops;
    if (ops->build_children_first)
        reversed.build = ops->build_children_first;
    Forest forest = built_forest(&reversed, scale);
    double preparation = time_step(compact ? ops->compact : NULL, forest.count);
    Sample sample = move_roots(&forest, scale);
    sample.preparation = preparation;
    return sample;
}

static Sample run_children_first(const void *ops, Scale scale)
{
    return move_children_first(ops, scale, false);
}

static Sample run_children_first_compact(const void *ops, Scale scale)
{
    return move_children_first(ops, scale, true);
}

static Sample run_leaves(const void *ops, Scale scale)
{
    Forest forest = built_forest(ops, scale);
    bool *is_parent = allocate_cold(forest.count, sizeof *is_parent);
    for (size_t slot = 0; slot < forest.count; slot++) {
        if (forest.parents[slot] != NO_PARENT)
            is_parent[forest.parents[slot]] = true;
    }
    const uint32_t *slots = shuffled_slots(forest.count);
    uint32_t *leaves = allocate_warm(forest.count, sizeof *leaves);
    size_t count = 0;
    for (size_t i = 0; i < forest.count; i++) {
        if (!is_parent[slots[i]])
            leaves[count++] = slots[i];
    }
    return move_in_rounds(&forest, scale, leaves, count, (count + 99) / 100);
}

static Sample run_idle(const void *ops, Scale scale)
{
    Forest forest = built_forest(ops, scale);
    size_t rounds = scale.brief ? 3 : 10000;
    int64_t start = now();
    for (size_t round = 0; round < rounds; round++)
        forest.ops->flush();
    return finish_sample(&forest, now() - start, rounds);
}

/// One node in a hundred gets a new parent.
static Sample run_reparent(const void *ops, Scale scale)
{
    Forest forest = built_forest(ops, scale);
    size_t count = (forest.count + 99) / 100;
    uint64_t state = SEED_REPARENTING;
    Reparenting *moves = allocate_warm(count, sizeof *moves);
    for (size_t i = 0; i < count; i++) {
        // The parent is in any tree, but at an earlier place in it, which rules out a cycle.
        uint32_t place = 1 + random_below(&state, TREE_NODES - 1);
        uint32_t parent_place = random_below(&state, place);
        moves[i].slot = random_below(&state, forest.trees) * TREE_NODES + place;
        moves[i].parent = random_below(&state, forest.trees) * TREE_NODES + parent_place;
    }
    int64_t start = now();
    forest.ops->reparent(moves, count);
    forest.ops->flush();
    return finish_sample(&forest, now() - start, count);
}

/// The trees go in random order. A checksum halfway shows that the right ones went.
static Sample run_destroy_forest(const void *ops, Scale scale)
{
    Forest forest = built_forest(ops, scale);
    const uint32_t *trees = shuffled_slots(forest.trees);
    size_t half = forest.trees / 2;
    int64_t start = now();
    forest.ops->destroy_trees(trees, half);
    int64_t first_half = now() - start;
    uint64_t halfway = checksum(&forest);
    start = now();
    forest.ops->destroy_trees(trees + half, forest.trees - half);
    Sample sample = finish_sample(&forest, first_half + now() - start, forest.count);
    sample.checksum = mix(sample.checksum, halfway);
    return sample;
}

static const Workload workloads[] = {
    {"forest-build", "Forest: build", run_build_forest, NULL},
    {"forest-roots", "Forest: all roots move", run_roots, NULL},
    {"forest-roots-threads", "Forest: all roots move, Mortise on two threads", run_roots, NULL},
    {"forest-children-first", "Forest: roots move, children made first", run_children_first, NULL},
    {"forest-children-first-compact", "Forest: children made first, after `compact`",
     run_children_first_compact, "The `compact`, once"},
    {"forest-leaves", "Forest: 1% of leaves move", run_leaves, NULL},
    {"forest-idle", "Forest: nothing moves, per flush", run_idle, NULL},
    {"forest-reparent", "Forest: reparent, per move", run_reparent, NULL},
    {"forest-destroy", "Forest: destroy", run_destroy_forest, NULL},
};

static Contenders (*const sources[])(void) = {
    forest_arrays,     forest_mortise,
#ifdef BENCH_HAS_ENTT
    forest_entt_group, forest_entt_linked,
#endif
#ifdef BENCH_HAS_FLECS
    forest_flecs,      forest_flecs_linked,
#endif
#ifdef BENCH_HAS_PICO
    forest_pico,
#endif
};

const Family forest_family = {"Transforms", workloads, COUNT_OF(workloads), sources, COUNT_OF(sources)};
