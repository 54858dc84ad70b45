#ifndef TESTS_JSON_FIXTURE_H
#define TESTS_JSON_FIXTURE_H

#include "level.h"
#include "support.h"

LevelWorld *new_world(void);

/// The scene of a tree, or of the whole world for MRT_NULL. The caller frees it.
char *scene_of(const LevelWorld *w, MrtEntity root);

/// A copy of the text with each ' turned into ", which lasts until the next call.
const char *json(const char *text);

MrtStatus load(LevelWorld *w, const char *text);
/// The entity that the latest load created for this label.
MrtEntity labelled(const char *label);

/// A new world loaded from this one's scene. Asserts that its own scene is the same.
LevelWorld *reloaded(const LevelWorld *w);

/// Switches to a locale that writes 0,5.
void use_decimal_comma(void);
/// Switches to one whose decimal mark is the two bytes of U+066B.
void use_wide_decimal_mark(void);

#endif
