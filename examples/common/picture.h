#ifndef EXAMPLES_PICTURE_H
#define EXAMPLES_PICTURE_H

#include <stdbool.h>

/* Three bytes a pixel, red first, with no padding between rows. */
typedef struct Picture {
    const unsigned char *pixels;
    int width, height;
    bool bottom_up; /* As glReadPixels writes them. */
} Picture;

/* If it fails, it prints the cause after the name of the `program`, and returns false. */
bool picture_write_png(Picture picture, const char *path, const char *program);

/* Widens the PNG at `path`, and puts the picture on its right. It fails in the same way. */
bool picture_append_to_png(Picture picture, const char *path, const char *program);

#endif
