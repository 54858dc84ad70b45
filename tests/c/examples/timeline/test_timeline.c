/* The example timeline, and the slices in tree order that make it fast. */
#include "support.h"
#include "timeline.h"

#include <string.h>

static ShowWorld *w;
static MrtEntity timeline;

// Each event is known by a letter.
static MrtEntity lettered[26];

static void set_up(void)
{
    w = show_world_create(&(MrtWorldDesc){.on_error = record_error});
    timeline = show_entity_create(w);
}

static void tear_down(void)
{
    ck_assert_ptr_null(show_world_validate(w));
    show_world_destroy(w);
}

FIXTURE(set_up, tear_down);

static MrtEntity add_track(void)
{
    return timeline_add_track(w, timeline, show_entity_create(w));
}

static MrtEntity add_event(char letter, MrtEntity channel, double start, double length)
{
    return lettered[letter - 'A'] = timeline_add_event(w, channel, start, length);
}

static void spell_hits(MrtEntity scope, double time, char letters[27])
{
    TimelineHit hits[26];
    size_t count = timeline_active(w, scope, time, hits, COUNT_OF(hits));
    memset(letters, 0, 27);
    for (size_t i = 0; i < count; i++) {
        MrtEntity track = show_timeline_parent(w, show_timeline_parent(w, hits[i].event));
        ck_assert(mrt_same(hits[i].subject, show_track_get(w, track)->subject));
        ck_assert_double_eq(hits[i].elapsed, time - show_event_get(w, hits[i].event)->start);
        for (size_t letter = 0; letter < COUNT_OF(lettered); letter++)
            if (mrt_same(hits[i].event, lettered[letter]))
                letters[i] = (char)('A' + letter);
    }
}

// The answer must be the same before and after tidying.
static void assert_active(MrtEntity scope, double time, const char *expected)
{
    char letters[27];
    spell_hits(scope, time, letters);
    ck_assert_str_eq(letters, expected);
    assert_ok(timeline_tidy(w));
    spell_hits(scope, time, letters);
    ck_assert_str_eq(letters, expected);
}

TEST(an_event_is_active_from_its_start_up_to_its_end)
{
    MrtEntity track = add_track(), channel = timeline_add_channel(w, track, 0);
    MrtEntity a = add_event('A', channel, 10, 5);
    add_event('B', channel, 12, 10);
    add_event('Z', channel, 13, 0);
    static const struct {
        double time;
        const char *active;
    } moments[] = {{12, "AB"}, {9, ""}, {10, "A"}, {13, "AB"}, {14, "AB"}, {15, "B"}, {21, "B"}, {22, ""}};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        assert_active(timeline, moments[i].time, moments[i].active);
        assert_active(track, moments[i].time, moments[i].active);
    }
    ck_assert_uint_eq(timeline_active(w, timeline, 12, NULL, 0), 2);
    show_event_edit(w, a)->enabled = false;
    assert_active(timeline, 12, "B");
}

TEST(mute_and_solo_decide_which_tracks_play)
{
    MrtEntity tracks[3];
    for (int i = 0; i < 3; i++) {
        tracks[i] = add_track();
        add_event((char)('A' + i), timeline_add_channel(w, tracks[i], 0), 0, 10);
    }
    MrtEntity elsewhere = timeline_add_track(w, show_entity_create(w), MRT_NULL);
    show_track_edit(w, elsewhere)->solo = true;

    show_track_edit(w, tracks[0])->mute = true;
    assert_active(timeline, 5, "BC");
    show_track_edit(w, tracks[0])->mute = false;
    show_track_edit(w, tracks[1])->solo = true;
    assert_active(timeline, 5, "B");
    assert_active(tracks[2], 5, "");
    show_track_edit(w, tracks[2])->solo = true;
    assert_active(timeline, 5, "BC");
    assert_active(tracks[2], 5, "C");
    show_track_edit(w, tracks[2])->solo = false;
    show_track_edit(w, tracks[1])->mute = true;
    assert_active(timeline, 5, "");
    assert_ok(timeline_delete_track(w, tracks[1]));
    assert_active(timeline, 5, "AC");
}

