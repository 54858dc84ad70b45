/* What the player can do. */
#ifndef COLONY_CONTROLS_H
#define COLONY_CONTROLS_H

#include "history.h"
#include "view.h"

/* Acts on this frame's keys and mouse. `save` is the file for F5 and F9. */
void controls_apply(View *view, ColonyWorld *w, History *history, const char *save);

/* Selects and follows what has this name, or this Id after a #. Returns false if nothing on the map has. */
bool controls_find(View *view, const ColonyWorld *w, const char *text);

#endif
