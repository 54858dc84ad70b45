/* The playhead, the selection, and what the mouse and the keys do to the timeline. */
#ifndef EDITOR_H
#define EDITOR_H

#include "layout.h"

#include <SDL_keycode.h>

typedef struct Editor {
    ShowWorld *w;
    MrtEntity timeline;
    double time;
    bool paused, scrubbing;
    MrtEntity selected; ///< A track, or MRT_NULL.
    MrtEntity dragged;  ///< An event, or MRT_NULL.
    double grip;        ///< How far into the dragged event the mouse holds it, in seconds.
} Editor;

void editor_press(Editor *editor, MrtVec2 mouse);
void editor_move(Editor *editor, MrtVec2 mouse);
void editor_release(Editor *editor);
void editor_key(Editor *editor, SDL_Keycode key);

/// Moves the playhead on, unless it is paused or held, and animates the shapes.
void editor_step(Editor *editor, double seconds);

#endif
