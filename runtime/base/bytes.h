/* Copying a value whose size is known only at run time. */
#ifndef MORTISE_BYTES_H
#define MORTISE_BYTES_H

#include <string.h>

#include "mortise/internal/compiler.h"

/// For the small sizes of most values, a few moves that may overlap are much faster than a call.
MRTI_INLINE void mrti_copy_value(void *destination, const void *source, size_t size)
{
    unsigned char *to = destination;
    const unsigned char *from = source;
    if (size >= 8 && size <= 16) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size == 4) {
        memcpy(to, from, 4);
    } else if (size > 16 && size <= 48) {
        memcpy(to, from, 16);
        if (size > 32)
            memcpy(to + 16, from + 16, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else {
        memcpy(to, from, size);
    }
}

static inline void mrti_swap_bytes(unsigned char *a, unsigned char *b, size_t size)
{
    unsigned char held[256];
    for (size_t done = 0; done < size; done += sizeof held) {
        size_t piece = size - done < sizeof held ? size - done : sizeof held;
        mrti_copy_value(held, a + done, piece);
        mrti_copy_value(a + done, b + done, piece);
        mrti_copy_value(b + done, held, piece);
    }
}

#endif
