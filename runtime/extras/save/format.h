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
    MRTI_MAX_SAVED_HIERARCHIES = 1 << 10, ///< In format 1.
    MRTI_MAX_SAVED_SECTIONS = 1 << 16,
    MRTI_MAX_SAVED_FIELDS = 1 << 20,      ///< In all types together.
    MRTI_MAX_SAVED_ENUM_VALUES = 1 << 22, ///< In all fields together.
    MRTI_MAX_SAVED_NAME = 255,
    MRTI_MAX_SAVED_NESTING = 64,
    MRTI_MAX_SAVED_VALUE_BYTES = 1 << 30
};

/// The tags of sections. Each has MRTI_TAG_SIZE letters.
#define MRTI_SECTION_STRINGS "STRS"
#define MRTI_SECTION_ENTITIES "ENTS"
#define MRTI_SECTION_VALUES "VALS"
#define MRTI_SECTION_HIERARCHY "TREE"
#define MRTI_SECTION_TREE_ORDER "ORDR"
#define MRTI_SECTION_LIST "LIST"
#define MRTI_SECTION_LINKS "LINK"
#define MRTI_SECTION_EVENTS "SENT"
#define MRTI_SECTION_KEYS "KEYS"
enum { MRTI_TAG_SIZE = 4 };

/// The bits of a described type's flags.
enum { MRTI_SAVED_PACKED = 1 };

/// The bits of a described field's flags, which share a byte with the size of its elements.
enum {
    MRTI_SAVED_TEXT = 0x10,
    MRTI_SAVED_COUNTED = 0x20,
    MRTI_SAVED_FIRST_MEMBER = 0x40,
    MRTI_SAVED_LATER_MEMBER = 0x80,
    MRTI_SAVED_FIELD_FLAGS = 0xf0
};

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
    if (mrti_host_is_little_endian())
        memcpy(bytes, &value, size < sizeof value ? size : sizeof value);
    else
        for (size_t i = 0; i < size && i < sizeof value; i++)
            bytes[i] = (unsigned char)(value >> 8 * i);
}

/// Whether a field's elements are saved just as they lie in memory.
static inline bool mrti_is_verbatim(const MrtField *field)
{
    return mrti_host_is_little_endian() && mrti_saved_size(field) == field->size;
}

#endif