TEST(channels_sort_events_move_and_a_track_takes_all_under_it)
{
    MrtEntity first = add_track(), second = add_track();
    MrtEntity subjects[] = {show_track_get(w, first)->subject, show_track_get(w, second)->subject};
    static const int32_t types[] = {2, 0, 1};
    for (int i = 0; i < 3; i++) {
        MrtEntity channel = timeline_add_channel(w, first, types[i]);
        for (int j = 2 * i; j < 2 * i + 2; j++)
            show_grow_add(w, add_event((char)('A' + j), channel, 0, 10))->to = (float)j;
    }
    assert_ok(timeline_sort_channels(w, first));
    int32_t type = 0;
    for (ShowTimelineChildren it = show_timeline_children(w, first); show_timeline_next_child(&it);)
        ck_assert_int_eq(show_channel_get(w, it.entity)->type, type++);
    assert_active(timeline, 5, "CDEFAB");

    MrtEntity moved = lettered['D' - 'A'];
    show_track_edit(w, second)->mute = true;
    assert_ok(timeline_move_event(w, moved, timeline_add_channel(w, second, 0)));
    assert_active(timeline, 5, "CEFAB");
    assert_ok(timeline_move_track(w, second, first));
    ck_assert(mrt_same(show_timeline_first_child(w, timeline), second));
    show_track_edit(w, second)->mute = false;
    assert_active(timeline, 5, "DCEFAB");

    size_t entities = show_entity_count(w);
    assert_ok(timeline_delete_track(w, first));
    ck_assert_uint_eq(entities - show_entity_count(w), 9);
    ck_assert_uint_eq(show_grow_count(w), 6 - 5);
    ck_assert_float_eq(show_grow_get(w, moved)->to, 3);
    ck_assert(show_entity_alive(w, subjects[0]) && show_entity_alive(w, subjects[1]));
}

TEST(a_part_goes_only_under_its_proper_parent)
{
    MrtEntity track = add_track(), event = timeline_add_event(w, timeline_add_channel(w, track, 0), 0, 1);
    uint64_t hash = show_world_hash(w);
    ck_assert(mrt_is_null(timeline_add_track(w, MRT_NULL, MRT_NULL)));
    ck_assert(mrt_is_null(timeline_add_channel(w, timeline, 0)));
    ck_assert(mrt_is_null(timeline_add_event(w, track, 0, 1)));
    ck_assert_int_eq(timeline_move_event(w, event, track), MRT_MISSING);
    ck_assert_int_eq(timeline_move_track(w, track, event), MRT_MISSING);
    ck_assert_int_eq(timeline_delete_track(w, event), MRT_MISSING);
    ck_assert_uint_eq(show_world_hash(w), hash);
}

static bool check_slice(const ShowWorld *world, MrtEntity top)
{
    ShowEventSlice slice;
    bool in_order = show_event_slice_by_timeline(world, top, &slice);
    size_t count = 0;
    for (ShowTimelineWalk it = show_timeline_walk(world, top); in_order && show_timeline_next_in_walk(&it);) {
        if (!show_event_has(world, it.entity))
            continue;
        require(count < slice.count && mrt_same(slice.entities[count], it.entity));
        require(&slice.values[count] == show_event_get(world, it.entity));
        count++;
    }
    require(slice.count == count);
    return in_order;
}

TEST(a_slice_is_the_subtree_or_nothing_whatever_changes)
{
    Random random = {7};
    MrtEntity entities[12];
    assert_ok(show_entity_spawn(w, SHOW_MASK(SHOW_ID_EVENT), COUNT_OF(entities), entities));
    ShowWorld *twin = show_world_create(NULL);
    for (int step = 0; step < 4000; step++) {
        MrtEntity *e = &entities[random_below(&random, COUNT_OF(entities))];
        MrtEntity other = entities[random_below(&random, COUNT_OF(entities))];
        uint32_t operation = random_below(&random, 9);
        if (operation < 2)
            show_timeline_set_parent(w, *e, other);
        else if (operation == 2)
            show_event_add(w, *e);
        else if (operation == 3 && show_event_remove(w, *e) == MRT_OK)
            show_event_add(w, other);
        else if (operation == 4)
            show_world_tidy(w);
        else if (operation == 5 && !show_timeline_has_children(w, *e) && show_entity_destroy(w, *e) == MRT_OK)
            *e = show_entity_create(w);
        else if (operation > 5)
            show_event_sort_by_timeline(w);
        show_world_copy(twin, w);
        for (size_t i = 0; i < COUNT_OF(entities); i++) {
            bool in_order = check_slice(w, entities[i]);
            require(in_order || operation <= 5);
            require(check_slice(twin, entities[i]) == in_order);
        }
    }
    show_world_destroy(twin);
}
