#define _XOPEN_SOURCE 700 // NOLINT: asks for realpath

#include "resources.h"
#include "model.h"

#include <stb_ds.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define realpath(path, buffer) _fullpath(buffer, path, 0)
#endif

/// An entry of an stb_ds hash map.
struct ModelByPath {
    const char *key;
    StageModelKey value;
};

static StageModelKey fail(Resources *r, const char *path, const char *why)
{
    fprintf(stderr, "scene: cannot load the model '%s': %s\n", path, why);
    r->failures++;
    return (StageModelKey){0};
}

/// `name` is the one spelling of the path that the pool knows, and `path` is the user's.
static StageModelKey acquire(Resources *r, const char *name, const char *path)
{
    ptrdiff_t known = shgeti(r->by_path, name);
    if (known >= 0) {
        stage_model_edit(r->w, r->by_path[known].value)->users++;
        return r->by_path[known].value;
    }

    const char *why;
    ModelData *data = model_load(name, &why);
    if (!data)
        return fail(r, path, why);
    r->loads++;

    MrtString text = stage_string_intern(r->w, name);
    StageModelKey key = {0};
    if (*stage_string_text(r->w, text))
        key = stage_model_insert(r->w, (StageModel){.path = text, .data = data, .users = 1});
    if (!stage_model_has(r->w, key)) {
        model_free(data);
        return fail(r, path, "the world has no room for it");
    }
    shput(r->by_path, stage_string_text(r->w, text), key);
    return key;
}

StageModelKey resources_acquire(Resources *r, const char *path)
{
    if (model_is_shape(path))
        return acquire(r, path, path);
    if (shgeti(r->refused, path) >= 0)
        return (StageModelKey){0};
    char *absolute = realpath(path, NULL);
    StageModelKey key = absolute ? acquire(r, absolute, path) : fail(r, path, strerror(errno));
    free(absolute);
    if (!stage_model_has(r->w, key))
        shput(r->refused, path, key);
    return key;
}

void resources_release(Resources *r, StageModelKey key)
{
    StageModel *model = stage_model_edit(r->w, key);
    if (!model || --model->users > 0)
        return;
    (void)shdel(r->by_path, stage_string_text(r->w, model->path));
    stage_model_erase(r->w, key);
}

// A rewind brings back the pool's entries, but not what they point to.
static void model_added(StageWorld *w, StageModelKey key, StageModel *model, void *context)
{
    (void)key;
    Resources *r = context;
    const char *why;
    if (stage_world_restoring(w) && (model->data = model_load(stage_string_text(w, model->path), &why)))
        r->loads++;
}

static void model_removed(StageWorld *w, StageModelKey key, StageModel *model, void *context)
{
    (void)key;
    ((Resources *)context)->stale |= model->users > 0 || stage_world_restoring(w);
    if (model->data)
        model_free(model->data);
    model->data = NULL;
}

static void renderable_added(StageWorld *w, MrtEntity e, StageRenderable *renderable, void *context)
{
    (void)e;
    if (stage_world_restoring(w)) { // The pool is being restored too, and may not be changed.
        ((Resources *)context)->stale = true;
        return;
    }
    const char *path = stage_string_text(w, renderable->path);
    renderable->model = resources_acquire(context, path);
    const StageModel *model = stage_model_get(w, renderable->model);
    if (model && (renderable->mesh < -1 || renderable->mesh >= arrlen(model->data->meshes)))
        fail(context, path, "it has no mesh of that number");
}

static void renderable_removed(StageWorld *w, MrtEntity e, StageRenderable *renderable, void *context)
{
    (void)e;
    if (stage_world_restoring(w))
        ((Resources *)context)->stale = true;
    else
        resources_release(context, renderable->model);
}

void resources_refresh(Resources *r)
{
    if (!r->stale)
        return;
    r->stale = false;
    shfree(r->by_path);
    sh_new_strdup(r->by_path);
    for (StageModelIter it = stage_model_begin(r->w); stage_model_next(&it);) {
        stage_model_edit(r->w, it.key)->users = 0;
        if (it.value->data)
            shput(r->by_path, stage_string_text(r->w, it.value->path), it.key);
    }
    for (StageModelUsers it = stage_model_users_begin(r->w); stage_model_users_next(&it);)
        it.renderable->model = resources_acquire(r, stage_string_text(r->w, it.renderable->path));
}

static MrtEntity instantiate_node(StageWorld *w, MrtString path, const ModelNode *node, MrtEntity parent)
{
    MrtEntity e = stage_entity_create(w);
    stage_scene_set_parent(w, e, parent);
    stage_pose_add(w, e);
    stage_pose_set_world(w, e, node->pose); // The instance is still at the origin.
    if (*node->name)
        stage_label_set(w, e, (StageLabel){stage_string_intern(w, node->name)});
    if (node->mesh >= 0) {
        StageRenderable renderable = stage_renderable_default();
        renderable.path = path;
        renderable.mesh = node->mesh;
        stage_renderable_set(w, e, renderable);
    }
    return e;
}

MrtEntity resources_instantiate(Resources *r, StageModelKey key)
{
    const StageModel *model = stage_model_get(r->w, key);
    if (!model)
        return MRT_NULL;
    MrtEntity instance = stage_entity_create(r->w), *entities = NULL;
    stage_pose_add(r->w, instance);
    for (ptrdiff_t i = 0; i < arrlen(model->data->nodes); i++) {
        const ModelNode *node = &model->data->nodes[i];
        MrtEntity parent = i == 0 ? instance : entities[node->parent];
        arrput(entities, instantiate_node(r->w, model->path, node, parent));
    }
    arrfree(entities);
    return instance;
}

void resources_init(Resources *r, StageWorld *w)
{
    *r = (Resources){.w = w};
    sh_new_strdup(r->by_path);
    sh_new_strdup(r->refused);
    stage_model_add_hooks(w, (StageModelHooks){.added = model_added, .removed = model_removed, .context = r});
    stage_renderable_set_hooks(
        w, (StageRenderableHooks){.added = renderable_added, .removed = renderable_removed, .context = r});
}

void resources_finish(Resources *r)
{
    shfree(r->by_path);
    shfree(r->refused);
}
