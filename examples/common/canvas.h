/* A window to draw flat shapes and text in, sixty times a second:
 *
 *     Canvas *canvas = canvas_open(&options, "Title", 800, 600);
 *     if (!canvas)
 *         return 1;
 *     while (canvas_next_frame(canvas)) {
 *         step();
 *         canvas_clear(canvas, 0x101418);
 *         canvas_circle(canvas, x, y, 10, 0xFFCC00);
 *     }
 *     return canvas_close(canvas) ? 0 : 1;
 *
 * Positions are in pixels from the top left, and angles in radians, clockwise. */
#ifndef EXAMPLES_CANVAS_H
#define EXAMPLES_CANVAS_H

#include "options.h"

#include <SDL_rect.h>
#include <SDL_scancode.h>
#include <stdint.h>

enum { CANVAS_FRAME_RATE = 60 };

typedef struct Canvas Canvas;

/* 0xRRGGBB. The top byte is how transparent it is. */
typedef uint32_t Color;

static inline Color color_faded(Color color, float opacity)
{
    return (color & 0xFFFFFF) | (Color)(255 * (1 - opacity)) << 24;
}

/* Prints the cause and returns NULL if there can be no window. */
Canvas *canvas_open(const Options *options, const char *title, int width, int height);

/* Shows what was drawn, reads the keyboard, and waits until the next frame is due; a run for a screenshot
 * never waits. Returns false after Escape, the close button, or the last of the options' frames. */
bool canvas_next_frame(Canvas *canvas);

/* Writes the screenshot, if the options ask for one. Prints the cause and returns false if that fails. */
bool canvas_close(Canvas *canvas);

/* Whether a key is held, and whether it went down since the last frame. A run for a screenshot sees none. */
bool canvas_key_held(const Canvas *canvas, SDL_Scancode key);
bool canvas_key_pressed(const Canvas *canvas, SDL_Scancode key);

/* Whether the left button went down since the last frame, and if so, where. */
bool canvas_clicked(const Canvas *canvas, float *x, float *y);
/* How many notches the wheel was turned away from the user since the last frame. */
int canvas_wheel(const Canvas *canvas);

/* Applies what was typed since the last frame, Backspace included, to a text in UTF-8. Call it in each frame
 * in which the user is typing. Escape then does not end the program, and can be read as any other key. */
void canvas_edit_text(Canvas *canvas, char *text, size_t size);

/* Whether this frame can be seen. Of a run for a screenshot only the last can, and drawing on the others does
 * nothing. */
bool canvas_is_shown(const Canvas *canvas);

void canvas_clear(Canvas *canvas, Color color);
void canvas_rect(Canvas *canvas, float left, float top, float width, float height, Color color);
/* The rectangle is centred on (x, y), and turns about that point. */
void canvas_turned_rect(Canvas *canvas, float x, float y, float width, float height, float angle,
                        Color color);
/* The polygon is convex, and has at most 32 corners. */
void canvas_polygon(Canvas *canvas, const SDL_FPoint *corners, int count, Color color);
void canvas_circle(Canvas *canvas, float x, float y, float radius, Color color);
void canvas_line(Canvas *canvas, float x0, float y0, float x1, float y1, float thickness, Color color);

/* Draws up to 255 characters, formatted as by printf. Capitals are 7 * `scale` pixels high, and a line is
 * 12 * `scale`. A byte outside ASCII shows as a question mark. Returns the width of what it drew. */
float canvas_text(Canvas *canvas, float left, float top, float scale, Color color,
                  SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(6);
float canvas_text_width(const char *text, float scale);

#endif
