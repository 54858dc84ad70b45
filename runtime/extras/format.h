/* What the writer and the reader of saves agree on. The manual describes the format. */
#ifndef MORTISE_FORMAT_H
#define MORTISE_FORMAT_H

#include <string.h>

#include "scalar.h"

#define MRTI_MAGIC "MORTISE\x1a"

enum { MRTI_MAGIC_SIZE = 8, MRTI_HEADER_SIZE = MRTI_MAGIC_SIZE + 4 + 8, MRTI_CHECKSUM_SIZE = 8 };

/// The bits of a described type's flags.
enum { MRTI_SAVED_PACKED = 1 };

static inline bool mrti_host_is_little_endian(void)
{
    return *(const unsigned char *)&(uint16_t){1} == 1;
}

static inline uint64_t mrti_decode(const unsigned char *bytes, size_t size)
{
    uint64_t value = 0;
    if (mrti_host_is_little_endian())
        memcpy(&value, bytes, size);
    else
        while (size-- > 0)
            value = value << 8 | bytes[size];
    return value;
}

static inline void mrti_encode(unsigned char *bytes, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size && i < sizeof value; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
}

/// Whether a field's elements are saved just as they lie in memory.
static inline bool mrti_is_verbatim(const MrtField *field)
{
    return mrti_host_is_little_endian() && mrti_saved_size(field) == field->size;
}

/// Feeds bytes to the hash, which starts at zero. Only the last piece may end between words. Each step is
/// invertible, so a change within any one word always changes the result.
static inline uint64_t mrti_hash_bytes(uint64_t hash, const unsigned char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = size - at >= 8 ? mrti_decode(bytes + at, 8) : mrti_decode(bytes + at, size - at);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u + 1;
        hash ^= hash >> 32;
    }
    return hash;
}

#endif
