/* Loading a scene: lists its entities and labels, reads them into a side world, and transplants that. */
#include "../extras/clone.h"
#include "../extras/file.h"
#include "mortise/internal/extras.h"
#include "mortise/internal/transform.h"
#include "reader.h"

static bool out_of_memory(MrtiSceneReader *r)
{
    mrti_scene_at(r, MRTI_NONE, NULL);
    mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
    return false;
}

// `known` lists the keys as a message shows them, each in quotes.
static bool check_keys(MrtiSceneReader *r, json_t *object, const char *known)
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

// The member of that key, if it is there and of that type. Another type is a failure.
static json_t *section_of(MrtiSceneReader *r, uint32_t item, json_t *object, const char *key, json_type type)
{
    json_t *section = json_object_get(object, key);
    mrti_scene_at(r, item, key);
    if (!section || json_typeof(section) == type)
        return section;
    mrti_scene_expected(r, type == JSON_ARRAY ? "a list" : "an object", section);
    return NULL;
}

/* ---- The outline ---- */

static bool read_head(MrtiSceneReader *r, json_t *scene)
{
    const json_t *version = json_object_get(scene, "version"),
                 *hierarchy = json_object_get(scene, "hierarchy");
    if (!version)
        return mrti_scene_fail(r, MRT_DAMAGED, "it is not a scene, which is an object with a \"version\"");
    if (json_number_value(version) > MRT_JSON_VERSION && json_is_integer(version))
        return mrti_scene_fail(r, MRT_TOO_NEW, "it has version %lld, and this program reads up to %d",
                               (long long)json_integer_value(version), MRT_JSON_VERSION);
    if (!check_keys(r, scene, "\"version\", \"hierarchy\", \"singletons\", \"pools\", \"entities\""))
        return false;
    r->section = "version";
    if (json_number_value(version) != MRT_JSON_VERSION)
        return mrti_scene_expected(r, "a whole number from 1 on", version);
    r->section = "hierarchy";
    r->nest = mrti_scene_hierarchy(r->schema, mrti_scene_name(hierarchy));
    if (hierarchy && (r->nest < 0 || !mrti_scene_name(hierarchy)))
        return mrti_scene_expected(r, "the name of a hierarchy in the schema", hierarchy);
    return true;
}

static bool index_types(MrtiSceneReader *r)
{
    for (MrtId position = 0; position < mrti_store_count(r->schema); position++) {
        const MrtType *type = &r->schema->types[position];
        if (!mrti_scene_remember(r, r->types, type->name, (uint32_t)position) ||
            (type->was && !mrti_scene_remember(r, r->types, type->was, (uint32_t)position)))
            return false;
    }
    return true;
}

