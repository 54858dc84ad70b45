/* Chooses the parts that generated code would list for a world's schema: see mortise/internal/subsystems.h.
 *
 * A call on an MrtWorld cannot know its schema when it is linked, so it links its family's part of every
 * feature. The choice reads only the world's data. A subsystem's address would not do, because a plugin may
 * have created the world with its own copy of the runtime. */
#ifndef MORTISE_DYNAMIC_PARTS_H
#define MORTISE_DYNAMIC_PARTS_H

#include "extras/reflect/reflect.h"

typedef struct MrtiFeatures {
    bool relation, hierarchy, transform, list, event, index, tag, group;
} MrtiFeatures;

MRTI_API MrtiFeatures mrti_features_of(const MrtWorld *w);

/// Appends a feature's part of one family at `next`, if `has` has the feature.
#define MRTI_ADD_PART(next, has, feature, family)                                                            \
    ((has).feature ? (void)(*(next)++ = mrti_##feature##_##family##_part) : (void)0)

/// Appends those of the core, and of the features that have a part for compaction, in the order of
/// emit/subsystems.py. Only `group` may follow.
#define MRTI_ADD_COMMON_PARTS(next, has, family)                                                             \
    do {                                                                                                     \
        *(next)++ = mrti_strings_##family##_part;                                                            \
        *(next)++ = mrti_entity_##family##_part;                                                             \
        *(next)++ = mrti_store_##family##_part;                                                              \
        MRTI_ADD_PART(next, has, relation, family);                                                          \
        MRTI_ADD_PART(next, has, hierarchy, family);                                                         \
        MRTI_ADD_PART(next, has, transform, family);                                                         \
        MRTI_ADD_PART(next, has, list, family);                                                              \
        MRTI_ADD_PART(next, has, event, family);                                                             \
        MRTI_ADD_PART(next, has, index, family);                                                             \
        MRTI_ADD_PART(next, has, tag, family);                                                               \
    } while (0)

/// A list in a struct can be returned, and lasts until the end of the caller's statement.
typedef struct MrtiStateList {
    MrtiGetStatePart *parts[MRTI_MAX_SUBSYSTEMS + 1];
} MrtiStateList;

MRTI_API MrtiStateList mrti_state_parts_of(const MrtWorld *w);

#endif
