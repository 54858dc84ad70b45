/* Lists as terms of queries. */
#include "fixture.h"

enum { WALKERS = 150 };

static MrtEntity walkers[WALKERS];

// Walker i has the number i. Every fifth of the later ones has a path of two points.
static void set_up(void)
{
    set_up_colony();
    assert_ok(colony_entity_spawn(w, COLONY_MASK(COLONY_ID_SPEED, COLONY_ID_NUMBERS), WALKERS, walkers));
    for (int i = 0; i < WALKERS; i++) {
        colony_numbers_push(w, walkers[i], i);
        if (i >= 100 && i % 5 == 0)
            colony_path_resize(w, walkers[i], 2);
    }
}

FIXTURE(set_up, tear_down_colony);

static void visit(const ColonyWalkers *it, void *context)
{
    (void)context;
    require(it->numbers.count == 1);
    it->numbers.values[0] += 1 + (int)it->path.count;
}

static void visit_span(const ColonyWalkersSpan *span, void *context)
{
    (void)context;
    for (size_t i = 0; i < span->count; i++)
        span->numbers[i].values[0] += 1 + (span->path ? (int)span->path[i].count : 0);
}

LOOP_TEST(every_loop_gives_the_lists_and_marks_them, 4)
{
    MrtTick since = colony_world_tick(w);
    ck_assert_uint_eq(colony_recounted_count(w, since), 0);
    for (ColonyWalkers it = colony_walkers_begin(w); _i == 0 && colony_walkers_next(&it);)
        visit(&it, NULL);
    for (ColonyWalkersSpan span = colony_walkers_spans(w); _i == 1 && colony_walkers_next_span(&span);)
        visit_span(&span, NULL);
    if (_i == 2)
        colony_walkers_each(w, visit, NULL);
    if (_i == 3)
        colony_walkers_parallel(w, visit_span, NULL);
    for (int i = 0; i < WALKERS; i++)
        assert_numbers(walkers[i], i + (i >= 100 && i % 5 == 0 ? 3 : 1));
    ck_assert_uint_eq(colony_recounted_count(w, since), WALKERS);
}

TEST(each_write_counts_as_a_change_and_being_moved_does_not)
{
    colony_numbers_resize(w, walkers[0], 3);
    MrtTick since = colony_world_tick(w);
    colony_numbers_push(w, walkers[0], 1);
    colony_numbers_erase(w, walkers[1], 0);
    colony_numbers_set(w, walkers[2], INTS(1));
    colony_numbers_edit(w, walkers[3]);
    for (int i = 0; i < 100; i++)
        colony_numbers_push(w, walkers[4 + i % 2], i);
    size_t count = 0;
    for (ColonyRecounted it = colony_recounted_begin(w, since); colony_recounted_next(&it); count++)
        ck_assert(mrt_same(it.entity, walkers[count]) && colony_numbers_changed(w, it.entity, since));
    ck_assert_uint_eq(count, 6);
}

static void change_lengths(const ColonyWalkersSpan *span, void *context)
{
    (void)context;
    MrtEntity e = colony_walkers_span_entity(span, 0);
    assert_refused(colony_numbers_push(w, e, 1), MRT_BUSY);
    assert_refused(colony_numbers_erase(w, e, 0), MRT_BUSY);
    assert_refused(colony_numbers_remove(w, e), MRT_BUSY);
    assert_refused(colony_cargo_add(w, e), MRT_BUSY);
    assert_ok(colony_numbers_set(w, e, INTS(-1)));
}

TEST(a_parallel_loop_may_not_change_a_length)
{
    colony_numbers_push(w, walkers[0], 0);
    colony_numbers_erase(w, walkers[0], 1);
    colony_walkers_parallel(w, change_lengths, NULL);
    assert_numbers(walkers[0], -1);
}
