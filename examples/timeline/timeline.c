#include "timeline.h"

typedef ECS_TYPE(Track) Track;
typedef ECS_TYPE(Channel) Channel;
typedef ECS_TYPE(Event) Event;

/* ---- Editing ---- */

static MrtEntity spawn_under(TimelineWorld *w, MrtEntity parent, ECS_TYPE(Mask) mask)
{
    MrtEntity e = MRT_NULL;
    if (ECS(entity_spawn)(w, mask, 1, &e) == MRT_OK && ECS(timeline_set_parent)(w, e, parent) != MRT_OK) {
        ECS(entity_destroy)(w, e);
        return MRT_NULL;
    }
    return e;
}

MrtEntity timeline_add_track(TimelineWorld *w, MrtEntity timeline, MrtEntity subject)
{
    MrtEntity track = ECS(entity_alive)(w, timeline) ? spawn_under(w, timeline, ECS_MASK(TRACK)) : MRT_NULL;
    if (!mrt_is_null(track))
        ECS(track_edit)(w, track)->subject = subject;
    return track;
}

MrtEntity timeline_add_channel(TimelineWorld *w, MrtEntity track, int32_t type)
{
    MrtEntity channel = ECS(track_has)(w, track) ? spawn_under(w, track, ECS_MASK(CHANNEL)) : MRT_NULL;
    if (!mrt_is_null(channel))
        ECS(channel_edit)(w, channel)->type = type;
    return channel;
}

MrtEntity timeline_add_event(TimelineWorld *w, MrtEntity channel, double start, double length)
{
    MrtEntity event = ECS(channel_has)(w, channel) ? spawn_under(w, channel, ECS_MASK(EVENT)) : MRT_NULL;
    if (!mrt_is_null(event))
        ECS(event_set)(w, event, (Event){.start = start, .length = length, .enabled = true});
    return event;
}

static int by_type(MrtEntity a, MrtEntity b, void *w)
{
    const Channel *first = ECS(channel_get)(w, a), *second = ECS(channel_get)(w, b);
    if (!first || !second) // A track's other children go after its channels.
        return !first - !second;
    return (first->type > second->type) - (first->type < second->type);
}

MrtStatus timeline_sort_channels(TimelineWorld *w, MrtEntity track)
{
    return ECS(track_has)(w, track) ? ECS(timeline_sort_children)(w, track, by_type, w) : MRT_MISSING;
}

MrtStatus timeline_move_event(TimelineWorld *w, MrtEntity event, MrtEntity channel)
{
    if (!ECS(event_has)(w, event) || !ECS(channel_has)(w, channel))
        return MRT_MISSING;
    return ECS(timeline_set_parent)(w, event, channel);
}

MrtStatus timeline_move_track(TimelineWorld *w, MrtEntity track, MrtEntity before)
{
    if (!ECS(track_has)(w, track))
        return MRT_MISSING;
    if (mrt_is_null(before))
        return ECS(timeline_set_parent)(w, track, ECS(timeline_parent)(w, track));
    return ECS(track_has)(w, before) ? ECS(timeline_insert_before)(w, track, before) : MRT_MISSING;
}

MrtStatus timeline_delete_track(TimelineWorld *w, MrtEntity track)
{
    return ECS(track_has)(w, track) ? ECS(entity_destroy)(w, track) : MRT_MISSING;
}

MrtStatus timeline_tidy(TimelineWorld *w)
{
    return ECS(event_sort_by_timeline)(w);
}

/* ---- Playing ---- */

static bool has_solo(const TimelineWorld *w, MrtEntity timeline)
{
    for (ECS_TYPE(TracksSpan) s = ECS(tracks_spans)(w); ECS(tracks_next_span)(&s);)
        for (size_t i = 0; i < s.count; i++)
            if (s.track[i].solo &&
                mrt_same(ECS(timeline_parent)(w, ECS(tracks_span_entity)(&s, i)), timeline))
                return true;
    return false;
}

static bool plays(const Track *track, bool any_solo)
{
    return track && !track->mute && (track->solo || !any_solo);
}

bool timeline_plays(const TimelineWorld *w, MrtEntity track)
{
    return ECS(track_has)(w, track) &&
           plays(ECS(track_get)(w, track), has_solo(w, ECS(timeline_parent)(w, track)));
}

typedef struct Search {
    double time;
    TimelineHit *hits;
    size_t capacity, count;
} Search;

// Returns the new count of hits.
static size_t search_events(Search search, MrtEntity subject, ECS_TYPE(EventSlice) events)
{
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = &events.values[i];
        if (event->start <= search.time && search.time < event->start + event->length && event->enabled) {
            if (search.count < search.capacity)
                search.hits[search.count] =
                    (TimelineHit){events.entities[i], subject, search.time - event->start};
            search.count++;
        }
    }
    return search.count;
}

static void search_track(const TimelineWorld *w, MrtEntity track, Search *search)
{
    MrtEntity subject = ECS(track_get)(w, track)->subject;
    ECS_TYPE(EventSlice) events;
    if (ECS(event_slice_by_timeline)(w, track, &events)) {
        search->count = search_events(*search, subject, events);
        return;
    }
    for (ECS_TYPE(TimelineWalk) it = ECS(timeline_walk)(w, track); ECS(timeline_next_in_walk)(&it);) {
        const Event *event = ECS(event_get)(w, it.entity);
        if (event)
            search->count = search_events(*search, subject, (ECS_TYPE(EventSlice)){event, &it.entity, 1});
    }
}

size_t timeline_active(const TimelineWorld *w, MrtEntity scope, double time, TimelineHit *hits,
                       size_t capacity)
{
    Search search = {time, hits, capacity, 0};
    if (ECS(track_has)(w, scope)) {
        if (timeline_plays(w, scope))
            search_track(w, scope, &search);
        return search.count;
    }
    bool any_solo = has_solo(w, scope);
    for (ECS_TYPE(TimelineChildren) it = ECS(timeline_children)(w, scope); ECS(timeline_next_child)(&it);)
        if (plays(ECS(track_get)(w, it.entity), any_solo))
            search_track(w, it.entity, &search);
    return search.count;
}
