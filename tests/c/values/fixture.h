/* The two worlds that the tests of copy, hash, clone, reflection and validate share. */
#ifndef TESTS_VALUES_FIXTURE_H
#define TESTS_VALUES_FIXTURE_H

#include "../support.h"
#include "kit.h"

/// Each test starts with two new worlds, which must end sound and with no error unclaimed.
extern KitWorld *w, *other;

TCase *kit_case(const char *name, const TTest *const *tests);

/// Replaces a world by one of this description that records its errors.
void restart(KitWorld **world, MrtWorldDesc desc);

/// A new entity with a Pose, as the last child of `parent` in Scene.
MrtEntity child_of(KitWorld *world, MrtEntity parent);

#define assert_same(a, b) ck_assert(mrt_same(a, b))

TCase *clone_tests(void);
TCase *copy_tests(void);
TCase *hash_tests(void);
TCase *reflection_tests(void);
TCase *validate_tests(void);

#endif
