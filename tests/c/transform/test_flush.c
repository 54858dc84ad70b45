/* Large flushes, on the calling thread and shared through the task hook, against the scalar arithmetic. */
#include "base/exact.h"

#include "maths/compose.h"
#include "transform_fixture.h"

enum { COUNT = 24000 };

typedef enum Shape {
    SMALL_TREES,
    CHILDREN_FIRST,
    ONE_ROOT,
    FAR_PARENTS,
    CHAIN,
    SCATTERED,
    SHAPE_COUNT
} Shape;

static MrtEntity entities[COUNT];
static uint32_t parents[COUNT]; // COUNT for a root.
static MrtTrs3 expected[COUNT];
static int rounds;

// An order that no result may depend on: the odd tasks downwards, and then the even ones.
static void run_out_of_order(MrtTask *task, void *job, size_t count, void *context)
{
    (void)context;
    rounds++;
    for (size_t i = 2 * count; i-- > 0;)
        if (i % count % 2 == i / count)
            task(job, i % count);
}

static uint32_t choose_parent(Random *random, Shape shape, uint32_t i)
{
    switch (shape) {
    case ONE_ROOT: return i % 50 == 0 ? 0 : i - 1 - random_below(random, i % 50);
    case FAR_PARENTS: return i < 5000 ? COUNT : i - 5000;
    case CHAIN: return i - 1;
    case SCATTERED: return random_below(random, i);
    default: return i % 50 == 0 ? COUNT : i - 1 - random_below(random, i % 50);
    }
}

static void move(Random *random, uint32_t i)
{
    MrtTrs3 local = {mrt_dvec3_narrow(random_vector(random, -1, 1)),
                     mrt_dquat_narrow(random_rotation(random)),
                     {1, -1, 1}};
    require(stage_trs3_set_local(w, entities[i], local) == MRT_OK);
}

// A parent comes before its children in `entities`, whatever their indexes are.
static void build(Random *random, Shape shape, bool shared)
{
    w = stage_world_create(&(MrtWorldDesc){.capacity = 32768, .tasks.run = shared ? run_out_of_order : NULL});
    require(w && stage_entity_spawn(w, STAGE_MASK(STAGE_ID_TRS3), COUNT, entities) == MRT_OK);
    for (uint32_t i = 0; i < COUNT / 2 && (shape == CHILDREN_FIRST || shape == SCATTERED); i++) {
        uint32_t other = shape == SCATTERED ? random_below(random, COUNT) : COUNT - 1 - i;
        MrtEntity held = entities[i];
        entities[i] = entities[other];
        entities[other] = held;
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        parents[i] = i == 0 ? COUNT : choose_parent(random, shape, i);
        require(parents[i] == COUNT ||
                stage_scene_set_parent(w, entities[i], entities[parents[i]]) == MRT_OK);
        move(random, i);
    }
}

static void flush_and_compare(void)
{
    stage_trs3_flush(w);
    for (uint32_t i = 0; i < COUNT; i++) {
        MrtTrs3 local = expected[i] = stage_trs3_local(w, entities[i]), found;
        if (parents[i] != COUNT)
            mrti_compose_trs3_scalar(&expected[i], &expected[parents[i]], &local);
        require(stage_trs3_peek(w, entities[i], &found) == MRT_OK);
        require(identical(&found, &expected[i], sizeof found));
    }
    require(!stage_world_validate(w));
}

LOOP_TEST(a_flush_gives_the_same_bits_and_ticks_however_it_is_shared, 2 * SHAPE_COUNT)
{
    Random random = {3};
    bool shared = _i % 2;
    rounds = 0;
    build(&random, (Shape)(_i / 2), shared);
    flush_and_compare();
    ck_assert((rounds != 0) == shared || _i / 2 == CHAIN);
    ck_assert_int_le(rounds, 3);
    for (uint32_t one_in = 1; one_in <= 256; one_in *= 16) {
        MrtTick since = stage_world_tick(w);
        static bool moved[COUNT + 1];
        for (uint32_t i = 0; i < COUNT; i++) {
            moved[i] = random_below(&random, one_in) == 0;
            if (moved[i] && i % 64 == 63) {
                parents[i] = i - 1 - random_below(&random, i < 2000 ? 1 : 2000) / 64 * 64;
                require(stage_scene_set_parent(w, entities[i], entities[parents[i]]) == MRT_OK);
            }
            if (moved[i])
                move(&random, i);
            moved[i] |= moved[parents[i]];
        }
        flush_and_compare();
        for (uint32_t i = 0; i < COUNT; i++)
            require(stage_trs3_changed(w, entities[i], since) == moved[i]);
    }
    stage_world_destroy(w);
}

TEST(a_small_flush_and_a_loop_by_spans_stay_on_the_calling_thread)
{
    Random random = {4};
    build(&random, SMALL_TREES, true);
    rounds = 0;
    StagePlacedSpan span = stage_placed_spans(w);
    ck_assert(stage_placed_next_span(&span));
    for (uint32_t i = 0; i < COUNT / 2; i++)
        move(&random, i);
    flush_and_compare();
    ck_assert_int_eq(rounds, 0);
    stage_world_destroy(w);
}
