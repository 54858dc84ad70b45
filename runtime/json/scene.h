/* What the reader and the writer of scenes agree on. */
#ifndef MORTISE_JSON_SCENE_H
#define MORTISE_JSON_SCENE_H

#include <jansson.h>
#include <stdlib.h>

#include "base/report.h"
#include "extras/fields/contents.h"
#include "extras/fields/scalar.h"
#include "extras/fields/walk.h"
#include "hierarchy/forest.h"
#include "mortise/internal/json.h"
#include "store/store.h"

/// The number of the hierarchy of this name, or of the default one for NULL. Negative if there is none.
static inline int mrti_scene_hierarchy(const MrtiSchema *schema, const char *name)
{
    if (!name && schema->transform_count != 0)
        return schema->transforms[0].hierarchy;
    for (int h = 0; h < schema->hierarchy_count; h++) {
        const MrtHierarchy *info = &schema->hierarchies[h];
        if (!name || strcmp(info->name, name) == 0 || (info->was && strcmp(info->was, name) == 0))
            return h;
    }
    return -1;
}

/// A vector, a quaternion or a matrix is a list of all its numbers.
static inline bool mrti_is_vector(const MrtiPlace *place)
{
    return place && place->record && place->record->role == MRT_ROLE_BUILTIN;
}

/// A matrix holds one array, and is written as that array. So is a list's element as its one field.
static inline bool mrti_is_wrapper(const MrtiPlace *place)
{
    return (mrti_is_vector(place) && place->record->field_count == 1) ||
           (place && mrti_is_list_element(place));
}

static inline bool mrti_is_char_array(const MrtiPlace *place)
{
    return place->rank == 1 && place->field->kind == MRT_KIND_CHAR;
}

static inline MrtId mrti_pool_of(const MrtiSchema *schema, const MrtField *key)
{
    return (MrtId)(key->type - schema->types);
}

/// The id of the component whose [label] field holds the labels of entities, or MRT_NO_ID.
static inline MrtId mrti_label_component(const MrtiSchema *schema)
{
    for (MrtId id = 0; id < schema->id_count; id++)
        if (schema->types[id].label)
            return id;
    return MRT_NO_ID;
}

/// Where there is a [label] field, a label that a save made up starts with this, and the field never gets it.
enum { MRTI_MADE_UP = '#' };

/// A zeroed array, which is NULL only if memory ran out.
static inline void *mrti_zeroed(size_t count, size_t size)
{
    return calloc(count != 0 ? count : 1, size);
}

#endif
