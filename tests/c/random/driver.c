/* Seeded runs of random operations. RANDOM_SEED in the environment chooses other runs. */
#include "run.h"

#include <stdio.h>
#include <stdlib.h>

enum { NESTED_STEPS = 20 };

typedef struct Plan {
    size_t capacity;
    int steps;
    /// Runs after each outermost step, when no loop or hook is open, and may replace run->w. May be NULL.
    void (*between_steps)(Run *run);
} Plan;

static const Plan plans[] = {
    {.capacity = 3, .steps = 3000},   {.capacity = 20, .steps = 6000},  {.capacity = 64, .steps = 3000},
    {.capacity = 150, .steps = 1000}, {.capacity = 1024, .steps = 200}, {.capacity = 1100, .steps = 200},
    {.capacity = 2048, .steps = 120}, {.capacity = 2500, .steps = 120},
};

static void check(Run *run)
{
    const char *fault = sample_world_validate(run->w);
    if (fault)
        fail_at(__FILE__, __LINE__, fault);
    require(claim_error(MRT_OK));
    if (run->hook_depth == 0)
        model_compare(&run->model, run->w);
    else
        model_compare_entity(&run->model, run->w, run->focus);
}

void step(Run *run)
{
    if (run->steps_left == 0)
        return;
    run->steps_left--;
    run->steps_in_hooks += run->hook_depth > 0;
    run->steps_in_loops += run->loop_depth > 0;
    operate(run);
    catch_up(run);
    check(run);
}

/// Every value that was announced must get its `removed` hook, or the model refuses to let it go.
static void tear_down(Run *run)
{
    Model *model = &run->model;
    for (Record *record = model->records; record < model->records + model->end; record++)
        record->dying = record->alive;
    model->clearing = true;
    run->steps_left = NESTED_STEPS;
    sample_world_destroy(run->w);
    for (Record *record = model->records; record < model->records + model->end; record++) {
        if (record->alive)
            model_destroy(model, record);
    }
}

static void follow(Plan plan, unsigned long long seed)
{
    static char circumstances[80];
    set_circumstances(circumstances);
    Run *run = calloc(1, sizeof *run);
    require(run);
    run->random.state = seed + plan.capacity * 0x100000001u;
    run->model.capacity = plan.capacity;
    run->w = sample_world_create(&(MrtWorldDesc){.capacity = plan.capacity, .on_error = record_error});
    require(run->w);
    install_hooks(run);
    for (int i = 0; i < plan.steps; i++) {
        (void)snprintf(circumstances, sizeof circumstances, "Seed %llu, capacity %zu, step %d.", seed,
                       plan.capacity, i);
        run->steps_left = 1 + NESTED_STEPS;
        step(run);
        if (plan.between_steps) {
            plan.between_steps(run);
            check(run);
        }
    }
    tear_down(run);
    ck_assert(run->steps_in_hooks > 0 && run->steps_in_loops > 0);
    free(run);
}

START_TEST(a_world_agrees_with_a_naive_model)
{
    const char *seed = getenv("RANDOM_SEED");
    follow(plans[_i], seed ? strtoull(seed, NULL, 10) : 1);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("random");
    TCase *test_case = make_case("operations", TESTS(NULL));
    tcase_add_loop_test(test_case, a_world_agrees_with_a_naive_model, 0, (int)COUNT_OF(plans));
    suite_add_tcase(suite, test_case);
    return run_suite(suite);
}
