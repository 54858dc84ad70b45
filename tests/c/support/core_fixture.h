/* The world that most tests use. The build compiles them once for each layout of its components. */
#ifndef TESTS_CORE_FIXTURE_H
#define TESTS_CORE_FIXTURE_H

#ifdef DIRECT_LAYOUT
#include "direct.h"
#else
#include "packed.h"
#endif

#include "support.h"

/// Each test starts with a new, default world, which must end valid and with no error unclaimed.
extern CoreWorld *w;

/// For FIXTURE. A test may also call destroy_world before it ends.
void create_world(void);
void destroy_world(void);

/// Replaces `w` by a world of this description that records its errors.
void restart(MrtWorldDesc desc);

/// A new entity with a Score of this value.
MrtEntity scored(int value);

/// A new entity with the mask's types.
MrtEntity spawn_one(CoreMask mask);

#endif
