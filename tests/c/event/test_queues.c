/* Sending, reading and dropping on one thread. */
#include "fixture.h"

FIXTURE(create_world, destroy_world);

TEST(events_come_oldest_first_and_reading_keeps_them)
{
    ck_assert(holds_hits(w, 0, 0));
    send_hits(0, 5000);
    ck_assert(holds_hits(w, 0, 5000) && holds_hits(w, 0, 5000));
    assert_ok(arena_hit_drop(w, 1500));
    ck_assert(holds_hits(w, 1500, 3500));
    assert_ok(arena_hit_drop(w, 3501));
    ck_assert(holds_hits(w, 0, 0));
}

TEST(a_full_queue_refuses_and_changes_nothing)
{
    for (int round = 0; round < 9; round++) {
        while (arena_chat_count(w) < 50)
            assert_ok(arena_chat_send(w, arena_chat_default()));
        uint64_t hash = arena_world_hash(w);
        assert_refused(arena_chat_send(w, arena_chat_default()), MRT_FULL);
        assert_said("cannot send Chat");
        ck_assert(arena_world_hash(w) == hash);
        assert_ok(arena_chat_drop(w, 3));
    }
    for (ArenaChatIter it = arena_chat_begin(w); arena_chat_next(&it);)
        ck_assert((uintptr_t)it.value % 256 == 0);
}

TEST(a_static_buffer_holds_as_many_events_as_entities)
{
    static unsigned char buffer[1 << 20];
    arena_world_destroy(w);
    w = arena_world_create(&(MrtWorldDesc){
        .capacity = 100, .buffer = buffer, .buffer_size = sizeof buffer, .on_error = record_error});
    send_hits(0, 100);
    assert_refused(arena_hit_send(w, arena_hit_default()), MRT_FULL);
    ck_assert(holds_hits(w, 0, 100));
}

TEST(an_event_may_have_no_fields)
{
    for (int i = 0; i < 40000; i++)
        require(arena_ping_send(w) == MRT_OK);
    assert_ok(arena_ping_drop(w, 7));
    size_t seen = 0;
    for (ArenaPingIter it = arena_ping_begin(w); arena_ping_next(&it);)
        seen++;
    ck_assert(seen == 39993 && arena_ping_count(w) == seen);
}

TEST(a_loop_visits_what_it_sends_and_no_value_moves)
{
    send_hits(0, 1);
    ArenaHitIter first = arena_hit_begin(w);
    ck_assert(arena_hit_next(&first));
    for (ArenaHitIter it = arena_hit_begin(w); arena_hit_next(&it);)
        send_hits(it.value->amount + 1, it.value->amount < 9999);
    ck_assert(holds_hits(w, 0, 10000));
    ArenaHitIter again = arena_hit_begin(w);
    ck_assert(arena_hit_next(&again) && again.value == first.value);
}

// If a drop took time for each event that stays, this would not finish.
TEST(a_million_events_are_dropped_one_by_one_inside_their_loop)
{
    send_hits(0, 1000000);
    uint32_t seen = 0;
    for (ArenaHitIter it = arena_hit_begin(w); arena_hit_next(&it); seen++)
        require(it.value->amount == seen && arena_hit_drop(w, 1) == MRT_OK);
    ck_assert(seen == 1000000 && arena_hit_count(w) == 0);
}

TEST(a_queue_that_is_never_empty_stays_in_the_same_memory)
{
    uintptr_t lowest = UINTPTR_MAX, highest = 0;
    send_hits(0, 10);
    for (uint32_t i = 0; i < 100000; i++) {
        send_hits(i, 1);
        ArenaHitIter it = arena_hit_begin(w);
        require(arena_hit_next(&it) && arena_hit_drop(w, 1) == MRT_OK);
        lowest = (uintptr_t)it.value < lowest ? (uintptr_t)it.value : lowest;
        highest = (uintptr_t)it.value > highest ? (uintptr_t)it.value : highest;
    }
    ck_assert_uint_lt(highest - lowest, 32768);
}

