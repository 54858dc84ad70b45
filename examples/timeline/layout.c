#include "layout.h"

bool box_holds(Box box, MrtVec2 point)
{
    return point.x >= box.left && point.x < box.left + box.width && point.y >= box.top &&
           point.y < box.top + box.height;
}

float layout_x(double time)
{
    return (float)(LANES_LEFT + time * PIXELS_PER_SECOND);
}

double layout_time(float x)
{
    return (double)(x - LANES_LEFT) / PIXELS_PER_SECOND;
}

Box layout_track(const ShowWorld *w, MrtEntity track)
{
    Box box = {0, TRACKS_TOP, WINDOW_WIDTH, (float)(show_timeline_child_count(w, track) * ROW_HEIGHT)};
    for (MrtEntity above = track; !mrt_is_null(above = show_timeline_prev_sibling(w, above));)
        box.top += (float)(show_timeline_child_count(w, above) * ROW_HEIGHT + TRACK_GAP);
    return box;
}

Box layout_mute(const ShowWorld *w, MrtEntity track)
{
    return (Box){20, layout_track(w, track).top + 32, 26, 22};
}

Box layout_solo(const ShowWorld *w, MrtEntity track)
{
    Box box = layout_mute(w, track);
    box.left += box.width + 6;
    return box;
}

Box layout_channel(const ShowWorld *w, MrtEntity channel)
{
    Box box = {0, layout_track(w, show_timeline_parent(w, channel)).top, WINDOW_WIDTH, ROW_HEIGHT};
    for (MrtEntity above = channel; !mrt_is_null(above = show_timeline_prev_sibling(w, above));)
        box.top += ROW_HEIGHT;
    return box;
}

Box layout_event(const ShowWorld *w, MrtEntity event)
{
    const ShowEvent *times = show_event_get(w, event);
    Box row = layout_channel(w, show_timeline_parent(w, event));
    return (Box){layout_x(times->start) + 1, row.top + 3, (float)times->length * PIXELS_PER_SECOND - 2,
                 row.height - 6};
}

Pick layout_pick(const ShowWorld *w, MrtEntity timeline, MrtVec2 point)
{
    Pick pick = {0};
    for (ShowTimelineWalk it = show_timeline_walk(w, timeline); show_timeline_next_in_walk(&it);) {
        if (show_track_has(w, it.entity) && box_holds(layout_track(w, it.entity), point))
            pick.track = it.entity;
        if (show_channel_has(w, it.entity) && box_holds(layout_channel(w, it.entity), point))
            pick.channel = it.entity;
        if (show_event_has(w, it.entity) && box_holds(layout_event(w, it.entity), point))
            pick.event = it.entity;
    }
    return pick;
}
