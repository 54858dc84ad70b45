/* Finding where two worlds differ. It looks at just what the hash covers. */
#ifndef MORTISE_COMPARE_H
#define MORTISE_COMPARE_H

#include "extras/part.h"

struct MrtiComparing {
    const MrtiWorld *a, *b;
    MrtDifference *difference;
};

/// Describes the difference. It returns true, for the caller to pass on.
bool mrti_found_difference(MrtiComparing *c, const char *type, const char *detail);

/// Whether two arrays of `count` values would be saved alike.
bool mrti_arrays_equal(const MrtType *type, const void *a, const void *b, size_t count);

/// Compares two values in the same way, and describes the difference.
bool mrti_values_differ(MrtiComparing *c, const MrtType *type, const void *a, const void *b);

/// The same for the elements at a position in two lists.
bool mrti_elements_differ(MrtiComparing *c, const MrtType *list, size_t position, const void *a,
                          const void *b);

static inline bool mrti_only_one_has(const MrtiBitset *a, const MrtiBitset *b, uint32_t index)
{
    return mrti_bitset_has(a, index) != mrti_bitset_has(b, index);
}

/// The generation of a living index, or else zero.
static inline uint32_t mrti_living_generation(const MrtiHandles *handles, uint32_t index)
{
    return index < handles->limit && (handles->generations[index] & 1) ? handles->generations[index] : 0;
}

#endif
