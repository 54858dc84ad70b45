/* Internal. How generated code names the subsystems that its schema uses.
 *
 * A subsystem has one part for each family of calls, each in a file of its own. Generated code lists the
 * parts that a call needs, so a program links a part only if its schema has the subsystem and it makes such a
 * call. Parts are returned by functions, because a constant table cannot point to data in a DLL. */
#ifndef MORTISE_INTERNAL_SUBSYSTEMS_H
#define MORTISE_INTERNAL_SUBSYSTEMS_H

#include "../base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef const struct MrtiSubsystem *MrtiGetSubsystem(void);     ///< base/subsystem.h
typedef const struct MrtiStatePart *MrtiGetStatePart(void);     ///< extras/part.h
typedef const struct MrtiLoadPart *MrtiGetLoadPart(void);       ///< extras/load/loader.h
typedef const struct MrtiSyncPart *MrtiGetSyncPart(void);       ///< extras/sync/sync.h
typedef const struct MrtiPatchPart *MrtiGetPatchPart(void);     ///< extras/patch/stream.h
typedef const struct MrtiScenePart *MrtiGetScenePart(void);     ///< json/part.h
typedef const struct MrtiCompactPart *MrtiGetCompactPart(void); ///< extras/compact/compact.h

/// Each of these lists ends with NULL. A subsystem comes after those that it builds on.
typedef MrtiGetStatePart *const *MrtiStateParts;
typedef MrtiGetLoadPart *const *MrtiLoadParts;
typedef MrtiGetSyncPart *const *MrtiSyncParts;
typedef MrtiGetPatchPart *const *MrtiPatchParts;
typedef MrtiGetScenePart *const *MrtiSceneParts;
typedef MrtiGetCompactPart *const *MrtiCompactParts;

// Every world has these. mortise-json knows them, so they have no part for scenes.
MRTI_API MrtiGetStatePart mrti_strings_state_part, mrti_entity_state_part, mrti_store_state_part;
MRTI_API MrtiGetLoadPart mrti_strings_load_part, mrti_entity_load_part, mrti_store_load_part;
MRTI_API MrtiGetSyncPart mrti_strings_sync_part, mrti_entity_sync_part, mrti_store_sync_part;
MRTI_API MrtiGetPatchPart mrti_strings_patch_part, mrti_entity_patch_part, mrti_store_patch_part;
MRTI_API MrtiGetCompactPart mrti_strings_compact_part, mrti_entity_compact_part, mrti_store_compact_part;

// Listeners are no part of a world's state, so they have no other part.
MRTI_API MrtiGetSubsystem mrti_hook_subsystem;

#define MRTI_DECLARE_FEATURE(name)                                                                           \
    MRTI_API MrtiGetSubsystem mrti_##name##_subsystem;                                                       \
    MRTI_API MrtiGetStatePart mrti_##name##_state_part;                                                      \
    MRTI_API MrtiGetLoadPart mrti_##name##_load_part;                                                        \
    MRTI_API MrtiGetSyncPart mrti_##name##_sync_part;                                                        \
    MRTI_API MrtiGetPatchPart mrti_##name##_patch_part;                                                      \
    MRTI_API MrtiGetCompactPart mrti_##name##_compact_part;                                                  \
    MRTI_API MrtiGetScenePart mrti_##name##_scene_part

MRTI_API MrtiGetSubsystem mrti_link_hook_subsystem;

MRTI_DECLARE_FEATURE(relation);
MRTI_DECLARE_FEATURE(hierarchy);
MRTI_DECLARE_FEATURE(transform);
MRTI_DECLARE_FEATURE(list);  // mortise-json reads and writes lists as it does components.
MRTI_DECLARE_FEATURE(event); // Scenes leave events out, so it has no part for them.
MRTI_DECLARE_FEATURE(index);
MRTI_DECLARE_FEATURE(group); // It has no part for a sync, a compaction or scenes.

// A scene holds own tags alone, and the store reads and writes those.
MRTI_API MrtiGetSubsystem mrti_tag_subsystem;
MRTI_API MrtiGetStatePart mrti_tag_state_part;
MRTI_API MrtiGetLoadPart mrti_tag_load_part;
MRTI_API MrtiGetSyncPart mrti_tag_sync_part;
MRTI_API MrtiGetPatchPart mrti_tag_patch_part;
MRTI_API MrtiGetCompactPart mrti_tag_compact_part;

#ifdef __cplusplus
}
#endif

#endif
