/* An entity's "base": the prefab, or the earlier entity, whose types and values it starts with. */
#include "mortise/dynamic.h"
#include "json/reader.h"

// A value with keys stays unlinked until the whole scene has been read: see index/scene.c.
static MrtStatus add_to_side(MrtiWorld *side, MrtEntity e, MrtId id, const void *value)
{
    MrtiStore *store = mrti_store(side, id);
    if (!store->key_indexes)
        return mrt_entity_set((MrtWorld *)side, e, id, value);
    return mrti_store_set(side, store, e, value) ? MRT_OK : mrti_check_add(side, store, e);
}

bool mrti_scene_fail_full(MrtiSceneReader *r, const MrtiStore *store)
{
    return mrti_scene_fail(r, MRT_FULL, "the capacity of %s is %lu", store->type->name,
                           (unsigned long)(store->arena ? store->arena->capacity : store->capacity));
}

bool mrti_scene_add(MrtiSceneReader *r, uint32_t item, MrtId id, const void *value)
{
    const MrtiStore *store = mrti_store(r->side, id);
    MrtStatus status = add_to_side(r->side, mrti_handle_at(&r->side->entities, item), id, value);
    if (status == MRT_FULL)
        return mrti_scene_fail_full(r, store);
    return status == MRT_OK ||
           mrti_scene_fail(r, status, "cannot add %s: %s", store->type->name, mrt_status_text(status));
}

bool mrti_scene_index_prefabs(MrtiSceneReader *r)
{
    if (r->schema->prefab_count != 0 && !(r->prefabs = json_object()))
        return mrti_scene_out_of_memory(r);
    for (int number = 0; number < r->schema->prefab_count; number++) {
        const MrtPrefab *prefab = &r->schema->prefabs[number];
        if (!mrti_scene_remember(r, r->prefabs, prefab->name, (uint32_t)number) ||
            (prefab->was && !mrti_scene_remember(r, r->prefabs, prefab->was, (uint32_t)number)))
            return false;
    }
    return true;
}

// Every world of a schema numbers the strings of its defaults alike, so those need no conversion.
static bool start_from_prefab(MrtiSceneReader *r, uint32_t item, const MrtPrefab *prefab)
{
    const unsigned char *defaults = prefab->defaults;
    for (size_t i = 0; i < prefab->member_count; i++) {
        MrtPrefabMember member = prefab->members[i];
        bool is_list = r->schema->types[member.id].element != NULL;
        if (!mrti_scene_add(r, item, member.id, is_list ? NULL : defaults + member.offset))
            return false;
    }
    return true;
}

// A list that the entity replaces must not take up the capacity meanwhile.
static bool replaces_list(const MrtiSceneReader *r, uint32_t item, const MrtType *type)
{
    const json_t *own = type->element ? json_object_get(r->items[item].object, "components") : NULL;
    return json_is_array(json_object_get(own, type->name)) ||
           (type->was && json_is_array(json_object_get(own, type->was)));
}

static bool start_from_entity(MrtiSceneReader *r, uint32_t item, uint32_t base)
{
    MRTI_EACH_STORE_OF (store, r->side, base)
        if (!replaces_list(r, item, store->type) &&
            !mrti_scene_add(r, item, (MrtId)store->id,
                            store->size != 0 ? mrti_store_value(store, base) : NULL))
            return false;
    return true;
}

bool mrti_scene_read_base(MrtiSceneReader *r, uint32_t item)
{
    const json_t *base = json_object_get(r->items[item].object, "base");
    if (!base)
        return true;
    mrti_scene_at(r, item, "base");
    const char *name = mrti_scene_name(base);
    if (!name)
        return mrti_scene_expected(r, "the name of a prefab, or a label", base);
    const json_t *prefab = json_object_get(r->prefabs, name), *entity = json_object_get(r->labels, name);
    if (prefab && entity)
        return mrti_scene_fail(r, MRT_INVALID, "\"%.160s\" is both a prefab and a label", name);
    if (prefab)
        return start_from_prefab(r, item, &r->schema->prefabs[json_integer_value(prefab)]);
    if (!entity)
        return mrti_scene_fail(r, MRT_INVALID, "\"%.160s\" is neither a prefab nor a label in the scene",
                               name);
    if (json_integer_value(entity) >= item)
        return mrti_scene_fail(r, MRT_INVALID, "the entity \"%.160s\" must come earlier in the scene", name);
    return start_from_entity(r, item, (uint32_t)json_integer_value(entity));
}
