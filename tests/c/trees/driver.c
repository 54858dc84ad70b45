/* Seeded runs of random operations. RANDOM_SEED in the environment chooses other runs. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Plan {
    int capacity, steps;
    bool reads;
    /// Runs after each step, and may replace run->w. May be NULL.
    void (*between_steps)(Run *run);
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
    {.capacity = 20, .steps = 1500, .between_steps = read_everything},
    {.capacity = MAX_ENTITIES, .steps = 500, .reads = true},
};

/// Each hierarchy alone, and with each other one.
static const int pairs[][2] = {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {0, 1},
                               {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};

static void check(const Run *run)
{
    const char *fault = grove_world_validate(run->w);
    if (fault)
        fail_at(__FILE__, __LINE__, fault);
    model_compare(&run->model, run->w);
    require(claim_error(MRT_OK));
}

static void follow(Plan plan, const int pair[2], unsigned long long seed)
{
    static char circumstances[100];
    set_circumstances(circumstances);
    Run run = {.random = {seed * 100 + (unsigned)(pair[0] * HIERARCHIES + pair[1])},
               .model.capacity = plan.capacity,
               .in_use = {pair[0], pair[1]},
               .reads = plan.reads};
    run.w = grove_world_create(
        &(MrtWorldDesc){.capacity = (size_t)plan.capacity, .on_error = record_error, .on_loop = record_loop});
    require(run.w);
    for (int i = 0; i < plan.steps; i++) {
        (void)snprintf(circumstances, sizeof circumstances,
                       "Seed %llu, capacity %d, hierarchies %d and %d, step %d.", seed, plan.capacity,
                       pair[0], pair[1], i);
        operate(&run);
        check(&run);
        if (plan.between_steps) {
            plan.between_steps(&run);
            check(&run);
        }
        if (i % 100 == 99)
            read_everything(&run);
    }
    grove_world_destroy(run.w);
}

START_TEST(trees_agree_with_a_naive_model)
{
    const char *seed = getenv("RANDOM_SEED");
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        follow(plans[_i], pairs[i], seed ? strtoull(seed, NULL, 10) : 1);
}
END_TEST

TCase *random_tests(void)
{
    TCase *test_case = make_case("random", TESTS(NULL));
    tcase_add_loop_test(test_case, trees_agree_with_a_naive_model, 0, (int)COUNT_OF(plans));
    return test_case;
}