LOOP_TEST(replacing_history_ends_a_loop, 3)
{
    send_hits(0, 10);
    ArenaWorld *other = new_world(0);
    assert_ok(arena_world_copy(other, w));
    ArenaHitIter it = arena_hit_begin(w), unstarted = it;
    ck_assert(arena_hit_next(&it));
    assert_ok(_i == 0   ? arena_world_copy(w, other)
              : _i == 1 ? save_and_load(w, w)
                        : arena_world_compact(w, NULL));
    ck_assert(!arena_hit_next(&it) && !arena_hit_next(&it) && !arena_hit_next(&unstarted));
    ck_assert(holds_hits(w, 0, 10));
    arena_world_destroy(other);
}

static void send_rank(const ArenaRanked *it, void *context)
{
    (void)context;
    send_hits(it->entity.index, 1);
}

TEST(an_each_body_may_send)
{
    assert_ok(arena_entity_spawn(w, ARENA_MASK(ARENA_ID_RANK), 3000, NULL));
    arena_ranked_each(w, send_rank, NULL);
    ck_assert(holds_hits(w, 0, 3000));
}

static void send_length(ArenaWorld *world, MrtEntity e, ArenaFuse *fuse, void *context)
{
    (void)context;
    assert_ok(arena_hit_send(world, (ArenaHit){e, fuse->length++}));
}

TEST(hooks_may_send_and_a_clear_leaves_nothing)
{
    arena_fuse_set_hooks(w, (ArenaFuseHooks){.added = send_length, .removed = send_length});
    MrtEntity e = arena_entity_create(w);
    arena_fuse_set(w, e, (ArenaFuse){5});
    assert_ok(arena_entity_destroy(w, e));
    ck_assert(holds_hits(w, 5, 2));
    arena_fuse_add(w, arena_entity_create(w));
    assert_ok(arena_world_clear(w));
    ck_assert(holds_hits(w, 0, 0));
}

TEST(reflection_and_dumps_reach_events)
{
    ck_assert_int_eq(arena_world_find_type(w, "Hit"), ARENA_EVENT_HIT);
    ck_assert_int_eq(arena_world_type(w, ARENA_EVENT_PING)->role, MRT_ROLE_EVENT);
    ck_assert_ptr_null(arena_world_type(w, ARENA_EVENT_SPARK + 1));
    assert_ok(arena_world_send_event(w, ARENA_EVENT_HIT, NULL));
    assert_ok(arena_world_send_event(w, ARENA_EVENT_HIT, &(ArenaHit){{4, 1}, 9}));
    assert_ok(arena_world_send_event(w, ARENA_EVENT_PING, NULL));
    ck_assert_uint_eq(((const ArenaHit *)arena_world_get_event(w, ARENA_EVENT_HIT, 1))->amount, 9);
    ck_assert(!arena_world_get_event(w, ARENA_EVENT_HIT, 2) &&
              !arena_world_get_event(w, ARENA_EVENT_PING, 0));

    char text[128];
    ck_assert_uint_eq(arena_hit_dump(w, text, sizeof text), arena_hit_dump(w, NULL, 0));
    ck_assert_str_eq(text, "Hit {.victim = null, .amount = 1}\nHit {.victim = entity 4:1, .amount = 9}\n");
    ck_assert(arena_ping_dump(w, text, sizeof text) == 5 && strcmp(text, "Ping\n") == 0);
    ck_assert(arena_chat_dump(w, text, sizeof text) == 0 && *text == '\0');

    assert_ok(arena_world_drop_events(w, ARENA_EVENT_HIT, 1));
    ck_assert_uint_eq(arena_world_count_events(w, ARENA_EVENT_HIT), 1);
    assert_refused(arena_world_send_event(w, ARENA_ID_RANK, NULL), MRT_INVALID);
    assert_refused(arena_entity_add(w, arena_entity_create(w), ARENA_EVENT_HIT), MRT_INVALID);
}
