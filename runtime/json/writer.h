/* Saving a scene: plan.c chooses what is saved and in which order, labels.c names what is referred to, and
 * save.c and write_value.c write it. Nothing that is written depends on an index. */
#ifndef MORTISE_JSON_WRITER_H
#define MORTISE_JSON_WRITER_H

#include "json/output.h"
#include "json/scene.h"

typedef struct MrtiEntry {
    bool saved, referred_to;
    uint8_t depth; ///< Of an entity in the file. One of depth zero may still have a parent.
    const char *label;
} MrtiEntry;

/// What is saved of the entities, or of one pool.
typedef struct MrtiSelection {
    const MrtiHandles *handles;
    MrtiEntry *entries; ///< By index.
    uint32_t *order;
    uint32_t count;
    uint32_t scanned; ///< How many pool values have had their references followed.
    json_t *labels;   ///< Owns the labels, as its keys.
} MrtiSelection;

typedef struct MrtiSceneWriter {
    const MrtiWorld *world;
    MrtiSceneParts parts;
    const MrtiForest *nest; ///< NULL if the schema has no hierarchy.
    bool whole;             ///< The whole world is saved, rather than one tree.
    bool all_fields;
    MrtiSelection entities;
    MrtiSelection *pools; ///< By type_index.
    MrtiOutput out;
} MrtiSceneWriter;

/// Fills the selections. False if memory ran out. Either way, mrti_scene_free_plan frees them.
bool mrti_scene_plan(MrtiSceneWriter *s, MrtEntity root);
void mrti_scene_free_plan(MrtiSceneWriter *s);

/// Labels what is referred to among the entities (for a NULL pool) or in a pool. False if memory ran out.
bool mrti_scene_label(const MrtiSceneWriter *s, MrtiSelection *selection, const MrtiStore *pool);

/// Writes an object of the fields that differ from the type's defaults, or of all if that was asked for.
void mrti_scene_write_value(MrtiSceneWriter *s, const MrtType *type, const void *value);

/// The selection that an entity or key field refers into.
static inline MrtiSelection *mrti_selection_of(MrtiSceneWriter *s, const MrtField *field)
{
    return field->kind == MRT_KIND_KEY ? &s->pools[mrti_pool_of(s->world->schema, field)] : &s->entities;
}

/// The entry of the handle in an element, or NULL if that is null or stale.
static inline MrtiEntry *mrti_entry_at(const MrtiSelection *selection, const void *element)
{
    MrtEntity handle;
    memcpy(&handle, element, sizeof handle);
    return mrti_alive(selection->handles, handle) ? &selection->entries[handle.index] : NULL;
}

#endif
