/* Loading a scene: lists its entities and labels, reads them into a side world, and merges that into the real
 * one. */
#include <math.h>

#include "extras/copy/clone.h"
#include "extras/save/file.h"
#include "handles/handles.h"
#include "json/part.h"

bool mrti_scene_check_keys(MrtiSceneReader *r, json_t *object, const char *known)
{
    if (!json_is_object(object))
        return mrti_scene_expected(r, "an object", object);
    const char *key;
    json_t *member;
    json_object_foreach (object, key, member) {
        char quoted[16];
        if (strchr(key, '"') || snprintf(quoted, sizeof quoted, "\"%s\"", key) >= (int)sizeof quoted ||
            key[0] == ',' || !strstr(known, quoted))
            return mrti_scene_fail(r, MRT_INVALID, "expected one of the keys %s, found \"%.160s\"", known,
                                   key);
    }
    return true;
}

/* ---- The outline ---- */

static bool read_head(MrtiSceneReader *r, json_t *scene)
{
    const json_t *version = json_object_get(scene, "version"),
                 *hierarchy = json_object_get(scene, "hierarchy");
    if (!version)
        return mrti_scene_fail(r, MRT_DAMAGED, "it is not a scene, which is an object with a \"version\"");
    double number = json_number_value(version);
    if (number > MRT_JSON_VERSION && number == floor(number))
        return mrti_scene_fail(r, MRT_TOO_NEW, "it has version %.0f, and this program reads up to %d", number,
                               MRT_JSON_VERSION);
    if (!mrti_scene_check_keys(
            r, scene, "\"version\", \"hierarchy\", \"singletons\", \"pools\", \"entities\", \"relations\""))
        return false;
    r->section = "version";
    if (number < 1 || number != floor(number))
        return mrti_scene_expected(r, "a whole number from 1 on", version);
    r->section = "hierarchy";
    const char *name = mrti_scene_name(hierarchy);
    if (name && r->drops && mrti_scene_hierarchy(r->schema, name) < 0)
        r->gone_nest = name;
    r->nest = mrti_scene_hierarchy(r->schema, r->gone_nest ? NULL : name);
    if (hierarchy && !r->gone_nest && (r->nest < 0 || !name))
        return mrti_scene_expected(r, "the name of a hierarchy in the schema", hierarchy);
    return true;
}

static bool index_types(MrtiSceneReader *r)
{
    for (MrtId type_index = 0; type_index < mrti_end_of_relations(r->schema); type_index++) {
        const MrtType *type = &r->schema->types[type_index];
        if (!mrti_scene_remember(r, r->types, type->name, (uint32_t)type_index) ||
            (type->was && !mrti_scene_remember(r, r->types, type->was, (uint32_t)type_index)))
            return false;
    }
    return true;
}

static bool list_entity(MrtiSceneReader *r, MrtiItem item)
{
    if (r->count == r->capacity) {
        MrtiItem *items = realloc(r->items, (2 * (size_t)r->count + 64) * sizeof *items);
        if (!items)
            return mrti_scene_out_of_memory(r);
        r->items = items;
        r->capacity = 2 * r->count + 64;
    }
    r->items[r->count] = item;
    mrti_scene_at(r, r->count++, NULL);
    const json_t *label = json_object_get(item.object, "label");
    const char *name = mrti_scene_name(label);
    if (label && (!name || *name == '\0'))
        return mrti_scene_expected(r, "a label, which is a text that is not empty and has no zero byte",
                                   label);
    if (name && json_object_get(r->labels, name))
        return mrti_scene_fail(r, MRT_INVALID, "another entity has the label \"%.160s\" already", name);
    return (!name || mrti_scene_remember(r, r->labels, name, r->item)) &&
           mrti_scene_check_keys(
               r, item.object,
               "\"label\", \"base\", \"components\", \"children\", \"parent\", \"pinned\", \"links\", "
               "\"suspended\"");
}

