/* Scenes of a world of any schema. */
#include "dynamic/parts.h"
#include "mortise/internal/json.h"

typedef struct SceneList {
    MrtiGetScenePart *parts[MRTI_MAX_SUBSYSTEMS + 1];
} SceneList;

static SceneList scene_parts_of(const MrtWorld *w)
{
    MrtiFeatures has = mrti_features_of(w);
    SceneList list = {{NULL}};
    MrtiGetScenePart **next = list.parts;
    MRTI_ADD_PART(next, has, index, scene);
    MRTI_ADD_PART(next, has, transform, scene);
    MRTI_ADD_PART(next, has, hierarchy, scene);
    MRTI_ADD_PART(next, has, relation, scene);
    return list;
}

MrtStatus mrt_world_save_json(const MrtWorld *w, const char *path)
{
    return mrti_json_save(mrti_const_inner(w), path, scene_parts_of(w).parts);
}

MrtStatus mrt_world_save_json_with(const MrtWorld *w, const MrtJsonSaveDesc *desc)
{
    return mrti_json_save_with(mrti_const_inner(w), desc, scene_parts_of(w).parts);
}

MrtStatus mrt_world_load_json(MrtWorld *w, const char *path)
{
    return mrti_json_load(mrti_inner(w), path, mrti_state_parts_of(w).parts, scene_parts_of(w).parts);
}

MrtStatus mrt_world_load_json_with(MrtWorld *w, const MrtJsonLoadDesc *desc)
{
    return mrti_json_load_with(mrti_inner(w), desc, mrti_state_parts_of(w).parts, scene_parts_of(w).parts);
}
