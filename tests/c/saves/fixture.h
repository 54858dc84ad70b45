/* Two worlds and an empty folder for each test of saving. */
#ifndef TESTS_SAVES_FIXTURE_H
#define TESTS_SAVES_FIXTURE_H

#include <stdlib.h>
#include <string.h>

#include "format1.h"
#include "support.h"

/// Both start empty, and must end valid with no error unclaimed.
extern KeptWorld *source, *target;

/// For FIXTURE. They also enter and remove a temporary folder.
void create_worlds(void);
void destroy_worlds(void);

/// A world of this description that records its errors.
KeptWorld *make_world(MrtWorldDesc desc);

/// Fills an empty world with every kind of field and state.
void populate(KeptWorld *w);

/// Its owner frees `data`.
typedef struct Bytes {
    unsigned char *data;
    size_t size;
} Bytes;

Bytes save_of(const KeptWorld *w);
size_t count_files(void);

/// Saves `source` to memory, and loads that into `target`.
MrtStatus transfer(void);

/// The context of an allocator whose blocks are misaligned and dirty.
typedef struct Heap {
    size_t calls, live_bytes, peak_bytes;
    size_t failing_call; ///< Counted from 1. Zero if none fails.
} Heap;

MrtAllocator allocator_of(Heap *heap);

#endif