static bool list_entity(MrtiSceneReader *r, MrtiItem item)
{
    if (r->count == r->capacity) {
        MrtiItem *items = realloc(r->items, (2 * (size_t)r->count + 64) * sizeof *items);
        if (!items)
            return out_of_memory(r);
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
           check_keys(
               r, item.object,
               "\"label\", \"components\", \"children\", \"parent\", \"pinned\", \"links\", \"suspended\"");
}

// Lists them in the order of the file. The items themselves are the way back up.
static bool list_entities(MrtiSceneReader *r, json_t *scene)
{
    uint32_t outer = MRTI_NONE, position = 0;
    while (r->status == MRT_OK) {
        json_t *list = outer == MRTI_NONE
                           ? section_of(r, outer, scene, "entities", JSON_ARRAY)
                           : section_of(r, outer, r->items[outer].object, "children", JSON_ARRAY);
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

/* ---- The side world ---- */

static MrtId pool_named(MrtiSceneReader *r, const char *name)
{
    mrti_scene_at(r, MRTI_NONE, "pools");
    return mrti_scene_type(r, name, mrti_first_pool(r->schema), mrti_store_count(r->schema), "pool");
}

// A pool with no capacity of its own has that of its world.
static bool create_side(MrtiSceneReader *r, const MrtiWorld *w, json_t *pools)
{
    size_t capacity = (size_t)r->count + 1;
    const char *name;
    json_t *values;
    json_object_foreach (pools, name, values) {
        MrtId position = pool_named(r, name);
        if (position == MRT_NO_ID)
            return false;
        size_t count = json_object_size(values), room = mrti_handles_room(mrti_store(w, position)->handles);
        if (count > room)
            return mrti_scene_fail(r, MRT_FULL, "it has %zu values, and the pool has room for %zu more",
                                   count, room);
        capacity = count > capacity ? count : capacity;
    }
    mrti_scene_at(r, MRTI_NONE, NULL);
    if (!mrti_scene_admit(r, r->count))
        return false;
    r->side = mrti_world_create(r->schema, &(MrtWorldDesc){.capacity = capacity,
                                                           .string_bytes = w->desc.string_bytes,
                                                           .allocator = w->desc.allocator});
    if (!r->side)
        return out_of_memory(r);
    for (uint32_t item = 0; item < r->count; item++)
        if (mrt_is_null(mrti_entity_create(r->side)))
            return out_of_memory(r);
    return true;
}

static bool refuse_full(MrtiSceneReader *r, const MrtiStore *store)
{
    return mrti_scene_fail(r, MRT_FULL, "the capacity of %s is %lu", store->type->name,
                           (unsigned long)store->capacity);
}

static bool refuse_repeat(MrtiSceneReader *r, const MrtiStore *store)
{
    return mrti_scene_fail(r, MRT_INVALID, "%s is given twice, once as %s", store->type->name,
                           store->type->was);
}

static bool label_pool(MrtiSceneReader *r, MrtId position, json_t *values)
{
    MrtiStore *pool = mrti_store(r->side, position);
    if (!json_is_object(values))
        return mrti_scene_expected(r, "an object of labels and their values", values);
    if (r->pool_labels[position])
        return refuse_repeat(r, pool);
    r->pool_labels[position] = json_object();
    const char *label;
    json_t *value;
    json_object_foreach (values, label, value) {
        MrtEntity key = mrti_pool_insert(r->side, pool, pool->defaults);
        if (mrt_is_null(key) || !mrti_scene_remember(r, r->pool_labels[position], label, key.index))
            return out_of_memory(r);
    }
    return true;
}

// Every label is known before any value is read, since values may refer to each other.
static bool read_pools(MrtiSceneReader *r, json_t *pools)
{
    const char *name, *label;
    json_t *values, *value;
    json_object_foreach (pools, name, values) {
        if (!label_pool(r, pool_named(r, name), values))
            return false;
    }
    json_object_foreach (pools, name, values) {
        const MrtiStore *pool = mrti_store(r->side, pool_named(r, name));
        uint32_t index = 0;
        json_object_foreach (values, label, value) {
            r->label = label;
            if (!mrti_scene_read_value(r, pool->type, value, mrti_stored_value(pool, index++)))
                return false;
        }
    }
    return true;
}

static bool read_singletons(MrtiSceneReader *r, json_t *scene, bool *given)
{
    const char *name;
    json_t *singletons = section_of(r, MRTI_NONE, scene, "singletons", JSON_OBJECT), *value;
    json_object_foreach (singletons, name, value) {
        MrtId position =
            mrti_scene_type(r, name, r->schema->id_count, mrti_first_pool(r->schema), "singleton");
        if (position == MRT_NO_ID)
            return false;
        const MrtiStore *store = mrti_store(r->side, position);
        if (given[position])
            return refuse_repeat(r, store);
        given[position] = true;
        if (!mrti_scene_read_value(r, store->type, value, store->values))
            return false;
    }
    return r->status == MRT_OK;
}

static bool read_component(MrtiSceneReader *r, MrtEntity e, MrtId id, const json_t *object)
{
    const MrtiStore *store = mrti_store(r->side, id);
    if (mrti_has(r->side, id, e))
        return refuse_repeat(r, store);
    if (mrti_reflect_put(r->side, e, id, NULL) != MRT_OK)
        return refuse_full(r, store);
    if (store->flags == MRTI_TAG)
        return (json_is_object(object) && json_object_size(object) == 0) ||
               mrti_scene_expected(r, "{}, since a tag has no fields", object);
    void *value = mrti_stored_value(store, e.index);
    if (!mrti_scene_read_value(r, store->type, object, value))
        return false;
    const MrtiTransformKind *kind = store->transform ? store->transform->kind : NULL;
    return !kind || !kind->accept || kind->accept(value) ||
           mrti_scene_fail(r, MRT_INVALID, "a transform holds no NaN, infinity or zero rotation");
}

static bool read_entity(MrtiSceneReader *r, uint32_t item)
{
    MrtEntity e = mrti_handle_at(&r->side->entities, item);
    const char *name;
    json_t *components = section_of(r, item, r->items[item].object, "components", JSON_OBJECT), *value;
    r->section = NULL;
    json_object_foreach (components, name, value) {
        MrtId id = mrti_scene_type(r, name, 0, r->schema->id_count, "component, tag or transform");
        if (id == MRT_NO_ID || !read_component(r, e, id, value))
            return false;
    }
    const json_t *pins = section_of(r, item, r->items[item].object, "pinned", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(pins); i++) {
        name = mrti_scene_name(json_array_get(pins, i));
        MrtId id = name ? mrti_scene_type(r, name, 0, r->schema->id_count, "transform") : MRT_NO_ID;
        r->name = NULL;
        if (id == MRT_NO_ID || !mrti_transform(r->side, id) || !mrti_has(r->side, id, e))
            return mrti_scene_expected(r, "a transform that the entity has", json_array_get(pins, i));
        mrti_bitset_add(&mrti_transform(r->side, id)->pinned, item);
    }
    return r->status == MRT_OK;
}

static bool read_scene(MrtiSceneReader *r, const MrtiWorld *w, json_t *scene, bool *singletons)
{
    if (!read_head(r, scene) || !index_types(r) || !list_entities(r, scene))
        return false;
    json_t *pools = section_of(r, MRTI_NONE, scene, "pools", JSON_OBJECT);
    if (r->status != MRT_OK || !create_side(r, w, pools) || !read_pools(r, pools) ||
        !read_singletons(r, scene, singletons))
        return false;
    for (uint32_t item = 0; item < r->count; item++)
        if (!read_entity(r, item))
            return false;
    return mrti_scene_read_links(r);
}

/* ---- Into the world ---- */

static void tell_entities(const MrtiSceneReader *r, const MrtJsonLoadDesc *desc, const MrtEntity *entities)
{
    for (uint32_t item = 0; item < r->count; item++) {
        MrtJsonEntity loaded = {
            entities[item], json_string_value(json_object_get(r->items[item].object, "label")),
            r->nest < 0 || mrti_node(&r->side->forests[r->nest], item).parent == MRTI_NONE};
        if (loaded.label || loaded.root)
            desc->on_entity(&loaded, desc->context);
    }
}

// The transplant reports its own failures.
static MrtStatus transplant(MrtiSceneReader *r, MrtiWorld *w, const MrtJsonLoadDesc *desc,
                            const bool *singletons)
{
    MrtId first_pool = mrti_first_pool(r->schema), end = mrti_store_count(r->schema);
    size_t count = r->count;
    for (MrtId position = first_pool; position < end; position++)
        count += mrti_store(r->side, position)->count;
    MrtiTransplant plan = {singletons, desc->parent, r->nest, mrti_zeroed(count, sizeof(MrtEntity)),
                           mrti_zeroed((size_t)end, sizeof(MrtEntity *))};
    MrtStatus status = MRT_NO_MEMORY;
    if (plan.entities && plan.keys) {
        for (MrtId position = end; position-- > first_pool;) {
            count -= mrti_store(r->side, position)->count;
            plan.keys[position] = plan.entities + count;
        }
        status = mrti_transplant(w, r->side, &plan);
    } else {
        out_of_memory(r);
    }
    if (status == MRT_OK && desc->on_entity)
        tell_entities(r, desc, plan.entities);
    free(plan.entities);
    free(plan.keys);
    return status;
}

MrtStatus mrti_json_load_with(MrtiWorld *w, const MrtJsonLoadDesc *desc)
{
    if (!desc || (!desc->path && !desc->text))
        return mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot load a scene: no path or text is given");
    size_t stores = (size_t)mrti_store_count(w->schema);
    MrtiSceneReader r = {.schema = w->schema,
                         .room = mrti_handles_room(&w->entities),
                         .types = json_object(),
                         .labels = json_object(),
                         .pool_labels = mrti_zeroed(stores, sizeof(json_t *)),
                         .item = MRTI_NONE};
    bool *singletons = mrti_zeroed(stores, sizeof *singletons);
    json_t *scene = NULL;
    if (!r.types || !r.labels || !r.pool_labels || !singletons)
        out_of_memory(&r);
    else if (!mrt_is_null(desc->parent) && w->schema->hierarchy_count == 0)
        mrti_scene_fail(&r, MRT_INVALID, "a parent is given, but the schema has no hierarchy");
    else
        scene = mrti_scene_parse(&r, desc);
    MrtStatus status =
        scene && read_scene(&r, w, scene, singletons) ? transplant(&r, w, desc, singletons) : r.status;

    mrti_world_destroy(r.side);
    for (size_t position = 0; r.pool_labels && position < stores; position++)
        json_decref(r.pool_labels[position]);
    json_decref(scene);
    json_decref(r.types);
    json_decref(r.labels);
    free(r.pool_labels);
    free(r.items);
    free(singletons);

    char label[MRTI_PATH_LABEL];
    if (r.status != MRT_OK && desc->path)
        mrti_report(&w->desc, status, MRT_NULL, "cannot load '%s': %s", mrti_path_label(desc->path, label),
                    r.cause);
    else if (r.status != MRT_OK)
        mrti_report(&w->desc, status, MRT_NULL, "cannot load a scene: %s", r.cause);
    return status;
}

MrtStatus mrti_json_load(MrtiWorld *w, const char *path)
{
    return mrti_json_load_with(w, &(MrtJsonLoadDesc){.path = path});
}
