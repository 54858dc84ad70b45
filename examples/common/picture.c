#include "picture.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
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
