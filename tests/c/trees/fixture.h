/* The world that the tests of trees share. Trees are written as text, with a letter for each entity. */
#ifndef TESTS_TREES_FIXTURE_H
#define TESTS_TREES_FIXTURE_H

#include "../support.h"
#include "grove.h"

typedef MrtStatus Link(GroveWorld *w, MrtEntity child, MrtEntity parent);

extern GroveWorld *world;
extern size_t compositions;
extern int loop_count;
extern MrtLoop last_loop;

void record_loop(const MrtLoop *loop, void *context);

/// A case whose tests each get a new `world`, which must be sound and have no unclaimed error at the end.
TCase *grove_case(const char *name, const TTest *const *tests);

/// The entity of a letter. It is created at first use, with the letter as its Label.
MrtEntity at(char letter);
/// The letter of an entity, dead or alive.
char letter_of(MrtEntity e);
/// Links a tree such as "a(b(c)d)".
void plant(Link *link, const char *tree);
/// The tree below a letter in Scene, in the form that `plant` takes.
const char *shape(char top);

static inline GroveMap offset(int x, int y)
{
    return (GroveMap){1, (uint32_t)x, (uint32_t)y};
}

static inline bool same_map(GroveMap a, GroveMap b)
{
    return a.scale == b.scale && a.x == b.x && a.y == b.y;
}

#define assert_offset(map, x, y) ck_assert(same_map(map, offset(x, y)))
#define assert_is(e, letter) ck_assert_int_eq(letter_of(e), letter)

TCase *cascade_tests(void);
TCase *link_tests(void);
TCase *random_tests(void);
TCase *scale_tests(void);
TCase *transform_tests(void);
TCase *walk_tests(void);

#endif
