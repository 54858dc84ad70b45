/* A town with a few entities, for the tests of relations. */
#ifndef TESTS_RELATION_FIXTURE_H
#define TESTS_RELATION_FIXTURE_H

#include "support.h"
#include "town.h"

typedef struct Town {
    TownWorld *w;
    MrtEntity a, b, c, d; ///< Their Pos.x are 1 to 4.
} Town;

TownWorld *create_world(size_t capacity);
Town open_town(void);
/// Validates the world, and checks that every error was claimed.
void close_world(TownWorld *w);

/// The Pos.x of the other ends, as the digits of a number.
int digits_of(const TownWorld *w, TownLikesIter it);
/// The entity with this Pos.x, or MRT_NULL.
MrtEntity entity_at(const TownWorld *w, int x);

/// A save in memory, whose `data` the caller frees.
MrtLoadDesc save_of(const TownWorld *w);

#endif
