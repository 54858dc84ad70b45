/* The scene manager: keeps one root over everything, finds entities by name, and loads and saves JSON. */
#ifndef SCENE_H
#define SCENE_H

#include "stage.h"

typedef struct Scene {
    StageWorld *w;
    MrtEntity root;
} Scene;

/// Creates the root.
void scene_init(Scene *s, StageWorld *w);

/// Creates an entity with a Label and a Pose, as the last child of `parent`.
MrtEntity scene_add(Scene *s, const char *name, MrtEntity parent);

/// Returns the entity that has had this name longest, or MRT_NULL.
MrtEntity scene_find(const Scene *s, const char *name);

/// Replaces the scene with a file's. On failure the world's `on_error` is called with the cause, and the
/// scene stays.
bool scene_load(Scene *s, const char *path);

bool scene_save(const Scene *s, const char *path);

#endif
