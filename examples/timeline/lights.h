/* The show itself: what is on its timeline, and what the payloads do. */
#ifndef LIGHTS_H
#define LIGHTS_H

#include "timeline.h"

enum { LIGHTS_SECONDS = 8 };

/// Adds the shapes and their tracks, and returns the timeline.
MrtEntity lights_create(ShowWorld *w);

/// Sets every shape's look from the time alone, so a scrub shows what playing would.
void lights_animate(ShowWorld *w, MrtEntity timeline, double time);

#endif
