/* Seeded runs of random operations. RANDOM_SEED in the environment chooses other runs. */
#include "run.h"

#include <stdio.h>
#include <stdlib.h>

enum { NESTED_STEPS = 20 };

typedef struct Plan {
    size_t capacity;
    int steps;
    /// Whether two more runs keep in step, one through copies and one through saves, and two worlds follow.
    bool replaced;
} Plan;

static const Plan plans[] = {
    {.capacity = 3, .steps = 3000},
    {.capacity = 20, .steps = 6000},
    {.capacity = 64, .steps = 3000},
    {.capacity = 150, .steps = 1000},
    {.capacity = 1024, .steps = 200},
    {.capacity = 1100, .steps = 200},
    {.capacity = 2048, .steps = 120},
    {.capacity = 2500, .steps = 120},
    {.capacity = 5, .steps = 600, .replaced = true},
    {.capacity = 40, .steps = 1000, .replaced = true},
    {.capacity = 1100, .steps = 100, .replaced = true},
    {.capacity = 3072, .steps = 80, .replaced = true},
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
    update_model(run);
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

static SampleWorld *create_world(size_t capacity)
{
    SampleWorld *w = sample_world_create(&(MrtWorldDesc){.capacity = capacity, .on_error = record_error});
    require(w);
    return w;
}

static Run *begin_run(size_t capacity, unsigned long long seed)
{
    Run *run = calloc(1, sizeof *run);
    require(run);
    run->random.state = seed + capacity * 0x100000001u;
    run->model.capacity = capacity;
    run->w = create_world(capacity);
    install_hooks(run);
    return run;
}

typedef MrtStatus Transfer(SampleWorld *dst, const SampleWorld *src);

static MrtStatus save_and_load(SampleWorld *dst, const SampleWorld *src)
{
    size_t size = sample_world_save_size(src);
    void *data = malloc(size);
    require(data && sample_world_save_memory(src, data, size) == MRT_OK);
    MrtStatus status = sample_world_load_memory(dst, data, size);
    free(data);
    return status;
}

/// Fills a world with contents that the run's own never had.
static void fill_with_other_state(SampleWorld *w, size_t capacity, Random *random)
{
    for (SampleQuery it = sample_query_begin(w, SAMPLE_MASK_NONE, SAMPLE_MASK_NONE); sample_query_next(&it);)
        if (random_below(random, 3) == 0)
            (random_below(random, 2) ? sample_entity_destroy : sample_entity_destroy_later)(w, it.entity);
    SampleMask mask = SAMPLE_MASK_NONE;
    for (MrtId id = 0; id < TYPE_COUNT; id++)
        if (id != SAMPLE_ID_RARE && random_below(random, 2))
            mask = sample_mask_with(mask, id);
    sample_entity_spawn(w, mask, random_below(random, (uint32_t)(capacity - sample_entity_count(w)) + 1),
                        NULL);
    if (sample_item_count(w) < ITEM_CAPACITY)
        sample_item_insert(w, (SampleItem){-1});
}

/// The run goes on in the spare world, and its own becomes the spare.
static void replace_world(Run *run, SampleWorld **spare, Transfer *transfer)
{
    Model *model = &run->model;
    SampleWorld *old = run->w;
    fill_with_other_state(*spare, model->capacity, &(Random){run->random.state});
    model->since = sample_world_tick(*spare);
    require(transfer(*spare, old) == MRT_OK);
    sample_hooked_packed_set_hooks(old, (SampleHookedPackedHooks){0});
    sample_hooked_direct_set_hooks(old, (SampleHookedDirectHooks){0});
    run->w = *spare;
    *spare = old;
    install_hooks(run);
    for (MrtId id = 0; id < TYPE_COUNT; id++)
        model_forget_addresses(model, id);
    model_set_changed(model, true);
    check(run);
}

static void apply_difference(SampleWorld *w, const SampleWorld *to)
{
    static unsigned char patch[1 << 18];
    size_t size;
    require(sample_world_make_patch(w, to, patch, sizeof patch, &size) == MRT_OK);
    require(sample_world_apply_patch(w, patch, size) == MRT_OK);
    require(sample_world_hash(w) == sample_world_hash(to) && !sample_world_validate(w));
}

/// One world follows by a patch, its reverse and the patch again. The other is then still at the last step.
static void keep_up(SampleWorld *by_patch, SampleWorld *by_sync, const SampleWorld *leader)
{
    apply_difference(by_patch, leader);
    apply_difference(by_patch, by_sync);
    apply_difference(by_patch, leader);
    require(sample_world_sync(by_sync, leader) == MRT_OK);
    require(!sample_world_differs(by_sync, leader, NULL) && !sample_world_validate(by_sync));
}

static void follow(Plan plan, unsigned long long seed)
{
    static Transfer *const transfers[] = {NULL, sample_world_copy, save_and_load};
    static char circumstances[80];
    set_circumstances(circumstances);
    size_t count = plan.replaced ? COUNT_OF(transfers) : 1;
    Run *runs[COUNT_OF(transfers)];
    SampleWorld *spare = create_world(plan.capacity);
    SampleWorld *by_patch = create_world(plan.capacity), *by_sync = create_world(plan.capacity);
    for (size_t r = 0; r < count; r++)
        runs[r] = begin_run(plan.capacity, seed);
    for (int i = 0; i < plan.steps; i++) {
        for (size_t r = 0; r < count; r++) {
            Run *run = runs[r];
            (void)snprintf(circumstances, sizeof circumstances, "Seed %llu, capacity %zu, run %zu, step %d.",
                           seed, plan.capacity, r, i);
            run->steps_left = 1 + NESTED_STEPS;
            step(run);
            if (transfers[r]) {
                require(run->random.state == runs[0]->random.state);
                require(sample_world_hash(run->w) == sample_world_hash(runs[0]->w));
                require(!sample_world_differs(run->w, runs[0]->w, NULL));
                replace_world(run, &spare, transfers[r]);
            }
            // A replaced world has changed everywhere. Only past that do the runs' loops agree again.
            if (plan.replaced)
                tick(run);
        }
        if (plan.replaced)
            keep_up(by_patch, by_sync, runs[0]->w);
    }
    for (size_t r = 0; r < count; r++) {
        tear_down(runs[r]);
        ck_assert(runs[r]->steps_in_hooks > 0 && runs[r]->steps_in_loops > 0);
        free(runs[r]);
    }
    sample_world_destroy(spare);
    sample_world_destroy(by_patch);
    sample_world_destroy(by_sync);
}

LOOP_TEST(a_world_agrees_with_a_naive_model, COUNT_OF(plans))
{
    const char *seed = getenv("RANDOM_SEED");
    follow(plans[_i], seed ? strtoull(seed, NULL, 10) : 1);
}
