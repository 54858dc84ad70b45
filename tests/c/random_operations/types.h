/* The typed calls of the sample schema behind one interface, so that a random id can choose among them. */
#ifndef TESTS_RANDOM_OPERATIONS_TYPES_H
#define TESTS_RANDOM_OPERATIONS_TYPES_H

#include "sample.h"

enum { TYPE_COUNT = SAMPLE_MASK_BITS, COMPONENT_COUNT = SAMPLE_ID_MARKED };

/// As the schema states them.
enum { DEFAULT_VALUE = 1, RARE_CAPACITY = 8, ITEM_CAPACITY = 8 };

/// A value is the int that is its only field.
typedef struct Type {
    bool (*has)(const SampleWorld *w, MrtEntity e);
    MrtStatus (*remove)(SampleWorld *w, MrtEntity e);
    size_t (*count)(const SampleWorld *w);

    // A tag's.
    MrtStatus (*add_tag)(SampleWorld *w, MrtEntity e);

    // A component's.
    int *(*add)(SampleWorld *w, MrtEntity e);
    int *(*set)(SampleWorld *w, MrtEntity e, int value);
    int *(*edit)(SampleWorld *w, MrtEntity e);
    const int *(*get)(const SampleWorld *w, MrtEntity e);
    bool (*changed)(const SampleWorld *w, MrtEntity e, MrtTick since); ///< NULL unless it is tracked.
    bool hooked;
} Type;

/// By id.
extern const Type types[TYPE_COUNT];

#endif
