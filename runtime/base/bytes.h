/* Copying and comparing a value whose size is known only at run time. */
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

MRTI_INLINE uint64_t mrti_word_at(const unsigned char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/// As memcmp, and likewise faster for small sizes.
MRTI_INLINE bool mrti_bytes_equal(const void *first, const void *second, size_t size)
{
    const unsigned char *a = first, *b = second;
    if (size < 8 || size > 64)
        return size == 4 ? memcmp(a, b, 4) == 0 : memcmp(a, b, size) == 0;
    uint64_t differences = mrti_word_at(a + size - 8) ^ mrti_word_at(b + size - 8);
    for (size_t at = 0; at + 8 < size; at += 8)
        differences |= mrti_word_at(a + at) ^ mrti_word_at(b + at);
    return differences == 0;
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
