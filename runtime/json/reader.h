/* Loading a scene. It is read into a side world, so that a fault anywhere leaves the real one untouched. That
 * world is new, so its nth entity, and the nth value of a pool, has the index n. */
#ifndef MORTISE_JSON_READER_H
#define MORTISE_JSON_READER_H

#include "json/scene.h"

/// An entity in the file.
typedef struct MrtiItem {
    json_t *object;
    uint32_t outer;    ///< The item in whose children it stands, or MRTI_NONE.
    uint32_t position; ///< In that list.
    uint32_t root;     ///< Of its tree, in the hierarchy that is being checked.
} MrtiItem;

typedef struct MrtiSceneReader {
    const MrtiSchema *schema;
    MrtiWorld *side;
    int nest; ///< The hierarchy of "children" and "parent". Negative if the schema has none.
    MrtiItem *items;
    uint32_t count, capacity;
    uint32_t room; ///< For more entities, in the real world.

    // Objects that serve as tables from names to numbers.
    json_t *types;
    json_t *prefabs; ///< NULL if the schema has none.
    json_t *labels;
    json_t **pool_labels; ///< By type index.

    // Where the reader is, for messages. Each may be absent.
    uint32_t item;
    const char *section, *name, *label;
    const MrtiPlace *place;

    MrtStatus status;
    char cause[768];
} MrtiSceneReader;

/// Notes the first failure, and where the reader is. These calls return false.
bool mrti_scene_fail(MrtiSceneReader *r, MrtStatus status, const char *format, ...) MRTI_PRINTF(3);
bool mrti_scene_expected(MrtiSceneReader *r, const char *what, const json_t *found);
bool mrti_scene_out_of_memory(MrtiSceneReader *r);

static inline void mrti_scene_at(MrtiSceneReader *r, uint32_t item, const char *section)
{
    r->item = item;
    r->section = section;
    r->name = r->label = NULL;
}

/// The member of that key, if it is there and of that type. Another type is a failure.
json_t *mrti_scene_section(MrtiSceneReader *r, uint32_t item, json_t *object, const char *key,
                           json_type type);

/// The same for a key of an entity.
static inline json_t *mrti_scene_member(MrtiSceneReader *r, uint32_t item, const char *key, json_type type)
{
    return mrti_scene_section(r, item, r->items[item].object, key, type);
}

/// The text of a string that holds no zero byte, or NULL.
const char *mrti_scene_name(const json_t *string);
/// Adds a name and its number to a table.
bool mrti_scene_remember(MrtiSceneReader *r, json_t *table, const char *name, uint32_t number);
/// The number of a label in a table; or else it fails, and returns MRTI_NONE. `what` names the table's kind.
uint32_t mrti_scene_resolve(MrtiSceneReader *r, const json_t *table, const json_t *label, const char *what);
/// The index of the type of this name or former name, in [first, end); or else it fails.
MrtId mrti_scene_type(MrtiSceneReader *r, const char *name, MrtId first, MrtId end, const char *what);

/// Fails unless the real world has room for so many entities.
bool mrti_scene_check_room(MrtiSceneReader *r, size_t entities);

/// The document of a description, or NULL after a failure.
json_t *mrti_scene_parse(MrtiSceneReader *r, const MrtJsonLoadDesc *desc);

/// Overwrites those fields of a value that the object has.
bool mrti_scene_read_value(MrtiSceneReader *r, const MrtType *type, const json_t *object, void *value);

/// Gives an entity a type that it does not have yet, with this value, or with the default for NULL.
bool mrti_scene_add(MrtiSceneReader *r, uint32_t item, MrtId id, const void *value);

/// Fills r->prefabs.
bool mrti_scene_index_prefabs(MrtiSceneReader *r);
/// Gives an entity the types and values of its "base", if it has one. Earlier entities are complete.
bool mrti_scene_read_base(MrtiSceneReader *r, uint32_t item);

/// Creates the side world with its entities, and reads every value into it. `singletons` gets which were
/// given.
bool mrti_scene_read_types(MrtiSceneReader *r, const MrtiWorld *w, json_t *scene, bool *singletons);

#endif
