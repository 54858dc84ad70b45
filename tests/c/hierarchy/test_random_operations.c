/* Seeded runs of random operations. RANDOM_SEED in the environment chooses other runs. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Plan {
    int capacity, steps;
    bool reads;
    bool reads_everything; ///< After each step.
    bool replaced;         ///< Whether two more runs keep in step: one through copies, and one through saves.
} Plan;

static void read_everything(Run *run)
{
    const Model *m = &run->model;
    for (int t = 0; t < TRANSFORMS; t++)
        for (int e = 0; e < m->capacity; e++)
            if (m->records[e].values[t].present)
                require(same_map(transforms[t].world(run->w, model_handle(m, e)), model_world(m, t, e)));
}

static const Plan plans[] = {
    {.capacity = 6, .steps = 3000, .reads = true},
    {.capacity = 12, .steps = 2000},
    {.capacity = 20, .steps = 1500, .reads_everything = true},
    {.capacity = MAX_ENTITIES, .steps = 500, .reads = true},
    {.capacity = 12, .steps = 200, .reads = true, .replaced = true},
    {.capacity = MAX_ENTITIES, .steps = 50, .reads = true, .replaced = true},
};

/// Each hierarchy alone, and with each other one.
static const int pairs[][2] = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {0, 1},
                               {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};

static void check(const Run *run)
{
    const char *fault = graph_world_validate(run->w);
    if (fault)
        fail_at(__FILE__, __LINE__, fault);
    model_compare(&run->model, run->w);
    require(claim_error(MRT_OK));
}

static GraphWorld *new_world(int capacity)
{
    GraphWorld *w = graph_world_create(
        &(MrtWorldDesc){.capacity = (size_t)capacity, .on_error = record_error, .on_loop = record_loop});
    require(w);
    return w;
}

// Fills a world with other trees, whose values are partly composed.
static void fill_with_other_state(GraphWorld *w, int capacity, Random *random)
{
    MrtEntity made[MAX_ENTITIES];
    uint32_t count = random_below(random, (uint32_t)capacity + 1);
    graph_world_clear(w);
    graph_entity_spawn(w, GRAPH_MASK_NONE, count, made);
    for (const Transform *t = transforms; t < transforms + HIERARCHIES; t++) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t choices = hierarchies[t->hierarchy].reports ? count : i;
            hierarchies[t->hierarchy].set_parent(w, made[i],
                                                 choices ? made[random_below(random, choices)] : MRT_NULL);
            t->add(w, made[i]);
            t->set_local(w, made[i], offset((int)i, 1));
            if (random_below(random, 8) == 0)
                t->pin(w, made[i]);
        }
        if (random_below(random, 2))
            t->flush(w);
    }
}

// The state leaves the world and comes back, so that the model's ticks still belong to it.
static void replace_world(Run *run, GraphWorld *spare, bool by_copy)
{
    Model *m = &run->model;
    Random random = run->random;
    size_t size = graph_world_save_size(run->w);
    void *data = malloc(size);
    require(data);
    if (by_copy)
        fill_with_other_state(spare, m->capacity, &random);
    require((by_copy ? graph_world_copy(spare, run->w) : graph_world_save_memory(run->w, data, size)) ==
            MRT_OK);
    fill_with_other_state(run->w, m->capacity, &random);
    require((by_copy ? graph_world_copy(run->w, spare) : graph_world_load_memory(run->w, data, size)) ==
            MRT_OK);
    free(data);
    for (int e = 0; e < m->capacity; e++)
        for (int t = 0; t < TRANSFORMS; t++)
            m->records[e].values[t].changed_in = m->era;
    check(run);
}

static void follow(Plan plan, const int pair[2], unsigned long long seed)
{
    enum { PLAIN, COPIED, LOADED, RUNS };
    static char circumstances[100];
    static Run runs[RUNS];
    set_circumstances(circumstances);
    int count = plan.replaced ? RUNS : 1;
    GraphWorld *spare = new_world(plan.capacity);
    for (int r = 0; r < count; r++)
        runs[r] = (Run){.w = new_world(plan.capacity),
                        .random = {seed * 100 + (unsigned)(pair[0] * HIERARCHIES + pair[1])},
                        .model.capacity = plan.capacity,
                        .in_use = {pair[0], pair[1]},
                        .reads = plan.reads};
    for (int i = 0; i < plan.steps; i++) {
        for (int r = 0; r < count; r++) {
            Run *run = &runs[r];
            (void)snprintf(circumstances, sizeof circumstances,
                           "Seed %llu, capacity %d, hierarchies %d and %d, run %d, step %d.", seed,
                           plan.capacity, pair[0], pair[1], r, i);
            operate(run);
            check(run);
            if (r != PLAIN) {
                require(graph_world_hash(run->w) == graph_world_hash(runs[PLAIN].w));
                replace_world(run, spare, r == COPIED);
            }
            if (plan.reads_everything || i % 100 == 99) {
                read_everything(run);
                check(run);
            }
        }
    }
    for (int r = 0; r < count; r++)
        graph_world_destroy(runs[r].w);
    graph_world_destroy(spare);
}

LOOP_TEST(trees_agree_with_a_naive_model, COUNT_OF(plans))
{
    const char *seed = getenv("RANDOM_SEED");
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        follow(plans[_i], pairs[i], seed ? strtoull(seed, NULL, 10) : 1);
}
