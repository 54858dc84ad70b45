/* A world of colony.ecs with two entities, which is validated after each test. */
#ifndef TESTS_LIST_FIXTURE_H
#define TESTS_LIST_FIXTURE_H

#include "colony.h"
#include "support.h"

extern ColonyWorld *w;
extern MrtEntity a, b;

ColonyWorld *create_colony(size_t capacity);
void set_up_colony(void);
void tear_down_colony(void);

/// A save of the world, for the caller to free.
void *save_colony(const ColonyWorld *world, size_t *size);

/// For an on_drop: appends each message and a newline to `drops`.
void note_drop(const MrtDrop *drop, void *context);
extern char drops[1024];

bool has_numbers(MrtEntity e, const int *values, size_t count);

#define INTS(...) (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int)
#define assert_numbers(e, ...) ck_assert(has_numbers(e, INTS(__VA_ARGS__)))

#endif
