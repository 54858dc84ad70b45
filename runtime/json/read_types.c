/* Creates the side world, and reads a scene's pools, singletons and components into it. */
#include "group/group.h"
#include "handles/handles.h"
#include "mortise/internal/transform.h"
#include "relation/relation.h"
#include "strings/table.h"
#include "json/read_list.h"

static MrtId pool_named(MrtiSceneReader *r, const char *name)
{
    mrti_scene_at(r, MRTI_NONE, "pools");
    return mrti_scene_type(r, name, mrti_first_pool(r->schema), mrti_store_count(r->schema), "pool");
}

// An allocator's memory is taken and zeroed up front, so the table is no larger than the scene can fill.
static size_t side_string_bytes(const MrtiSceneReader *r, const MrtiWorld *w)
{
    size_t bytes = r->string_bytes;
    for (size_t i = 0; i < r->schema->literal_count; i++)
        bytes += mrti_string_bytes(strlen(r->schema->literals[i]));
    return bytes < w->desc.string_bytes ? bytes : w->desc.string_bytes;
}

// A pool or a relation with no capacity of its own takes one from its world.
static bool create_side(MrtiSceneReader *r, const MrtiWorld *w, json_t *pools)
{
    size_t capacity = mrti_scene_capacity_for_lists(r, w);
    capacity = capacity > r->count ? capacity : (size_t)r->count + 1;
    const char *name;
    json_t *values;
    json_object_foreach (pools, name, values) {
        MrtId type_index = pool_named(r, name);
        if (type_index == MRT_NO_ID)
            continue;
        size_t count = json_object_size(values), room = mrti_handles_room(mrti_store(w, type_index)->handles);
        if (count > room)
            return mrti_scene_fail(r, MRT_FULL, "it has %zu value%s, and the pool has room for %zu more",
                                   count, mrti_plural(count), room);
        capacity = count > capacity ? count : capacity;
    }
    json_object_foreach (r->relations, name, values) {
        size_t needed = json_array_size(values) / MRTI_LINKS_PER_ENTITY + 1;
        capacity = needed > capacity ? needed : capacity;
    }
    mrti_scene_at(r, MRTI_NONE, NULL);
    if (r->status != MRT_OK || !mrti_scene_check_room(r, r->count))
        return false;
    r->side = mrti_world_create(r->schema, &(MrtWorldDesc){.capacity = capacity,
                                                           .string_bytes = side_string_bytes(r, w),
                                                           .allocator = w->desc.allocator});
    if (!r->side)
        return mrti_scene_out_of_memory(r);
    for (uint32_t item = 0; item < r->count; item++)
        if (mrt_is_null(mrti_entity_create(r->side)))
            return mrti_scene_out_of_memory(r);
    return true;
}

static bool refuse_repeat(MrtiSceneReader *r, const MrtiStore *store)
{
    return mrti_scene_fail(r, MRT_INVALID, "%s is given twice, once as %s", store->type->name,
                           store->type->was);
}

// Puts a label in the type's [label] field, unless the value's JSON, which may be NULL, gives that field
// itself.
static bool hold_label(MrtiSceneReader *r, const MrtType *type, const char *label, const json_t *given,
                       void *value)
{
    const MrtField *field = type->label;
    if (!field || *label == MRTI_MADE_UP || json_object_get(given, field->name) ||
        (field->was && json_object_get(given, field->was)))
        return true;
    json_t *object = json_object();
    bool ok = json_object_set_new(object, field->name, json_string(label)) == 0
                  ? mrti_scene_read_value(r, type, object, value)
                  : mrti_scene_out_of_memory(r);
    json_decref(object);
    return ok;
}

static bool label_pool(MrtiSceneReader *r, MrtId type_index, json_t *values)
{
    MrtiStore *pool = mrti_store(r->side, type_index);
    if (!json_is_object(values))
        return mrti_scene_expected(r, "an object of labels and their values", values);
    if (r->pool_labels[type_index])
        return refuse_repeat(r, pool);
    r->pool_labels[type_index] = json_object();
    const char *label;
    json_t *value;
    json_object_foreach (values, label, value) {
        MrtEntity key = mrti_pool_insert(r->side, pool, pool->defaults);
        if (mrt_is_null(key) || !mrti_scene_remember(r, r->pool_labels[type_index], label, key.index))
            return mrti_scene_out_of_memory(r);
    }
    return true;
}

// Every label is known before any value is read, since values may refer to each other.
static bool read_pools(MrtiSceneReader *r, json_t *pools)
{
    const char *name, *label;
    json_t *values, *value;
    json_object_foreach (pools, name, values) {
        MrtId type_index = pool_named(r, name);
        if (type_index != MRT_NO_ID && !label_pool(r, type_index, values))
            return false;
    }
    json_object_foreach (pools, name, values) {
        MrtId type_index = pool_named(r, name);
        if (type_index == MRT_NO_ID)
            continue;
        const MrtiStore *pool = mrti_store(r->side, type_index);
        uint32_t index = 0;
        json_object_foreach (values, label, value) {
            r->label = label;
            void *stored = mrti_store_value(pool, index++);
            if (!mrti_scene_read_value(r, pool->type, value, stored) ||
                !hold_label(r, pool->type, label, value, stored))
                return false;
        }
    }
    return true;
}

