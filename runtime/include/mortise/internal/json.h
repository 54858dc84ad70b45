/* Internal. The calls of mortise-json. Generated code reaches them only from inline functions, so a program
 * that makes none of them needs neither that library nor jansson. */
#ifndef MORTISE_INTERNAL_JSON_H
#define MORTISE_INTERNAL_JSON_H

#include "../json.h"
#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

MRTI_API MrtStatus mrti_json_save(const MrtiWorld *w, const char *path, MrtiSceneParts scene_parts);
MRTI_API MrtStatus mrti_json_save_with(const MrtiWorld *w, const MrtJsonSaveDesc *desc,
                                       MrtiSceneParts scene_parts);
MRTI_API MrtStatus mrti_json_load(MrtiWorld *w, const char *path, MrtiStateParts parts,
                                  MrtiSceneParts scene_parts);
MRTI_API MrtStatus mrti_json_load_with(MrtiWorld *w, const MrtJsonLoadDesc *desc, MrtiStateParts parts,
                                       MrtiSceneParts scene_parts);

#ifdef __cplusplus
}
#endif

#endif
