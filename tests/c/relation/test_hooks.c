/* When the hooks of links run, and what they see. */
#include <stdlib.h>

#include "fixture.h"

// Each call adds three digits: 1 for added or 2 for removed, and the Pos.x of the two ends.
static long long calls;

static void note(TownWorld *w, int digit, MrtEntity from, MrtEntity to)
{
    calls = 1000 * calls + 100LL * digit + 10LL * (int)town_pos_get(w, from)->x + (int)town_pos_get(w, to)->x;
}

static long long claim_calls(void)
{
    long long claimed = calls;
    calls = 0;
    return claimed;
}

static void seen(TownWorld *w, MrtEntity from, MrtEntity to, void *context)
{
    (void)context;
    note(w, 1, from, to);
}

static void unseen(TownWorld *w, MrtEntity from, MrtEntity to, void *context)
{
    (void)context;
    require(town_sees_has(w, from, to));
    note(w, 2, from, to);
}

TEST(hooks_run_once_for_a_link_however_it_comes_and_goes)
{
    Town t = open_town();
    town_sees_set_hooks(t.w, (TownSeesHooks){seen, unseen, NULL});
    assert_ok(town_sees_link(t.w, t.a, t.b));
    assert_ok(town_sees_link(t.w, t.a, t.b));
    assert_ok(town_sees_link(t.w, t.b, t.b));
    assert_ok(town_sees_link(t.w, t.c, t.d));
    ck_assert_int_eq(claim_calls(), 112122134);
    assert_ok(town_family_set_parent(t.w, t.a, t.b));
    assert_ok(town_entity_destroy(t.w, t.b));
    ck_assert_int_eq(claim_calls(), 212222);
    MrtLoadDesc save = save_of(t.w);
    assert_ok(town_world_load_with(t.w, &save));
    ck_assert_int_eq(claim_calls(), 234134);
    free((void *)save.data);
    ck_assert(!mrt_is_null(town_entity_clone(t.w, t.w, t.c)));
    ck_assert_int_eq(claim_calls(), 134);
    close_world(t.w);
    ck_assert_int_eq(claim_calls(), 234234);
}

static void find_other_prey(TownWorld *w, MrtEntity from, MrtEntity to, TownHunts *value, void *context)
{
    const Town *t = context;
    if (!mrt_same(to, t->b))
        return;
    assert_refused(town_likes_link(w, from, to), MRT_DEAD);
    ck_assert(town_hunts_set(w, from, t->c, (TownHunts){2}));
    ck_assert_int_eq(value->amount, 1);
}

TEST(a_hook_may_replace_the_link_whose_target_is_dying)
{
    Town t = open_town();
    assert_ok(town_hunts_add_hooks(t.w, (TownHuntsHooks){NULL, find_other_prey, &t}));
    town_hunts_set(t.w, t.a, t.b, (TownHunts){1});
    town_hunts_set(t.w, t.d, t.b, (TownHunts){1});
    assert_ok(town_entity_destroy(t.w, t.b));
    ck_assert_uint_eq(town_hunts_count_to(t.w, t.c), 2);
    close_world(t.w);
}
