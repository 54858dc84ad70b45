/* What the writer and the reader of saves agree on. The manual describes the format. */
#ifndef MORTISE_FORMAT_H
#define MORTISE_FORMAT_H

#include <string.h>

#include "extras/fields/scalar.h"

#define MRTI_MAGIC "MORTISE\x1a"

enum { MRTI_MAGIC_SIZE = 8, MRTI_HEADER_SIZE = MRTI_MAGIC_SIZE + 4 + 8, MRTI_CHECKSUM_SIZE = 8 };

/// The limits of a save. They bound the work of a load, and are no part of the format, so they may rise.
#define MRTI_MAX_SAVE_BYTES ((uint64_t)16 << 30)
enum {
    MRTI_MAX_SAVED_TYPES = 1 << 16,
    MRTI_MAX_SAVED_HIERARCHIES = 1 << 10,
    MRTI_MAX_SAVED_FIELDS = 1 << 20,      ///< In all types together.
    MRTI_MAX_SAVED_ENUM_VALUES = 1 << 22, ///< In all fields together.
    MRTI_MAX_SAVED_NAME = 255,
    MRTI_MAX_SAVED_NESTING = 64,
    MRTI_MAX_SAVED_VALUE_BYTES = 1 << 30
};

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
