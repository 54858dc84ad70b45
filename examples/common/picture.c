#include "picture.h"

#include <errno.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(void *file, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, file);
}

bool picture_write_png(Picture picture, const char *path, const char *program)
{
    /* stbi_write_png would open the file itself, but it does not notice a full disk. */
    FILE *file = fopen(path, "wb");
    bool written = file != NULL;
    if (file) {
        stbi_flip_vertically_on_write(picture.bottom_up);
        written = stbi_write_png_to_func(append, file, picture.width, picture.height, 3, picture.pixels, 0) &&
                  !ferror(file);
        written = fclose(file) == 0 && written;
    }
    if (!written)
        fprintf(stderr, "%s: cannot write %s: %s\n", program, path, strerror(errno));
    return written;
}

static void paste(unsigned char *to, size_t stride, Picture picture)
{
    size_t row = 3 * (size_t)picture.width;
    for (int y = 0; y < picture.height; y++, to += stride)
        memcpy(to, picture.pixels + row * (size_t)(picture.bottom_up ? picture.height - 1 - y : y), row);
}

bool picture_append_to_png(Picture picture, const char *path, const char *program)
{
    Picture left = {0};
    unsigned char *loaded = stbi_load(path, &left.width, &left.height, NULL, 3);
    Picture both = {.width = left.width + picture.width,
                    .height = left.height > picture.height ? left.height : picture.height};
    unsigned char *pixels = loaded ? calloc((size_t)both.height, 3 * (size_t)both.width) : NULL;
    left.pixels = loaded;
    both.pixels = pixels;
    if (pixels) {
        paste(pixels, 3 * (size_t)both.width, left);
        paste(pixels + 3 * (size_t)left.width, 3 * (size_t)both.width, picture);
    } else {
        fprintf(stderr, "%s: cannot add to %s: %s\n", program, path,
                loaded ? "no memory" : stbi_failure_reason());
    }
    bool written = pixels && picture_write_png(both, path, program);
    free(pixels);
    stbi_image_free(loaded);
    return written;
}
