/* Sweeps during which hooks mark more entities. */
#include "core_fixture.h"

#include "mortise/internal/state.h"

FIXTURE(create_world, destroy_world);

enum { COUNT = 3 * 4096, NOBODY = -1 };

static MrtEntity entities[COUNT];
static int order[COUNT], destroyed;

// Each Body holds its position in `entities`, and its removal marks the entities that this names.
static int marks[COUNT][2];

static void mark_others(CoreWorld *world, MrtEntity e, CoreBody *body, void *context)
{
    (void)e;
    (void)context;
    order[destroyed++] = body->value;
    for (int i = 0; i < 2; i++) {
        int other = marks[body->value][i];
        if (other != NOBODY && core_entity_alive(world, entities[other]))
            require(core_entity_destroy_later(world, entities[other]) == MRT_OK);
    }
}

static void populate(void (*removed)(CoreWorld *, MrtEntity, CoreBody *, void *))
{
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY), COUNT, entities));
    for (int i = 0; i < COUNT; i++) {
        require(entities[i].index == (uint32_t)i);
        core_body_edit(w, entities[i])->value = i;
        marks[i][0] = marks[i][1] = NOBODY;
    }
    destroyed = 0;
    core_body_set_hooks(w, (CoreBodyHooks){.removed = removed});
}

TEST(a_mark_ahead_joins_the_pass_and_a_mark_behind_waits_for_the_next)
{
    populate(mark_others);
    Random random = {1};
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < 2; j++)
            marks[i][j] = random_below(&random, 4) ? (int)random_below(&random, COUNT) : NOBODY;
    static enum { UNMARKED, MARKED, DEAD } model[COUNT];
    for (int i = 0; i < COUNT; i += 1000) {
        model[i] = MARKED;
        assert_ok(core_entity_destroy_later(w, entities[i]));
    }
    assert_ok(core_world_sweep(w));

    int expected = 0;
    for (int before = -1; before != expected;) {
        before = expected;
        for (int i = 0; i < COUNT; i++) {
            if (model[i] != MARKED)
                continue;
            require(order[expected++] == i);
            model[i] = DEAD;
            for (int j = 0; j < 2; j++)
                if (marks[i][j] != NOBODY && model[marks[i][j]] == UNMARKED)
                    model[marks[i][j]] = MARKED;
        }
    }
    ck_assert(destroyed == expected && destroyed > COUNT / 4);
    core_body_set_hooks(w, (CoreBodyHooks){0});
}

enum { CHAIN_START = 2 * 4096 - 1, CHAIN_END = 4096, BELOW = 5, ABOVE = COUNT - 5 };

// After the first pass it sets two bits behind the sweep's back, which only a search of the world would find.
static void mark_others_and_hide_two(CoreWorld *world, MrtEntity e, CoreBody *body, void *context)
{
    mark_others(world, e, body, context);
    if (destroyed == 2) {
        mrti_bitset_add(&((MrtiWorld *)world)->deferred, BELOW);
        mrti_bitset_add(&((MrtiWorld *)world)->deferred, ABOVE);
    }
}

TEST(the_passes_for_a_descending_chain_do_not_search_the_rest_of_the_world)
{
    populate(mark_others_and_hide_two);
    for (int i = CHAIN_START; i > CHAIN_END; i--)
        marks[i][0] = i - 1;
    assert_ok(core_entity_destroy_later(w, entities[CHAIN_START]));
    assert_ok(core_world_sweep(w));
    ck_assert_int_eq(destroyed, CHAIN_START - CHAIN_END + 1);
    ck_assert(mrti_bitset_has(&((MrtiWorld *)w)->deferred, BELOW));
    mrti_bitset_remove(&((MrtiWorld *)w)->deferred, BELOW);
    mrti_bitset_remove(&((MrtiWorld *)w)->deferred, ABOVE);
    core_body_set_hooks(w, (CoreBodyHooks){0});
}