// Lists them in the order of the file. The items themselves are the way back up.
static bool list_entities(MrtiSceneReader *r, json_t *scene)
{
    uint32_t outer = MRTI_NONE, position = 0;
    while (r->status == MRT_OK) {
        json_t *list = outer == MRTI_NONE
                           ? mrti_scene_section(r, outer, scene, "entities", JSON_ARRAY)
                           : mrti_scene_section(r, outer, r->items[outer].object, "children", JSON_ARRAY);
        if (position < json_array_size(list)) {
            list_entity(r, (MrtiItem){json_array_get(list, position), outer, position, MRTI_NONE});
            outer = r->count - 1;
            position = 0;
        } else if (outer != MRTI_NONE) {
            position = r->items[outer].position + 1;
            outer = r->items[outer].outer;
        } else {
            break;
        }
    }
    return r->status == MRT_OK;
}

static bool has_parent(const MrtiSceneReader *r, uint32_t item)
{
    const json_t *parent = json_object_get(r->items[item].object, "parent");
    return r->items[item].outer != MRTI_NONE || (parent && !json_is_null(parent));
}

// A hierarchy that would be the default if it, or its transform, were declared first. Negative if none would.
static int rival_nest(const MrtiSchema *schema)
{
    for (int t = 1; t < schema->transform_count; t++)
        if (schema->transforms[t].hierarchy != schema->transforms[0].hierarchy)
            return schema->transforms[t].hierarchy;
    return schema->transform_count == 0 && schema->hierarchy_count > 1 ? 1 : -1;
}

// Version 1 lets the order of the schema's declarations decide, although an import may change it.
static bool check_nest_is_named(MrtiSceneReader *r, const json_t *scene, const MrtJsonLoadDesc *desc)
{
    int rival = rival_nest(r->schema);
    if (rival < 0 || json_object_get(scene, "hierarchy") || mrti_scene_is_version_1(scene))
        return true;
    bool nests = !mrt_is_null(desc->parent);
    for (uint32_t item = 0; !nests && item < r->count; item++)
        nests = has_parent(r, item);
    mrti_scene_at(r, MRTI_NONE, NULL);
    const char *usual = r->schema->hierarchies[r->nest].name;
    return !nests ||
           mrti_scene_fail(r, MRT_INVALID,
                           "its parents could be in %s or in %s (add a key such as \"hierarchy\": \"%s\")",
                           usual, r->schema->hierarchies[rival].name, usual);
}

static void refuse_links(MrtiSceneReader *r, uint32_t item, const char *key)
{
    const char *name;
    json_t *links = mrti_scene_member(r, item, key, JSON_OBJECT), *value;
    json_object_foreach (links, name, value)
        mrti_scene_linked_hierarchy(r, name);
}

// A schema without hierarchies or transforms has no part that reads their keys, so what these hold is dropped
// or refused here.
static bool check_unread_keys(MrtiSceneReader *r, uint32_t item)
{
    const json_t *pins =
        r->schema->transform_count == 0 ? mrti_scene_member(r, item, "pinned", JSON_ARRAY) : NULL;
    for (size_t i = 0; i < json_array_size(pins); i++)
        mrti_scene_pinned_transform(r, json_array_get(pins, i));
    mrti_scene_at(r, item, NULL);
    if (r->gone_nest && has_parent(r, item))
        mrti_scene_drop(r, r->gone_nest, "", MRTI_HIERARCHY_IS_GONE);
    else if (r->nest < 0 && has_parent(r, item))
        mrti_scene_fail(r, MRT_INVALID, "it has a parent, but the schema has no hierarchy");
    if (r->nest < 0) {
        refuse_links(r, item, "links");
        refuse_links(r, item, "suspended");
    }
    return r->status == MRT_OK;
}

// Likewise for a schema without relations.
static bool check_relation_names(MrtiSceneReader *r)
{
    const char *name;
    json_t *links;
    json_object_foreach (r->relations, name, links)
        mrti_scene_relation(r, name);
    return r->status == MRT_OK;
}

static bool read_scene(MrtiSceneReader *r, const MrtiWorld *w, json_t *scene, const MrtJsonLoadDesc *desc,
                       bool *singletons, MrtiSceneParts parts)
{
    bool ok = read_head(r, scene) && index_types(r) && mrti_scene_index_prefabs(r) &&
              list_entities(r, scene) && check_nest_is_named(r, scene, desc) &&
              mrti_scene_read_types(r, w, scene, singletons);
    for (uint32_t item = 0; ok && item < r->count; item++)
        ok = check_unread_keys(r, item);
    ok = ok && check_relation_names(r);
    for (; ok && *parts; parts++)
        ok = (*parts)()->read(r);
    return ok;
}

