/* A timeline as nested arrays: tracks hold their channels, and each channel an array of its events. */
#include "operations.h"

typedef struct Event {
    double start, length;
    bool enabled;
} Event;

typedef struct Channel {
    Event *events;
    size_t count;
} Channel;

typedef struct Track {
    uint32_t subject;
    bool mute, solo;
    Channel channels[CHANNELS];
} Track;

static Track *tracks;

static void open_timeline(size_t capacity)
{
    size_t share = capacity / (TRACKS * CHANNELS) + 1;
    Event *events = allocate_warm(share * TRACKS * CHANNELS, sizeof *events);
    tracks = allocate_warm(TRACKS, sizeof *tracks);
    for (uint32_t t = 0; t < TRACKS; t++) {
        tracks[t] = (Track){.subject = t, .mute = t % MUTED_EVERY == 0};
        for (size_t c = 0; c < CHANNELS; c++, events += share)
            tracks[t].channels[c].events = events;
    }
}

static void build(const EventDesc *descs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Channel *channel = &tracks[descs[i].channel / CHANNELS].channels[descs[i].channel % CHANNELS];
        channel->events[channel->count++] = (Event){descs[i].start, descs[i].length, true};
    }
}

static uint64_t active_on(const Track *track, double time)
{
    uint64_t sum = 0;
    for (const Channel *channel = track->channels; channel < track->channels + CHANNELS; channel++)
        for (const Event *event = channel->events; event < channel->events + channel->count; event++)
            if (event->start <= time && time < event->start + event->length && event->enabled)
                sum += hit_digest(track->subject, time - event->start);
    return sum;
}

static uint64_t active(uint32_t track, double time)
{
    bool any_solo = false;
    for (size_t t = 0; t < TRACKS; t++)
        any_solo |= tracks[t].solo;
    uint64_t sum = 0;
    for (uint32_t t = track % TRACKS; t <= track && t < TRACKS; t++)
        if (!tracks[t].mute && (tracks[t].solo || !any_solo))
            sum += active_on(&tracks[t], time);
    return sum;
}

Contenders timeline_arrays(void)
{
    static const TimelineOperations operations = {.open = open_timeline, .build = build, .active = active};
    static const Contender contender = {.library = LIBRARY_ARRAYS, .operations = &operations};
    return (Contenders){&contender, 1};
}