static bool read_singletons(MrtiSceneReader *r, json_t *scene, bool *given)
{
    const char *name;
    json_t *singletons = mrti_scene_section(r, MRTI_NONE, scene, "singletons", JSON_OBJECT), *value;
    json_object_foreach (singletons, name, value) {
        MrtId type_index =
            mrti_scene_type(r, name, r->schema->id_count, mrti_first_pool(r->schema), "singleton");
        if (type_index == MRT_NO_ID)
            continue;
        const MrtiStore *store = mrti_store(r->side, type_index);
        if (given[type_index])
            return refuse_repeat(r, store);
        given[type_index] = true;
        if (!mrti_scene_read_value(r, store->type, value, store->values))
            return false;
    }
    return r->status == MRT_OK;
}

bool mrti_scene_read_no_fields(MrtiSceneReader *r, const MrtType *type, json_t *object)
{
    bool ok = json_is_object(object);
    const char *key;
    json_t *member;
    json_object_foreach (object, key, member)
        ok = ok && mrti_scene_drop(r, type->name, key, MRTI_FIELD_IS_GONE);
    return ok || mrti_scene_expected(r,
                                     type->role == MRT_ROLE_TAG ? "{}, since a tag has no fields"
                                                                : "{}, since it has no fields",
                                     object);
}

// Another tag of the group, if the entity's own "components" name it too. One that only its base has gives
// way.
static const MrtType *other_named_in_group(const MrtiStore *tag, MrtEntity e, const json_t *components)
{
    const MrtiStore *other = mrti_other_in_group(tag, e.index);
    bool named = other && (json_object_get(components, other->type->name) ||
                           (other->type->was && json_object_get(components, other->type->was)));
    return named ? other->type : NULL;
}

static bool read_component(MrtiSceneReader *r, MrtEntity e, MrtId id, json_t *object)
{
    const MrtiStore *store = mrti_store(r->side, id);
    const json_t *siblings = json_object_get(r->items[e.index].object, "components");
    if (store->type->was && json_object_get(siblings, store->type->was) &&
        json_object_get(siblings, store->type->name))
        return refuse_repeat(r, store);
    const MrtType *other = other_named_in_group(store, e, siblings);
    if (other)
        return mrti_scene_drop(r, store->type->name, "", "an entity has another tag of its group") ||
               mrti_scene_fail(r, MRT_INVALID, "it also has %s, of the same group %s", other->name,
                               other->group);
    if (store->arena)
        return mrti_scene_read_list(r, e.index, id, object);
    if (json_is_array(object) && mrti_scene_drop(r, store->type->name, "", "the type is no longer a list"))
        return true;
    if (!mrti_has(r->side, id, e) && !mrti_scene_add(r, e.index, id, NULL))
        return false;
    if (!mrti_has_values(store))
        return mrti_scene_read_no_fields(r, store->type, object);
    void *value = mrti_store_value(store, e.index);
    if (!mrti_scene_read_value(r, store->type, object, value))
        return false;
    const MrtiTransformKind *kind = store->transform ? store->transform->kind : NULL;
    return !kind || !kind->accept || kind->accept(value) ||
           mrti_scene_fail(r, MRT_INVALID, "a transform holds no NaN, infinity or zero rotation");
}

// A label gives its entity the component that holds it.
static bool hold_entity_label(MrtiSceneReader *r, uint32_t item, MrtId id, const json_t *components)
{
    const char *label = json_string_value(json_object_get(r->items[item].object, "label"));
    if (!label || *label == MRTI_MADE_UP)
        return true;
    const MrtiStore *store = mrti_store(r->side, id);
    const json_t *given = json_object_get(components, store->type->name);
    if (!given && store->type->was)
        given = json_object_get(components, store->type->was);
    r->name = store->type->name;
    return (mrti_bitset_has(&store->present, item) || mrti_scene_add(r, item, id, NULL)) &&
           hold_label(r, store->type, label, given, mrti_store_value(store, item));
}

bool mrti_scene_read_types(MrtiSceneReader *r, const MrtiWorld *w, json_t *scene, bool *singletons)
{
    r->relations = mrti_scene_section(r, MRTI_NONE, scene, "relations", JSON_OBJECT);
    json_t *pools = mrti_scene_section(r, MRTI_NONE, scene, "pools", JSON_OBJECT);
    if (r->status != MRT_OK || !create_side(r, w, pools) || !read_pools(r, pools) ||
        !read_singletons(r, scene, singletons))
        return false;
    MrtId label_id = mrti_label_component(r->schema);
    for (uint32_t item = 0; r->status == MRT_OK && item < r->count && mrti_scene_read_base(r, item); item++) {
        const char *name;
        json_t *components = mrti_scene_member(r, item, "components", JSON_OBJECT), *value;
        r->section = NULL;
        json_object_foreach (components, name, value) {
            MrtId id = mrti_scene_type(r, name, 0, r->schema->id_count, "component, tag or transform");
            if (id != MRT_NO_ID && !read_component(r, mrti_handle_at(&r->side->entities, item), id, value))
                return false;
        }
        if (label_id != MRT_NO_ID && !hold_entity_label(r, item, label_id, components))
            return false;
    }
    return r->status == MRT_OK;
}
