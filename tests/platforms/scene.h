/* A scripted scene that must end in the same world everywhere. The program is both C11 and C++17. */
#ifndef SCENE_H
#define SCENE_H

#include <stdio.h>
#include <stdlib.h>

#include "port.h"

#define REQUIRE(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define SUCCEED(call) REQUIRE((call) == MRT_OK)

/// Enough entities to fill many blocks and pages.
enum { CROWD = 20000 };

void fail(const char *file, int line, const char *condition);
/// Continues a digest, which starts at zero.
uint64_t add_to_digest(uint64_t digest, const void *data, size_t size);

/// Counts in *alive the values whose `added` hook has run and whose `removed` hook has not.
void watch_hooks(PortWorld *w, size_t *alive);
void play_storage(PortWorld *w);
void play_transforms(PortWorld *w);
void play_features(PortWorld *w);
/// Gets and sets fields through the calls that need no schema, and leaves a digest of the texts in the world.
void play_text(PortWorld *w);
/// Brings `follower` level with `w` by a patch, back by another, and level again by a sync. It prints the
/// digests of the patches.
void follow(PortWorld *follower, const PortWorld *w);
/// Reads back the fields whose size or sign differs between platforms.
void check_numbers(const PortWorld *w);

#endif
