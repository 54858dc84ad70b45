/* The timeline of examples/timeline, whose tracks, channels and events are entities. */
#include "operations.h"
#include "timeline.h"

/// No event is longer than two bars, so no channel has more than three active at once.
enum { MOST_HITS = 3 * TRACKS * CHANNELS };

static ShowWorld *world;
static MrtEntity scopes[TRACKS + 1]; ///< The tracks, and then the timeline.

static void open_world(size_t capacity)
{
    world = show_world_create(&(MrtWorldDesc){.capacity = 2 * capacity + 65536});
}

static void build(const EventDesc *descs, size_t count)
{
    // The subjects are the first entities, so the index of each is the number of its track.
    MrtEntity subjects[TRACKS], channels[TRACKS * CHANNELS];
    show_entity_spawn(world, SHOW_MASK(SHOW_ID_SHAPE), TRACKS, subjects);
    scopes[TRACKS] = show_entity_create(world);
    for (int t = 0; t < TRACKS; t++) {
        scopes[t] = timeline_add_track(world, scopes[TRACKS], subjects[t]);
        show_track_edit(world, scopes[t])->mute = t % MUTED_EVERY == 0;
        for (int c = 0; c < CHANNELS; c++)
            channels[t * CHANNELS + c] = timeline_add_channel(world, scopes[t], c);
    }
    for (size_t i = 0; i < count; i++)
        timeline_add_event(world, channels[descs[i].channel], descs[i].start, descs[i].length);
}

static void tidy(void)
{
    timeline_tidy(world);
}

static uint64_t active(uint32_t track, double time)
{
    static TimelineHit hits[MOST_HITS];
    size_t count = timeline_active(world, scopes[track], time, hits, MOST_HITS);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += hit_digest(hits[i].subject.index, hits[i].elapsed);
    return sum;
}

Contenders timeline_mortise(void)
{
    static const TimelineOperations operations = {
        .open = open_world, .build = build, .sort = tidy, .active = active};
    static const Contender contender = {.library = LIBRARY_PACKED, .operations = &operations};
    return (Contenders){&contender, 1};
}
