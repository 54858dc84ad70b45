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

/// Counts in *alive the values whose `added` hook has run and whose `removed` hook has not.
void watch_hooks(PortWorld *w, size_t *alive);
void play_storage(PortWorld *w);
void play_transforms(PortWorld *w);
void play_features(PortWorld *w);
/// Reads back the fields whose size or sign differs between platforms.
void check_numbers(const PortWorld *w);

#endif
