/* A world of before.ecs with one entity, and the world of after.ecs that adopts it. */
#ifndef TESTS_ADOPT_FIXTURE_H
#define TESTS_ADOPT_FIXTURE_H

#include "after.h"
#include "before.h"
#include "support.h"

extern OldWorld *old;
extern NextWorld *next;
extern MrtEntity e;

/// Things to point to.
extern char things[8];

/// The messages of what the latest adoption dropped, each on a line.
extern char drops[1024];

/// For FIXTURE.
void create_old(void);
void destroy_both(void);

/// Replaces `old` with an empty world of this description.
void recreate_old(MrtWorldDesc desc);
void record_drop(const MrtDrop *drop, void *context);

/// Returns whether `next` has taken the place of `old`. Either way, it requires a valid world.
bool try_adopt(const MrtWorldDesc *desc, const MrtLoadDesc *options);
/// Requires that it succeeds, and records the drops.
void adopt(void);

#endif
