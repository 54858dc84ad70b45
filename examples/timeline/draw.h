#ifndef DRAW_H
#define DRAW_H

#include "canvas.h"
#include "editor.h"

/// Draws the stage, and the timeline under it.
void draw_window(Canvas *canvas, const Editor *editor);

#endif
