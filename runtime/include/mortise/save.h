/* The arguments and results of the calls that compare and load worlds, and clone entities. */
#ifndef MORTISE_SAVE_H
#define MORTISE_SAVE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The format in which worlds are saved. Every earlier one still loads.
#define MRT_SAVE_FORMAT 2

/// The first place at which two worlds differ.
typedef struct MrtDifference {
    MrtEntity entity; ///< MRT_NULL if the difference is not in an entity.
    const char *type; ///< The name of the type or hierarchy, or NULL.
    char field[128];  ///< A path such as "slots[2].count", or "".
    char message[384];
} MrtDifference;

/// What to clone, and where to report the clones. Zero means the default.
typedef struct MrtCloneDesc {
    const MrtEntity *roots; ///< Entities of the source world. Each is cloned with its descendants.
    size_t root_count;
    MrtEntity *out; ///< Optional: receives the clone of each root. It may be `roots` itself.

    /// Called for every cloned entity, once all are in place and before any `added` hook. It may change the
    /// destination as a hook may, but cannot clone into it or load a scene.
    void (*on_clone)(MrtEntity source, MrtEntity clone, void *context);
    void *context;
} MrtCloneDesc;

/// Saved data for which the schema no longer has a place. It stays valid until the callback returns.
typedef struct MrtDrop {
    const char *type;  ///< The name of the type or hierarchy.
    const char *field; ///< A path such as "slots[].count", or "" if the whole type is gone.
    const char *message;
} MrtDrop;

/// Options for loading a save. Zero means the default.
typedef struct MrtLoadDesc {
    const char *path; ///< A file name in UTF-8. If NULL, the save is read from `data`.
    const void *data;
    size_t size;

    /// Called for each thing that was dropped, once the load has succeeded.
    void (*on_drop)(const MrtDrop *drop, void *context);
    void *context;
    /// Fail with MRT_INVALID rather than drop anything.
    bool refuse_drops;

    /// Allocates working memory, all of which is released again: a load builds a second world before it
    /// replaces the first. The default is the world's own allocator, or else the system.
    MrtAllocator allocator;
} MrtLoadDesc;

/// What a migration callback is passed, beside the loaded world. It is valid until the callback returns.
typedef struct MrtMigration {
    MrtLoadDesc save; ///< The save in memory, ready to be loaded into a world of the old schema.
    void *context;    ///< That of the load's description.
} MrtMigration;

/// Returns whether the load dropped this, and takes it over: it is then neither reported nor refused. The
/// names are as in MrtDrop, but a NULL `field` stands for every drop of the type.
MRTI_API bool mrt_migration_take(MrtMigration *migration, const char *type, const char *field);

#ifdef __cplusplus
}
#endif

#endif
