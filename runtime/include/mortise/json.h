/* JSON scenes. A program that uses them links the optional library mortise-json. In every struct here, zero
 * means the default. */
#ifndef MORTISE_JSON_H
#define MORTISE_JSON_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The version of the scenes that are written. Every earlier one still loads.
#define MRT_JSON_VERSION 1

/// The largest scene that is read or written: 512 MiB.
#define MRT_JSON_MAX_BYTES 536870912u

/// Where a scene goes, and how much of the world it holds.
typedef struct MrtJsonSaveDesc {
    const char *path; ///< A file, in UTF-8. Without one, the scene goes to `text`.
    char *text;       ///< Gets the scene and a terminator. With no path and no text, a save only measures.
    size_t size;      ///< Of `text`. MRT_FULL if it is too small.
    size_t *length;   ///< Optional: gets the length without the terminator, even if `text` is too small.

    /// Save only this entity's tree and the pool values that it needs. The default is the whole world.
    MrtEntity root;
    /// The name of the hierarchy whose children are nested. The default is that of the schema's first
    /// transform, or else its first hierarchy.
    const char *hierarchy;
    /// Also write the fields that are at their defaults, so that they stay as they are if a default changes.
    bool all_fields;
} MrtJsonSaveDesc;

/// An entity that a load has created. The label lasts until the callback returns.
typedef struct MrtJsonEntity {
    MrtEntity entity;
    const char *label; ///< NULL if it has none.
    bool root;         ///< It has no parent within the scene.
} MrtJsonEntity;

/// Where a scene comes from, and where in the world it goes.
typedef struct MrtJsonLoadDesc {
    const char *path; ///< A file, in UTF-8. Without one, the scene is in `text`.
    const char *text;
    size_t length; ///< Of `text`. The default is up to its terminator.

    /// The scene's roots become the last children of this entity, in the hierarchy that the scene nests.
    MrtEntity parent;

    /// Told of each root and each entity with a label, in the order of the file, after the hooks have run.
    void (*on_entity)(const MrtJsonEntity *loaded, void *context);
    void *context;
} MrtJsonLoadDesc;

#ifdef __cplusplus
}
#endif

#endif