/* ---- Into the world ---- */

static void call_on_entity(const MrtiSceneReader *r, const MrtJsonLoadDesc *desc, const MrtEntity *entities)
{
    for (uint32_t item = 0; item < r->count; item++) {
        MrtJsonEntity loaded = {
            entities[item], json_string_value(json_object_get(r->items[item].object, "label")),
            r->nest < 0 || mrti_node(&r->side->forests[r->nest], item).parent == MRTI_NONE};
        if (loaded.label || loaded.root)
            desc->on_entity(&loaded, desc->context);
    }
}

// The merge reports its own failures.
static MrtStatus merge(MrtiSceneReader *r, MrtiWorld *w, const MrtJsonLoadDesc *desc, const bool *singletons,
                       MrtiStateParts parts)
{
    MrtId first_pool = mrti_first_pool(r->schema), end = mrti_store_count(r->schema);
    size_t count = r->count;
    for (MrtId type_index = first_pool; type_index < end; type_index++)
        count += mrti_store(r->side, type_index)->count;
    MrtiMerge plan = {singletons, desc->parent, r->nest, mrti_zeroed(count, sizeof(MrtEntity)),
                      mrti_zeroed((size_t)end, sizeof(MrtEntity *))};
    MrtStatus status = MRT_NO_MEMORY;
    if (plan.entities && plan.keys) {
        for (MrtId type_index = end; type_index-- > first_pool;) {
            count -= mrti_store(r->side, type_index)->count;
            plan.keys[type_index] = plan.entities + count;
        }
        status = mrti_merge_world(w, r->side, &plan, parts);
    } else {
        mrti_scene_out_of_memory(r);
    }
    if (status == MRT_OK)
        mrti_scene_report_drops(r, desc);
    if (status == MRT_OK && desc->on_entity)
        call_on_entity(r, desc, plan.entities);
    free(plan.entities);
    free(plan.keys);
    return status;
}

MrtStatus mrti_json_load_with(MrtiWorld *w, const MrtJsonLoadDesc *desc, MrtiStateParts parts,
                              MrtiSceneParts scene_parts)
{
    if (!desc || (!desc->path && !desc->text))
        return mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot load a scene: no path or text is given");
    size_t stores = (size_t)mrti_store_count(w->schema);
    MrtiSceneReader r = {.schema = w->schema,
                         .room = mrti_handles_room(&w->entities),
                         .types = json_object(),
                         .labels = json_object(),
                         .pool_labels = mrti_zeroed(stores, sizeof(json_t *)),
                         .drops = desc->on_drop ? json_object() : NULL,
                         .item = MRTI_NONE};
    bool *singletons = mrti_zeroed(stores, sizeof *singletons);
    json_t *scene = NULL;
    if (!r.types || !r.labels || !r.pool_labels || !singletons || (desc->on_drop && !r.drops))
        mrti_scene_out_of_memory(&r);
    else if (!mrt_is_null(desc->parent) && w->schema->hierarchy_count == 0)
        mrti_scene_fail(&r, MRT_INVALID, "a parent is given, but the schema has no hierarchy");
    else
        scene = mrti_scene_parse(&r, desc);
    MrtStatus status = scene && read_scene(&r, w, scene, desc, singletons, scene_parts)
                           ? merge(&r, w, desc, singletons, parts)
                           : r.status;

    mrti_world_destroy(r.side);
    for (size_t type_index = 0; r.pool_labels && type_index < stores; type_index++)
        json_decref(r.pool_labels[type_index]);
    json_decref(scene);
    json_decref(r.types);
    json_decref(r.prefabs);
    json_decref(r.labels);
    json_decref(r.drops);
    free(r.pool_labels);
    free(r.items);
    free(singletons);

    if (r.status != MRT_OK)
        mrti_report_file(w, status, MRT_NULL, "load", desc->path, "a scene", r.cause);
    return status;
}

MrtStatus mrti_json_load(MrtiWorld *w, const char *path, MrtiStateParts parts, MrtiSceneParts scene_parts)
{
    return mrti_json_load_with(w, &(MrtJsonLoadDesc){.path = path}, parts, scene_parts);
}
