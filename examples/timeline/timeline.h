/* Tracks, channels and events, for any schema that imports timeline.ecs. A call that fails returns MRT_NULL
 * or a status, and changes nothing. Mute, solo and the times of an event are fields: edit them directly. */
#ifndef TIMELINE_H
#define TIMELINE_H

#include "timeline_names.h"

typedef ECS_TYPE(World) TimelineWorld;

/// Each is added last under its parent. A timeline is any entity that has tracks for children.
MrtEntity timeline_add_track(TimelineWorld *w, MrtEntity timeline, MrtEntity subject);
MrtEntity timeline_add_channel(TimelineWorld *w, MrtEntity track, int32_t type);
MrtEntity timeline_add_event(TimelineWorld *w, MrtEntity channel, double start, double length);

/// Orders a track's channels by type. Those of one type keep their order.
MrtStatus timeline_sort_channels(TimelineWorld *w, MrtEntity track);

/// Moves an event to another channel, of any track. It keeps its handle and its payload.
MrtStatus timeline_move_event(TimelineWorld *w, MrtEntity event, MrtEntity channel);

/// Puts a track just before another, or last for MRT_NULL.
MrtStatus timeline_move_track(TimelineWorld *w, MrtEntity track, MrtEntity before);

/// Destroys a track, its channels, its events and their payloads.
MrtStatus timeline_delete_track(TimelineWorld *w, MrtEntity track);

/// Whether a track plays, by its own mute and its timeline's solos.
bool timeline_plays(const TimelineWorld *w, MrtEntity track);

/// Puts the events in tree order, after edits and before playing. The answers below are the same without it,
/// but take far longer. It costs nothing if nothing has changed.
MrtStatus timeline_tidy(TimelineWorld *w);

typedef struct TimelineHit {
    MrtEntity event, subject;
    double elapsed; ///< Since the event's start.
} TimelineHit;

/// Finds the enabled events that are active at a time, in order of track, channel and event. `scope` is one
/// track or a whole timeline. It writes at most `capacity` hits, and returns how many there are in all.
size_t timeline_active(const TimelineWorld *w, MrtEntity scope, double time, TimelineHit *hits,
                       size_t capacity);

#endif
