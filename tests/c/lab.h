/* The world that most tests use. The build compiles them once for each layout of its components. */
#ifndef TESTS_LAB_H
#define TESTS_LAB_H

#ifdef DIRECT_LAYOUT
#include "direct.h"
#else
#include "packed.h"
#endif

#include "support.h"

/// Each test starts with a new, default world, which must end sound and with no error unclaimed.
extern LabWorld *w;

/// make_case, for tests that use `w`.
TCase *lab_case(const char *name, const TTest *const *tests);

/// Replaces `w` by a world of this description that records its errors.
void restart(MrtWorldDesc desc);

/// Tears `w` down before the test ends.
void destroy_world(void);

/// A new entity with a Score of this value.
MrtEntity scored(int value);

/// A new entity with the mask's types.
MrtEntity spawn_one(LabMask mask);

// In both layouts.
TCase *entity_tests(void);
TCase *spawn_tests(void);
TCase *component_tests(void);
TCase *query_tests(void);
TCase *loop_tests(void);
TCase *span_tests(void);
TCase *parallel_tests(void);
TCase *tick_tests(void);
TCase *hook_tests(void);
TCase *reentry_tests(void);
TCase *memory_tests(void);

// In the packed layout only, or independent of the layout.
TCase *world_tests(void);
TCase *pack_tests(void);
TCase *pool_tests(void);
TCase *string_tests(void);
TCase *mask_tests(void);
TCase *thread_pool_tests(void);
TCase *cplusplus_tests(void);

#endif
