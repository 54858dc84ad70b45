/* Reaching types and values by id or by name. The generated calls wrap these, so they link no feature. */
#include "extras/reflect/reflect.h"

#include "base/guard.h"
#include "base/report.h"
#include "mortise/internal/access.h"
#include "mortise/internal/tag.h"

const MrtField *mrt_type_field(const MrtType *type, const char *name)
{
    for (size_t i = 0; type && name && i < type->field_count; i++)
        if (strcmp(type->fields[i].name, name) == 0)
            return &type->fields[i];
    return NULL;
}

const MrtType *mrt_world_type(const MrtWorld *w, MrtId id)
{
    const MrtiSchema *schema = mrti_const_inner(w)->schema;
    return id >= 0 && id < mrti_reflected_count(schema) ? &schema->types[id] : NULL;
}

MrtId mrt_world_find_type(const MrtWorld *w, const char *name)
{
    const MrtiSchema *schema = mrti_const_inner(w)->schema;
    for (MrtId id = 0; name && id < mrti_reflected_count(schema); id++)
        if (strcmp(schema->types[id].name, name) == 0)
            return id;
    return MRT_NO_ID;
}

static void refuse_id(const MrtWorld *w, MrtEntity e, MrtId id, const char *wanted)
{
    const MrtWorldDesc *desc = &mrti_const_inner(w)->desc;
    const MrtType *type = mrt_world_type(w, id);
    if (type)
        mrti_report(desc, MRT_INVALID, e, "cannot use id %d: %s is not %s", id, type->name, wanted);
    else
        mrti_report(desc, MRT_INVALID, e, "cannot use id %d: it is not that of %s", id, wanted);
}

bool mrti_check_role(const MrtWorld *w, MrtId id, MrtRole role)
{
    static const char *const roles[] = {
        [MRT_ROLE_COMPONENT] = "a component", [MRT_ROLE_TRANSFORM] = "a transform",
        [MRT_ROLE_SINGLETON] = "a singleton", [MRT_ROLE_POOL] = "a pool",
        [MRT_ROLE_LIST] = "a list",           [MRT_ROLE_RELATION] = "a relation",
        [MRT_ROLE_EVENT] = "an event"};
    const MrtType *type = mrt_world_type(w, id);
    if (type && type->role == role)
        return true;
    refuse_id(w, MRT_NULL, id, roles[role]);
    return false;
}

MrtiStore *mrti_entity_store(const MrtWorld *w, MrtEntity e, MrtId id)
{
    if (id >= 0 && id < mrti_const_inner(w)->schema->id_count)
        return mrti_store(w, id);
    refuse_id(w, e, id, "a component, tag, transform or list");
    return NULL;
}

const void *mrt_world_singleton(const MrtWorld *w, MrtId id)
{
    return mrti_check_role(w, id, MRT_ROLE_SINGLETON) ? mrti_store(w, id)->values : NULL;
}

void *mrt_world_edit_singleton(MrtWorld *w, MrtId id)
{
    return (void *)mrt_world_singleton(w, id);
}

const void *mrt_world_pool_value(const MrtWorld *w, const MrtField *field, const void *key)
{
    MrtId id = field && field->kind == MRT_KIND_KEY ? mrt_world_find_type(w, field->type->name) : MRT_NO_ID;
    if (id == MRT_NO_ID || mrt_world_type(w, id)->role != MRT_ROLE_POOL) {
        mrti_report(&mrti_const_inner(w)->desc, MRT_INVALID, MRT_NULL,
                    "cannot follow a field that is not a key of this schema");
        return NULL;
    }
    MrtEntity handle;
    memcpy(&handle, key, sizeof handle);
    return mrti_pool_get(w, id, handle, mrti_store(w, id)->size);
}

bool mrt_entity_has(const MrtWorld *w, MrtEntity e, MrtId id)
{
    return mrti_entity_store(w, e, id) && mrti_has_effective(w, id, e);
}

const void *mrt_entity_get(const MrtWorld *w, MrtEntity e, MrtId id)
{
    const MrtiStore *store = mrti_entity_store(w, e, id);
    return store && mrti_has_values(store) ? mrti_get(w, id, e, store->flags, store->size) : NULL;
}

void *mrt_entity_edit(MrtWorld *w, MrtEntity e, MrtId id)
{
    const MrtWorldDesc *desc = &mrti_inner(w)->desc;
    const MrtiStore *store = mrti_entity_store(w, e, id);
    if (store && store->key_indexes) {
        mrti_report(desc, MRT_INVALID, e, "cannot edit %s in place: it has an index, so set it instead",
                    store->type->name);
        return NULL;
    }
    if (store && (store->transform || store->arena)) {
        mrti_report(desc, MRT_INVALID, e, "cannot edit %s in place: set a %s instead", store->type->name,
                    store->arena ? "list" : "transform");
        return NULL;
    }
    return store && mrti_has_values(store) ? mrti_edit(w, id, e, store->flags, store->size) : NULL;
}

MrtStatus mrt_entity_set(MrtWorld *w, MrtEntity e, MrtId id, const void *value)
{
    MrtiWorld *inner = mrti_inner(w);
    MrtiStore *store = mrti_entity_store(w, e, id);
    if (!store)
        return MRT_INVALID;
    if (store->extension)
        return store->extension->set(inner, id, e, value);
    if (!mrti_has_values(store))
        return mrti_store_add_tag(inner, store, e);
    MrtStatus status = mrti_check_add(inner, store, e);
    if (status == MRT_OK && !mrti_store_set(inner, store, e, value) && !mrti_may(inner, MRTI_RESTRUCTURE))
        return MRT_BUSY;
    return status;
}

MrtStatus mrt_entity_add(MrtWorld *w, MrtEntity e, MrtId id)
{
    return mrt_entity_set(w, e, id, NULL);
}

MrtStatus mrt_entity_remove(MrtWorld *w, MrtEntity e, MrtId id)
{
    MrtiStore *store = mrti_entity_store(w, e, id);
    if (!store)
        return MRT_INVALID;
    return store->extension && store->extension->remove ? store->extension->remove(mrti_inner(w), id, e)
                                                        : mrti_store_remove(mrti_inner(w), store, e);
}
