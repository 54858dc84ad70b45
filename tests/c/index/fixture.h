/* A world for each test of indexes. */
#ifndef TESTS_INDEX_FIXTURE_H
#define TESTS_INDEX_FIXTURE_H

#include <stdlib.h>

#include "keyed.h"
#include "support.h"

extern KeyedWorld *w;
/// These start with no components.
extern MrtEntity a, b, c;

KeyedWorld *new_world(void);
void create_world(void);
/// Also requires that the world is valid, and that every error was claimed.
void destroy_world(void);

/// A load of the world's save, which refuses drops. It is valid until the next call.
MrtLoadDesc *save_of(const KeyedWorld *world);

void place(MrtEntity e, int32_t tile);
bool holders_are(const KeyedWorld *world, int32_t tile, const MrtEntity *expected, size_t count);

#define assert_holders(world, tile, ...)                                                                     \
    ck_assert(holders_are(world, tile, (MrtEntity[]){__VA_ARGS__}, COUNT_OF(((MrtEntity[]){__VA_ARGS__}))))
#define assert_same(first, second) ck_assert(mrt_same(first, second))

#endif
