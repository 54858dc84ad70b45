/* Draws the match: what each peer believes, side by side. */
#ifndef ROLLBACK_VIEW_H
#define ROLLBACK_VIEW_H

#include "canvas.h"
#include "match.h"

enum { VIEW_MARGIN = 16, VIEW_HEADER = 56, VIEW_FOOTER = 104 };
enum {
    VIEW_WIDTH = PLAYERS * (ARENA_WIDTH + VIEW_MARGIN) + VIEW_MARGIN,
    VIEW_HEIGHT = VIEW_HEADER + ARENA_HEIGHT + VIEW_FOOTER,
};

void view_draw(Canvas *canvas, const Match *match);

#endif
