/* A populated realm, which the tests know only by the names in it. */
#ifndef TESTS_DYNAMIC_FIXTURE_H
#define TESTS_DYNAMIC_FIXTURE_H

#include "support.h"
#include "worlds.h"

extern MrtWorld *w;
extern MrtEntity chief, cub, dead; ///< The chief has nearly every type, and is the cub's parent in Scene.
extern const MrtWorldDesc recording;

enum { SCENE, CHAIN };

void set_up(void);
/// It also checks that the world is valid, and that no error is unclaimed.
void tear_down(void);

MrtId id(const char *name);

/// These two take a type's name. The text lasts until the next call.
const char *text_of(MrtEntity e, const char *type, const char *path);
MrtStatus set_text(MrtEntity e, const char *type, const char *path, const char *text);

#define assert_text(e, type, path, expected) ck_assert_str_eq(text_of(e, type, path), expected)
#define assert_same(a, b) ck_assert(mrt_same(a, b))

#endif
