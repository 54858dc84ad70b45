/* Copying a world over another. Bitsets say which stretches of each array are in use, and only those move. */
#ifndef MORTISE_COPY_H
#define MORTISE_COPY_H

#include "extras/part.h"

/// The indexes in use in each world before the copy. Past its own limit an array may have no memory.
typedef struct MrtiLimits {
    uint32_t dst, src;
} MrtiLimits;

struct MrtiCopy {
    MrtiWorld *dst;
    const MrtiWorld *src;
    MrtiLimits entities;
    const char *verb; ///< For messages: "copy" or "load".
};

// The two halves of a copy, which a load has to keep apart. The second cannot fail.
MrtStatus mrti_prepare_copy(MrtiWorld *dst, const MrtiWorld *src, const char *verb, MrtiStateParts parts);
void mrti_copy_state(MrtiWorld *dst, const MrtiWorld *src, MrtiStateParts parts);

/// Reports MRT_FULL unless `needed` is within the capacity.
MrtStatus mrti_copy_check_capacity(const MrtiCopy *copy, const char *what, uint32_t needed,
                                   uint32_t capacity);
/// mrti_layout_commit on the destination, which reports a failure.
MrtStatus mrti_copy_commit(const MrtiCopy *copy, uint32_t *committed, uint32_t wanted);

/// Copies the source's elements, and zeroes what the destination had beyond them.
void mrti_copy_prefix(void *dst, const void *src, size_t dst_count, size_t src_count, size_t size);
void mrti_copy_bitset(MrtiBitset *dst, const MrtiBitset *src, MrtiLimits limits);
/// Copies the elements of an array by index that belong to a set's members.
void mrti_copy_members(void *dst, const void *src, size_t size, const MrtiBitset *set, uint32_t limit);

#endif
