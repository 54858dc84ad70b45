/* The invariant checker. Each subsystem works out afresh what it keeps derived, and compares. */
#ifndef MORTISE_VALIDATE_H
#define MORTISE_VALIDATE_H

#include "extras/part.h"

#define MRTI_REQUIRE(condition, fault)                                                                       \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            return fault;                                                                                    \
    } while (0)

#define MRTI_PASS_ON(check)                                                                                  \
    do {                                                                                                     \
        const char *fault = check;                                                                           \
        MRTI_REQUIRE(!fault, fault);                                                                         \
    } while (0)

/// Checks a set that may hold only living indexes, and counts them.
const char *mrti_validate_set(const MrtiHandles *handles, const MrtiBitset *set, uint32_t *count);

/// Checks that each live count in a value is within its array.
const char *mrti_validate_value(const MrtiSchema *schema, const MrtType *type, const void *value);

#endif
