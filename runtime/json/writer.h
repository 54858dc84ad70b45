/* Saving a scene: plan.c chooses what is saved and in which order, labels.c names what is referred to, and
 * save.c and write_value.c write it. Nothing that is written depends on an index. */
#ifndef MORTISE_JSON_WRITER_H
#define MORTISE_JSON_WRITER_H

#include "json/output.h"
#include "json/selection.h"

typedef struct MrtiSceneWriter {
    const MrtiWorld *world;
    MrtiSceneParts parts;
    const MrtiForest *nest; ///< NULL if the schema has no hierarchy.
    bool whole;             ///< The whole world is saved, rather than some trees.
    bool all_fields;
    MrtiSelection entities;
    MrtiSelection *pools; ///< By type_index.
    MrtiOutput out;
} MrtiSceneWriter;

/// Fills the selections. False if memory ran out. Either way, mrti_scene_free_plan frees them.
bool mrti_scene_plan(MrtiSceneWriter *s, const MrtJsonSaveDesc *desc);
void mrti_scene_free_plan(MrtiSceneWriter *s);

/// Selects and marks what a value refers to.
void mrti_scene_scan_value(MrtiSceneWriter *s, const MrtType *type, const void *value);

/// Labels what holds a label or is referred to, among the entities (for a NULL pool) or in a pool. False if
/// memory ran out.
bool mrti_scene_label(const MrtiSceneWriter *s, MrtiSelection *selection, const MrtiStore *pool);

/// Writes an object of the fields that differ from the type's defaults, or of all if that was asked for.
void mrti_scene_write_value(MrtiSceneWriter *s, const MrtType *type, const void *value);

/// Writes an enum's name, or those of its flags. False if it has neither, and then nothing is written.
bool mrti_scene_write_enum(MrtiOutput *out, const MrtField *field, const void *element);
/// A default that is not stated is zero, which means another value once the enum is reordered.
bool mrti_enum_default_is_stated(const MrtField *field, const void *default_element);

/// The selection that an entity or key field refers into.
static inline MrtiSelection *mrti_selection_of(MrtiSceneWriter *s, const MrtField *field)
{
    return field->kind == MRT_KIND_KEY ? &s->pools[mrti_pool_of(s->world->schema, field)] : &s->entities;
}

/// The entry of the handle in an element, or NULL if that is null, stale or not in the scene.
static inline MrtiEntry *mrti_entry_at(const MrtiSelection *selection, const void *element)
{
    MrtEntity handle;
    memcpy(&handle, element, sizeof handle);
    return mrti_alive(selection->handles, handle) ? mrti_entry_of(selection, handle.index) : NULL;
}

#endif
