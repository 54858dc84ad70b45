/* A world with events, which is validated after each test. */
#ifndef TESTS_EVENT_FIXTURE_H
#define TESTS_EVENT_FIXTURE_H

#include "arena.h"
#include "support.h"

extern ArenaWorld *w;

ArenaWorld *new_world(size_t capacity);
void create_world(void);
void destroy_world(void);

/// Sends hits whose amounts count up from `first`.
void send_hits(uint32_t first, uint32_t count);
/// Whether the world's hits are just those.
bool holds_hits(const ArenaWorld *world, uint32_t first, uint32_t count);

/// Saves one world, and loads that into another, which may be the same.
MrtStatus save_and_load(ArenaWorld *to, const ArenaWorld *from);

#endif
