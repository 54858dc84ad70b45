/* The scene manager: keeps one root over everything, finds entities by name, and loads and saves JSON.
 *
 * To rename an entity, `set` its Name: an `edit` runs no hook. */
#ifndef SCENE_H
#define SCENE_H

#include "stage.h"

typedef struct Scene {
    StageWorld *w;
    MrtEntity root;
    struct EntitiesByName *by_name;
} Scene;

/// Creates the root, and takes the hooks of Name. `s` must stay in place until the world is destroyed.
void scene_init(Scene *s, StageWorld *w);

/// Call it after the world is destroyed, because the world's teardown runs the hooks.
void scene_finish(Scene *s);

/// Creates an entity with a Name and a Pose, as the last child of `parent`.
MrtEntity scene_add(Scene *s, const char *name, MrtEntity parent);

/// Returns the entity that has had this name longest, or MRT_NULL.
MrtEntity scene_find(Scene *s, const char *name);

/// Replaces the scene with a file's. On failure the world's `on_error` is called with the cause, and the
/// scene stays.
bool scene_load(Scene *s, const char *path);

bool scene_save(const Scene *s, const char *path);

#endif
