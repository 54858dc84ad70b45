/* The two worlds that the tests of copy, hash, clone, reflection and validate share. */
#ifndef TESTS_MIXED_FIXTURE_H
#define TESTS_MIXED_FIXTURE_H

#include "mixed.h"
#include "support.h"

/// Each test starts with two new worlds, which must end valid and with no error unclaimed.
extern MixedWorld *w, *other;

/// For FIXTURE.
void create_worlds(void);
void destroy_worlds(void);

/// Replaces a world by one of this description that records its errors.
void restart(MixedWorld **world, MrtWorldDesc desc);

/// A new entity with a Pose, as the last child of `parent` in Scene.
MrtEntity child_of(MixedWorld *world, MrtEntity parent);

#define assert_same(a, b) ck_assert(mrt_same(a, b))

#endif
