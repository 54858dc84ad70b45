/* Loading a scene. It is read into a side world, so that a fault anywhere leaves the real one untouched. That
 * world is new, so its nth entity, and the nth value of a pool, has the index n. */
#ifndef MORTISE_JSON_READER_H
#define MORTISE_JSON_READER_H

#include "mortise/internal/transform.h"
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
    /// The name of the scene's own such hierarchy, if that is gone. Those keys then link nothing.
    const char *gone_nest;
    MrtiItem *items;
    uint32_t count, capacity;
    uint32_t room;       ///< For more entities, in the real world.
    size_t string_bytes; ///< As much of a string table as the scene's texts could take.

    // Objects that serve as tables from names to numbers.
    json_t *types;
    json_t *prefabs; ///< NULL if the schema has none.
    json_t *labels;
    json_t **pool_labels; ///< By type index.

    json_t *relations; ///< That section of the scene, or NULL.
    json_t *drops;     ///< Each message, with its type and field. NULL without on_drop.

    // Where the reader is, for messages. Each may be absent.
    uint32_t item;
    const char *section, *name, *label;
    size_t link; ///< Its place in the list of a relation, from 1.
    const MrtiPlace *place;

    MrtStatus status;
    char cause[768];
} MrtiSceneReader;

/// Notes the first failure, and where the reader is. These calls return false.
bool mrti_scene_fail(MrtiSceneReader *r, MrtStatus status, const char *format, ...) MRTI_PRINTF(3);
bool mrti_scene_expected(MrtiSceneReader *r, const char *what, const json_t *found);
bool mrti_scene_out_of_memory(MrtiSceneReader *r);
bool mrti_scene_fail_full(MrtiSceneReader *r, const MrtiStore *store);

/// Adds to the message of the failure.
void mrti_scene_say(MrtiSceneReader *r, const char *format, ...) MRTI_PRINTF(2);
/// Adds to a list of choices for a message. A long list is cut short.
void mrti_list_choice(char *list, size_t size, const char *name, bool first);

#define MRTI_FIELD_IS_GONE "the field is gone, or is no longer saved"
#define MRTI_HIERARCHY_IS_GONE "the hierarchy is gone"

/// Notes something that the schema has no place for. False if it may not be dropped: the caller then fails.
bool mrti_scene_drop(MrtiSceneReader *r, const char *type, const char *field, const char *why);
/// The same for the place that is being read, or for its member `inner` unless that is "".
bool mrti_scene_drop_part(MrtiSceneReader *r, const char *inner, const char *why);
void mrti_scene_report_drops(const MrtiSceneReader *r, const MrtJsonLoadDesc *desc);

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

/// Fails unless the object has only known keys. `known` lists them as a message shows them, each in quotes.
bool mrti_scene_check_keys(MrtiSceneReader *r, json_t *object, const char *known);

/// The text of a string that holds no zero byte, or NULL.
const char *mrti_scene_name(const json_t *string);
/// Adds a name and its number to a table.
bool mrti_scene_remember(MrtiSceneReader *r, json_t *table, const char *name, uint32_t number);
/// The number of a label in a table; or else it fails, and returns MRTI_NONE. `what` names the table's kind.
uint32_t mrti_scene_resolve(MrtiSceneReader *r, const json_t *table, const json_t *label, const char *what);

// These drop what they do not find, or else fail. Either way they return MRT_NO_ID, -1 or NULL.

/// The index of the type of this name or former name, in [first, end).
MrtId mrti_scene_type(MrtiSceneReader *r, const char *name, MrtId first, MrtId end, const char *what);
/// The same for a key of "relations".
MrtId mrti_scene_relation(MrtiSceneReader *r, const char *name);
/// The number of the hierarchy that a key of "links" or "suspended" names.
int mrti_scene_linked_hierarchy(MrtiSceneReader *r, const char *name);
/// The transform that an item of the current entity's "pinned" names.
MrtiTransform *mrti_scene_pinned_transform(MrtiSceneReader *r, const json_t *pin);

/// Fails unless the real world has room for so many entities.
bool mrti_scene_check_room(MrtiSceneReader *r, size_t entities);

static inline bool mrti_scene_is_version_1(const json_t *scene)
{
    return json_number_value(json_object_get(scene, "version")) == 1;
}

/// The document of a description, or NULL after a failure.
json_t *mrti_scene_parse(MrtiSceneReader *r, const MrtJsonLoadDesc *desc);

/// False if the JSON is not a number, or a word for one, that the field can hold. It reports nothing.
bool mrti_scene_store_number(const MrtField *field, void *element, const json_t *json);
/// Reads one element of any of MRTI_NUMBER_KINDS.
bool mrti_scene_read_number(MrtiSceneReader *r, const MrtField *field, const json_t *json, void *element);
/// Reads an enum that is given by one name or several.
bool mrti_scene_read_enum(MrtiSceneReader *r, const MrtField *field, const json_t *json, void *element);
bool mrti_scene_refuse_enum(MrtiSceneReader *r, const MrtEnum *enumeration, const json_t *found);

/// Overwrites those fields of a value that the object has.
bool mrti_scene_read_value(MrtiSceneReader *r, const MrtType *type, const json_t *object, void *value);

/// Checks the object that stands for a value of a type with no fields.
bool mrti_scene_read_no_fields(MrtiSceneReader *r, const MrtType *type, json_t *object);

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
