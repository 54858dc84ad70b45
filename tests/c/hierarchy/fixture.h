/* The world that the tests of trees share. Trees are written as text, with a letter for each entity. */
#ifndef TESTS_HIERARCHY_FIXTURE_H
#define TESTS_HIERARCHY_FIXTURE_H

#include "graph.h"
#include "support.h"

typedef MrtStatus Link(GraphWorld *w, MrtEntity child, MrtEntity parent);

extern GraphWorld *world;
extern size_t compositions;
extern int loop_count;
extern MrtLoop last_loop;

void record_loop(const MrtLoop *loop, void *context);

/// For FIXTURE. Each test gets a new `world`, which must be valid and have no unclaimed error at the end.
void create_world(void);
void destroy_world(void);

/// The entity of a letter. It is created at first use, with the letter as its Label.
MrtEntity at(char letter);
/// The letter of an entity, dead or alive.
char letter_of(MrtEntity e);
/// Links a tree such as "a(b(c)d)".
void link_tree(Link *link, const char *tree);
/// The tree below a letter in Scene, in the form that `link_tree` takes.
const char *shape(char top);

static inline GraphMap offset(int x, int y)
{
    return (GraphMap){1, (uint32_t)x, (uint32_t)y};
}

static inline bool same_map(GraphMap a, GraphMap b)
{
    return a.scale == b.scale && a.x == b.x && a.y == b.y;
}

#define assert_offset(map, x, y) ck_assert(same_map(map, offset(x, y)))
#define assert_is(e, letter) ck_assert_int_eq(letter_of(e), letter)

#endif
