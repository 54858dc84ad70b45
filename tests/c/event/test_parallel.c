/* Sending from a parallel loop. Its tasks run backwards here; tests/threads runs them on threads. */
#include "fixture.h"

enum { ENTITIES = 3000 };

static MrtEntity entities[ENTITIES];

static void run_backwards(MrtTask *task, void *job, size_t count, void *context)
{
    (void)context;
    while (count-- > 0)
        task(job, count);
}

static void populate(void)
{
    w = arena_world_create(&(MrtWorldDesc){
        .capacity = 3 * (size_t)ENTITIES, .tasks = {run_backwards, NULL}, .on_error = record_error});
    assert_ok(arena_entity_spawn(w, ARENA_MASK(ARENA_ID_RANK), ENTITIES, entities));
}

FIXTURE(populate, destroy_world);

static void send_twice_backwards(const ArenaRankedSpan *s, void *context)
{
    size_t before = arena_hit_count(w);
    for (uint32_t round = 0; round < 2; round++) {
        for (size_t i = s->count; i-- > 0;) {
            MrtEntity e = arena_ranked_span_entity(s, i);
            arena_hit_send_by(w, e, (ArenaHit){e, *(uint32_t *)context + 2 * e.index + round});
        }
    }
    arena_ping_send_by(w, arena_ranked_span_entity(s, 0));
    require(arena_hit_count(w) == before);
}

TEST(events_appear_at_the_end_by_sender_and_then_in_order)
{
    send_hits(0, ENTITIES);
    arena_ranked_parallel(w, send_twice_backwards, &(uint32_t){ENTITIES});
    ck_assert(holds_hits(w, 0, 3 * ENTITIES));
}

TEST(none_is_kept_unless_all_fit)
{
    send_hits(0, ENTITIES + 1);
    arena_ranked_parallel(w, send_twice_backwards, &(uint32_t){0});
    ck_assert(claim_error(MRT_FULL) && holds_hits(w, 0, ENTITIES + 1));
    assert_said("the 6000 Hit events of a parallel loop");
    ck_assert_uint_gt(arena_ping_count(w), 0);

    assert_ok(arena_hit_clear(w));
    arena_ranked_parallel(w, send_twice_backwards, &(uint32_t){0});
    ck_assert(holds_hits(w, 0, 2 * ENTITIES));
}

static void send_by_a_stranger(const ArenaRankedSpan *s, void *sender)
{
    for (size_t i = 0; i < s->count; i++)
        arena_hit_send_by(w, *(MrtEntity *)sender,
                          (ArenaHit){MRT_NULL, arena_ranked_span_entity(s, i).index});
}

LOOP_TEST(a_sender_from_outside_the_span_has_the_order_of_one_thread, 3)
{
    MrtEntity senders[] = {entities[70], MRT_NULL, {UINT32_MAX, 9}};
    arena_ranked_parallel(w, send_by_a_stranger, &senders[_i]);
    ck_assert(holds_hits(w, 0, ENTITIES));
}

static void nest(const ArenaRankedSpan *s, void *context)
{
    if (arena_ranked_span_entity(s, 0).index == 0) {
        arena_ranked_parallel(w, send_twice_backwards, context);
        ck_assert_uint_eq(arena_hit_count(w), 0);
    }
}

TEST(a_nested_loop_sends_as_part_of_the_outer_one)
{
    arena_ranked_parallel(w, nest, &(uint32_t){0});
    ck_assert(holds_hits(w, 0, 2 * ENTITIES));
}

TEST(outside_a_parallel_loop_it_sends_at_once)
{
    arena_hit_send_by(w, entities[9], (ArenaHit){MRT_NULL, 0});
    arena_hit_send_by(w, entities[2], (ArenaHit){MRT_NULL, 1});
    ck_assert(holds_hits(w, 0, 2));
}

static void try_the_other_calls(const ArenaRankedSpan *s, void *context)
{
    (void)s, (void)context;
    assert_refused(arena_hit_send(w, arena_hit_default()), MRT_BUSY);
    assert_said("send_by");
    assert_refused(arena_hit_drop(w, 1), MRT_BUSY);
    assert_refused(arena_hit_clear(w), MRT_BUSY);
}

TEST(a_parallel_loop_refuses_the_other_calls)
{
    send_hits(0, 2);
    arena_ranked_parallel(w, try_the_other_calls, NULL);
    ck_assert(holds_hits(w, 0, 2));
}

static int send_and_compare(const ArenaFuse *a, const ArenaFuse *b, void *context)
{
    (void)a, (void)b, (void)context;
    arena_ping_send_by(w, entities[0]);
    return 0;
}

TEST(a_comparison_may_not_send)
{
    ck_assert(arena_fuse_add(w, entities[0]) && arena_fuse_add(w, entities[1]));
    assert_ok(arena_fuse_sort(w, send_and_compare, NULL));
    ck_assert(claim_error(MRT_BUSY) && arena_ping_count(w) == 0);
}
