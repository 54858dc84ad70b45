/* A world of army.ecs for each test. */
#ifndef TESTS_PREFAB_FIXTURE_H
#define TESTS_PREFAB_FIXTURE_H

#include "army.h"
#include "support.h"

extern ArmyWorld *w;

void create_world(void);
/// Also asserts that the world is sound, and that no error is left unclaimed.
void destroy_world(void);

#endif
