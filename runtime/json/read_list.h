/* Lists in scenes. They stand under "components", as arrays of their elements. */
#ifndef MORTISE_JSON_READ_LIST_H
#define MORTISE_JSON_READ_LIST_H

#include "json/reader.h"

/// The capacity that a side world needs, so that lists with no capacity of their own can hold the scene's.
size_t mrti_scene_capacity_for_lists(MrtiSceneReader *r, const MrtiWorld *w);

/// Gives an entity the list, in place of any that its base has.
bool mrti_scene_read_list(MrtiSceneReader *r, uint32_t item, MrtId id, const json_t *array);

#endif
