/* Where things are in the window, in pixels. The drawing and the mouse both ask here, so they agree. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "lights.h"

enum {
    WINDOW_WIDTH = 1040,
    WINDOW_HEIGHT = 680,
    RULER_TOP = 300, // The stage is above it.
    TRACKS_TOP = 340,
    HELP_TOP = 644,
    LANES_LEFT = 220, // The labels are to the left of it.
    PIXELS_PER_SECOND = 100,
    ROW_HEIGHT = 30,
    TRACK_GAP = 8,
};

typedef struct Box {
    float left, top, width, height;
} Box;

bool box_holds(Box box, MrtVec2 point);

float layout_x(double time);
double layout_time(float x);

Box layout_track(const ShowWorld *w, MrtEntity track);
Box layout_mute(const ShowWorld *w, MrtEntity track);
Box layout_solo(const ShowWorld *w, MrtEntity track);
Box layout_channel(const ShowWorld *w, MrtEntity channel);
Box layout_event(const ShowWorld *w, MrtEntity event);

/// What lies under a point. Each is MRT_NULL if there is none.
typedef struct Pick {
    MrtEntity track, channel, event;
} Pick;

Pick layout_pick(const ShowWorld *w, MrtEntity timeline, MrtVec2 point);

#endif
