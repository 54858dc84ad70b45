/* Two worlds for each test of counted arrays, texts and unions. */
#ifndef TESTS_FIELDS_FIXTURE_H
#define TESTS_FIELDS_FIXTURE_H

#include <stdlib.h>

#include "live.h"
#include "support.h"

extern LiveWorld *a, *b;
/// An entity of `a`, which starts with no component.
extern MrtEntity hero;

void create_worlds(void);
void destroy_worlds(void);

/// Fills an empty world. The seed decides all that is live, and every other byte of each value is `junk`.
void populate(LiveWorld *w, uint64_t seed, int junk);

/// A load of the world's save, which records its drops. It is valid until the next call.
MrtLoadDesc *save_of(const LiveWorld *w);
MrtLoadDesc *loading(const void *data, size_t size);

/// The messages of the latest load's drops, each followed by a line break.
extern char drops[1024];
void record_drop(const MrtDrop *drop, void *context);

#endif
