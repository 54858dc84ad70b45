/* JSON scenes. A program that uses them links the optional library mortise-json. In every struct here, zero
 * means the default. */
#ifndef MORTISE_JSON_H
#define MORTISE_JSON_H

#include "save.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The version of the scenes that are written. Every earlier one still loads.
#define MRT_JSON_VERSION 2

/// The largest scene that is read or written: 512 MiB.
#define MRT_JSON_MAX_BYTES 536870912u

/// Options for saving a scene: where to write it, and how much of the world to include.
typedef struct MrtJsonSaveDesc {
    const char *path; ///< A file name in UTF-8. If NULL, the scene is written to `text`.
    char *text;       ///< Receives the scene and a NUL. If both are NULL, only the length is computed.
    size_t size;      ///< The size of `text`. The save returns MRT_FULL if it is too small.
    size_t *length;   ///< Optional: receives the length without the NUL, even if `text` is too small.

    /// Save only this entity's tree in the nested hierarchy, and the pool values that it needs. `roots`
    /// follows the other hierarchies too. With neither, the whole world is saved.
    MrtEntity root;
    /// The name of the hierarchy whose children are nested. The default is that of the schema's first
    /// transform, or else its first hierarchy.
    const char *hierarchy;
    /// Also write the fields that are at their defaults, so that they stay as they are if a default changes.
    bool all_fields;

    /// Save only what a clone of these entities would take, and the pool values that it needs: they, and
    /// their descendants in every hierarchy whose on_destroy is cascade.
    const MrtEntity *roots;
    size_t root_count;
} MrtJsonSaveDesc;

/// An entity that a load has created. The label stays valid until the callback returns.
typedef struct MrtJsonEntity {
    MrtEntity entity;
    const char *label; ///< NULL if it has none.
    bool root;         ///< It has no parent within the scene.
} MrtJsonEntity;

/// Options for loading a scene: where to read it, and where to attach it in the world.
typedef struct MrtJsonLoadDesc {
    const char *path; ///< A file name in UTF-8. If NULL, the scene is read from `text`.
    const char *text;
    size_t length; ///< The length of `text`. If zero, `text` is NUL-terminated.

    /// The scene's roots become the last children of this entity, in the scene's nested hierarchy.
    MrtEntity parent;

    /// Called for each root and each labelled entity, in file order, after the hooks have been called.
    void (*on_entity)(const MrtJsonEntity *loaded, void *context);
    void *context; ///< For both callbacks.

    /// If set, what the schema has no place for is skipped rather than refused. It is called once for each
    /// such type and field, after the hooks and before `on_entity`, and only if the load succeeds.
    void (*on_drop)(const MrtDrop *drop, void *context);
} MrtJsonLoadDesc;

#ifdef __cplusplus
}
#endif

#endif
