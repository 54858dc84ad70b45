/* Which part of a field is live. A "holder" is the struct or the named union that has the field. Counts and
 * tags, the "selectors", are saved fields of the innermost struct, and are always live themselves. */
#ifndef MORTISE_LIVE_H
#define MORTISE_LIVE_H

#include <string.h>

#include "extras/fields/scalar.h"

static inline MrtiNumber mrti_selector_at(const MrtField *field, const MrtField *selector, const void *holder)
{
    const char *element = (const char *)holder - field->union_offset + selector->offset;
    if (selector->size != sizeof(int32_t) || selector->kind == MRT_KIND_UINT)
        return mrti_number_at(selector, element);
    int32_t number; // Nearly every tag, and most counts.
    memcpy(&number, element, sizeof number);
    return (MrtiNumber){.form = number < 0 ? MRTI_NEGATIVE : MRTI_NATURAL, .bits = (uint64_t)number};
}

/// Sets the count of a counted array, unless its type cannot hold that number.
static inline void mrti_set_count(const MrtField *field, void *holder, size_t count)
{
    void *element = (char *)holder - field->union_offset + field->counter->offset;
    mrti_number_store(field->counter, element, (MrtiNumber){.bits = count});
}

/// False for a member of a union that its tag does not select.
static inline bool mrti_is_selected(const MrtField *field, const void *holder)
{
    return !field->tag || mrti_selector_at(field, field->tag, holder).bits == (uint64_t)field->tag_value;
}

/// A count, taken as the nearer bound if it is outside 0 to `length`.
static inline size_t mrti_bounded_count(MrtiNumber count, size_t length)
{
    return count.form == MRTI_NEGATIVE ? 0 : count.bits < length ? (size_t)count.bits : length;
}

/// How much of a counted array's first dimension is live.
static inline size_t mrti_live_length(const MrtField *field, const void *holder)
{
    return mrti_bounded_count(mrti_selector_at(field, field->counter, holder), field->dimensions[0]);
}

static inline bool mrti_is_union(const MrtField *field)
{
    return field->kind == MRT_KIND_STRUCT && field->type->is_union;
}

static inline bool mrti_in_same_union(const MrtField *member, const MrtField *other)
{
    return member->tag == other->tag && member->offset == other->offset;
}

/// Whether its live part depends on another field.
static inline bool mrti_is_dependent(const MrtField *field)
{
    return field->counter || field->tag || mrti_is_union(field);
}

/// The bytes of a text before its terminator. With no terminator, the whole array is live.
static inline size_t mrti_text_length(const void *text, size_t size)
{
    const char *end = memchr(text, 0, size);
    return end ? (size_t)(end - (const char *)text) : size;
}

/// How much of a text of at least `size` bytes fits in that many with a terminator, in whole UTF-8
/// characters.
static inline size_t mrti_cut_length(const void *text, size_t size)
{
    size_t kept = size - 1;
    while (kept > 0 && (((const unsigned char *)text)[kept] & 0xc0) == 0x80)
        kept--;
    return kept;
}

static inline bool mrti_texts_equal(const void *a, const void *b, size_t size)
{
    return strncmp(a, b, size) == 0;
}

#endif
