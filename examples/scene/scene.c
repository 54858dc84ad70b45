#include "scene.h"

#include <stb_ds.h>

/// An entry of an stb_ds hash map. The key is the world's own copy of the text, which never moves.
struct EntitiesByName {
    const char *key;
    MrtEntity *value; ///< An stb_ds array, because the nodes of two instances of a model share their names.
};

static void name_added(StageWorld *w, MrtEntity e, StageName *name, void *context)
{
    Scene *s = context;
    const char *text = stage_string_text(w, name->text);
    MrtEntity *namesakes = shget(s->by_name, text);
    arrput(namesakes, e);
    shput(s->by_name, text, namesakes);
}

static void name_removed(StageWorld *w, MrtEntity e, StageName *name, void *context)
{
    Scene *s = context;
    MrtEntity *namesakes = shget(s->by_name, stage_string_text(w, name->text));
    for (ptrdiff_t i = arrlen(namesakes) - 1; i >= 0; i--)
        if (mrt_same(namesakes[i], e)) {
            arrdel(namesakes, i);
            return;
        }
}

MrtEntity scene_find(Scene *s, const char *name)
{
    MrtEntity *namesakes = shget(s->by_name, name);
    return arrlen(namesakes) > 0 ? namesakes[0] : MRT_NULL;
}

MrtEntity scene_add(Scene *s, const char *name, MrtEntity parent)
{
    MrtEntity e = stage_entity_create(s->w);
    stage_name_set(s->w, e, (StageName){stage_string_intern(s->w, name)});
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
    stage_name_set_hooks(w, (StageNameHooks){.added = name_added, .removed = name_removed, .context = s});
    s->root = scene_add(s, "root", MRT_NULL);
}

void scene_finish(Scene *s)
{
    for (ptrdiff_t i = 0; i < shlen(s->by_name); i++)
        arrfree(s->by_name[i].value);
    shfree(s->by_name);
}
