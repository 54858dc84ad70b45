/* Events in a world that is copied, compared, saved, cloned or compacted. */
#include "fixture.h"
#include "later.h"

#include <stdio.h>

FIXTURE(create_world, destroy_world);

TEST(only_the_values_and_their_order_are_state)
{
    ArenaWorld *other = new_world(0);
    send_hits(0, 1030);
    assert_ok(arena_hit_drop(w, 1020));
    assert_ok(arena_spark_send(w, (ArenaSpark){1}));
    for (uint32_t i = 1020; i < 1029; i++)
        assert_ok(arena_hit_send(other, (ArenaHit){MRT_NULL, i}));
    MrtDifference difference;
    ck_assert(arena_world_differs(w, other, &difference));
    ck_assert_str_eq(difference.message, "Hit: its count is 10 against 9");
    assert_ok(arena_hit_send(other, (ArenaHit){MRT_NULL, 1029}));
    ck_assert(arena_world_hash(w) == arena_world_hash(other) && !arena_world_differs(w, other, NULL));

    send_hits(1, 1);
    assert_ok(arena_hit_send(other, (ArenaHit){MRT_NULL, 2}));
    ck_assert(arena_world_hash(w) != arena_world_hash(other) && arena_world_differs(w, other, &difference));
    ck_assert_str_eq(difference.message, "Hit.amount: 1 against 2");
    arena_world_destroy(other);
}

LOOP_TEST(a_copy_and_a_load_replace_the_queues, 2)
{
    MrtStatus (*transfer)(ArenaWorld *, const ArenaWorld *) = _i == 0 ? arena_world_copy : save_and_load;
    ArenaWorld *other = new_world(3000);
    assert_ok(arena_hit_send(other, arena_hit_default()));
    send_hits(0, 3001);
    assert_ok(arena_ping_send(w));
    assert_ok(arena_spark_send(w, (ArenaSpark){1}));
    assert_ok(arena_chat_send(w, (ArenaChat){arena_string_intern(w, "Ada"), 2, {5, 6, 7}, 1}));
    assert_refused(transfer(other, w), MRT_FULL);
    ck_assert(holds_hits(other, 1, 1));

    assert_ok(arena_hit_drop(w, 1));
    assert_ok(transfer(other, w));
    ck_assert(holds_hits(other, 1, 3000) && !arena_world_differs(w, other, NULL));
    ck_assert(arena_ping_count(other) == 1 && arena_spark_count(other) == (_i == 0));
    const ArenaChat *chat = arena_world_get_event(other, ARENA_EVENT_CHAT, 0);
    ck_assert(chat->words[1] == 6 && chat->scratch == (_i == 0 ? 1 : 7));
    ck_assert_str_eq(arena_string_text(other, chat->speaker), "Ada");
    arena_world_destroy(other);
}

static void note_drop(const MrtDrop *drop, void *text)
{
    size_t used = strlen(text);
    (void)snprintf((char *)text + used, 256 - used, "%s;", drop->message);
}

TEST(a_save_loads_after_its_events_changed)
{
    MrtEntity e = arena_entity_create(w);
    assert_ok(arena_hit_send(w, (ArenaHit){e, 12}));
    assert_ok(arena_ping_send(w));
    assert_ok(arena_chat_send(w, arena_chat_default()));
    assert_ok(arena_spark_send(w, (ArenaSpark){1}));
    unsigned char data[2048];
    assert_ok(arena_world_save_memory(w, data, sizeof data));

    LaterWorld *later = later_world_create(NULL);
    char drops[256] = "";
    assert_ok(later_world_load_with(
        later, &(MrtLoadDesc){
                   .data = data, .size = arena_world_save_size(w), .on_drop = note_drop, .context = drops}));
    ck_assert_str_eq(drops, "Chat: the event is gone, or is transient now;");
    const LaterBlow *blow = later_world_get_event(later, LATER_EVENT_BLOW, 0);
    ck_assert(blow->amount == 12 && blow->critical && mrt_same(blow->target, e));
    ck_assert_int_eq(((const LaterPing *)later_world_get_event(later, LATER_EVENT_PING, 0))->volume, 3);
    ck_assert(later_chat_count(later) == 0 && later_spark_count(later) == 0);

    assert_ok(later_spark_send(later));
    assert_ok(later_world_save_memory(later, data, sizeof data));
    assert_ok(arena_world_load_memory(w, data, later_world_save_size(later)));
    ck_assert(arena_ping_count(w) == 1 && arena_hit_count(w) == 0 && arena_spark_count(w) == 0);
    later_world_destroy(later);
}

TEST(references_follow_a_compaction)
{
    MrtEntity entities[200];
    assert_ok(arena_entity_spawn(w, ARENA_MASK(ARENA_ID_RANK), COUNT_OF(entities), entities));
    for (size_t i = 0; i < 199; i++)
        assert_ok(arena_entity_destroy(w, entities[i]));
    send_hits(0, 9000);
    assert_ok(arena_hit_drop(w, 8999));
    assert_ok(arena_hit_send(w, (ArenaHit){entities[199], 9000}));
    arena_string_intern(w, "unused");
    assert_ok(arena_chat_send(w, (ArenaChat){.speaker = arena_string_intern(w, "Ada")}));

    assert_ok(arena_world_compact(w, &(MrtCompactDesc){.free_strings = true}));
    const ArenaHit *hit = arena_world_get_event(w, ARENA_EVENT_HIT, 1);
    const ArenaChat *chat = arena_world_get_event(w, ARENA_EVENT_CHAT, 0);
    ck_assert(holds_hits(w, 8999, 2) && hit->victim.index == 0 && arena_entity_alive(w, hit->victim));
    ck_assert(chat->speaker == 1 && arena_string_find(w, "Ada") == 1);
}

TEST(validate_names_a_wrong_count_in_an_event)
{
    assert_ok(arena_chat_send(w, (ArenaChat){.count = 5}));
    ck_assert_ptr_nonnull(strstr(arena_world_validate(w), "Chat.count"));
    assert_ok(arena_chat_clear(w));
}

TEST(clones_and_scenes_leave_events_out)
{
    ArenaWorld *other = new_world(0);
    MrtEntity e = arena_entity_create(w);
    assert_ok(arena_hit_send(w, (ArenaHit){e, 0}));
    ck_assert(!mrt_is_null(arena_entity_clone(other, w, e)));
#ifdef WITH_JSON
    assert_ok(arena_world_save_json(w, "events.json"));
    assert_ok(arena_world_load_json(other, "events.json"));
    assert_ok(arena_world_load_json(w, "events.json"));
#endif
    ck_assert(holds_hits(other, 0, 0) && holds_hits(w, 0, 1));
    arena_world_destroy(other);
}
