/* Internal. The calls that the core never makes. Generated code reaches them only from inline functions, so a
 * program links only those that it uses. */
#ifndef MORTISE_INTERNAL_EXTRAS_H
#define MORTISE_INTERNAL_EXTRAS_H

#include "../save.h"
#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

MRTI_API const char *mrti_world_validate(const MrtiWorld *w, MrtiStateParts parts);
MRTI_API MrtStatus mrti_world_compact(MrtiWorld *w, const MrtCompactDesc *desc, MrtiCompactParts parts);

MRTI_API MrtStatus mrti_world_copy(MrtiWorld *dst, const MrtiWorld *src, MrtiStateParts parts);
MRTI_API uint64_t mrti_world_hash(const MrtiWorld *w, MrtiStateParts parts);
MRTI_API bool mrti_world_differs(const MrtiWorld *a, const MrtiWorld *b, MrtDifference *difference,
                                 MrtiStateParts parts);
MRTI_API MrtEntity mrti_entity_clone(MrtiWorld *dst, const MrtiWorld *src, MrtEntity e, MrtiStateParts parts);
MRTI_API MrtStatus mrti_entity_clone_with(MrtiWorld *dst, const MrtiWorld *src, const MrtCloneDesc *desc,
                                          MrtiStateParts parts);

MRTI_API MrtStatus mrti_world_sync(MrtiWorld *dst, const MrtiWorld *src, MrtiStateParts parts,
                                   MrtiSyncParts sync_parts);
MRTI_API MrtStatus mrti_world_make_patch(const MrtiWorld *from, const MrtiWorld *to, void *data, size_t room,
                                         size_t *size, MrtiStateParts parts, MrtiPatchParts patch_parts);
MRTI_API MrtStatus mrti_world_apply_patch(MrtiWorld *w, const void *data, size_t size, MrtiStateParts parts,
                                          MrtiPatchParts patch_parts, MrtiSyncParts sync_parts);

MRTI_API MrtStatus mrti_world_save(const MrtiWorld *w, const char *path, MrtiStateParts parts);
MRTI_API size_t mrti_world_save_size(const MrtiWorld *w, MrtiStateParts parts);
MRTI_API MrtStatus mrti_world_save_memory(const MrtiWorld *w, void *data, size_t size, MrtiStateParts parts);
MRTI_API MrtStatus mrti_world_load(MrtiWorld *w, const char *path, MrtiStateParts parts,
                                   MrtiLoadParts load_parts);
MRTI_API MrtStatus mrti_world_load_memory(MrtiWorld *w, const void *data, size_t size, MrtiStateParts parts,
                                          MrtiLoadParts load_parts);
MRTI_API MrtStatus mrti_world_load_with(MrtiWorld *w, const MrtLoadDesc *desc, MrtiStateParts parts,
                                        MrtiLoadParts load_parts);

/// A user's typed migration, and the generated function that knows how to call it.
typedef struct MrtiMigrator {
    MrtStatus (*call)(MrtiFunction *migrate, MrtiWorld *loaded, MrtMigration *migration);
    MrtiFunction *migrate;
} MrtiMigrator;

MRTI_API MrtStatus mrti_world_migrate(MrtiWorld *w, const MrtLoadDesc *desc, MrtiMigrator migrator,
                                      MrtiStateParts parts, MrtiLoadParts load_parts);

/// The library that takes a world over, as the calling file was compiled for it.
typedef struct MrtiAdopter {
    const MrtiSchema *schema;
    MrtiIdentity identity;
    MrtiStateParts state_parts;
    MrtiLoadParts load_parts;
} MrtiAdopter;

MRTI_API MrtiWorld *mrti_world_adopt(MrtWorld *base, const MrtWorldDesc *desc, const MrtLoadDesc *options,
                                     const MrtiAdopter *adopter);

MRTI_API size_t mrti_dump_tree(const MrtiWorld *w, int h, MrtEntity top, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
