#include "scene.h"

MrtEntity scene_find(const Scene *s, const char *name)
{
    return stage_label_find_by_text(s->w, name);
}

MrtEntity scene_add(Scene *s, const char *name, MrtEntity parent)
{
    MrtEntity e = stage_entity_create(s->w);
    stage_label_set(s->w, e, (StageLabel){stage_string_intern(s->w, name)});
    stage_pose_add(s->w, e);
    stage_scene_set_parent(s->w, e, parent);
    return e;
}

bool scene_load(Scene *s, const char *path)
{
    MrtEntity root = scene_add(s, "root", MRT_NULL);
    if (stage_world_load_json_with(s->w, &(MrtJsonLoadDesc){.path = path, .parent = root}) != MRT_OK) {
        stage_entity_destroy(s->w, root);
        return false;
    }
    // Older files have a Name in place of a label.
    for (StageNamed it = stage_named_begin(s->w); stage_named_next(&it);) {
        stage_label_set(s->w, it.entity, (StageLabel){it.name->text});
        stage_name_remove(s->w, it.entity);
    }
    // A file with one tree, as a save has, brings its own root.
    if (stage_scene_child_count(s->w, root) == 1) {
        MrtEntity only = stage_scene_first_child(s->w, root);
        stage_scene_set_parent(s->w, only, MRT_NULL);
        stage_entity_destroy(s->w, root);
        root = only;
    }
    // The old scene goes last, so that the models that both use stay loaded.
    stage_entity_destroy(s->w, s->root);
    s->root = root;
    return true;
}

bool scene_save(const Scene *s, const char *path)
{
    return stage_world_save_json_with(s->w, &(MrtJsonSaveDesc){.path = path, .root = s->root}) == MRT_OK;
}

void scene_init(Scene *s, StageWorld *w)
{
    *s = (Scene){.w = w};
    s->root = scene_add(s, "root", MRT_NULL);
}
