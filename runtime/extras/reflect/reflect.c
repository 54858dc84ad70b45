/* Reaching types and values by id or by name, for inspectors and other code that serves any type. */
#include "base/guard.h"
#include "base/report.h"
#include "mortise/internal/access.h"
#include "mortise/internal/extras.h"
#include "mortise/internal/tag.h"

const MrtField *mrt_type_field(const MrtType *type, const char *name)
{
    for (size_t i = 0; type && name && i < type->field_count; i++)
        if (strcmp(type->fields[i].name, name) == 0)
            return &type->fields[i];
    return NULL;
}

const MrtType *mrti_reflect_type(const MrtiWorld *w, MrtId id)
{
    return id >= 0 && id < mrti_reflected_count(w->schema) ? &w->schema->types[id] : NULL;
}

MrtId mrti_reflect_find(const MrtiWorld *w, const char *name)
{
    for (MrtId id = 0; name && id < mrti_reflected_count(w->schema); id++)
        if (strcmp(w->schema->types[id].name, name) == 0)
            return id;
    return MRT_NO_ID;
}

void *mrti_reflect_singleton(const MrtiWorld *w, MrtId id)
{
    if (id >= w->schema->id_count && id < mrti_first_pool(w->schema))
        return mrti_store(w, id)->values;
    mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot reach singleton %d: the schema has none of that id",
                id);
    return NULL;
}

void *mrti_reflect_pool_value(const MrtiWorld *w, const MrtField *field, const void *key)
{
    MrtId id = field && field->kind == MRT_KIND_KEY ? mrti_reflect_find(w, field->type->name) : MRT_NO_ID;
    if (id < mrti_first_pool(w->schema) || id >= mrti_store_count(w->schema)) {
        mrti_report(&w->desc, MRT_INVALID, MRT_NULL,
                    "cannot follow a field that is not a key of this schema");
        return NULL;
    }
    MrtEntity handle;
    memcpy(&handle, key, sizeof handle);
    return mrti_pool_get(w, id, handle, mrti_store(w, id)->size);
}

static MrtiStore *store_of(const MrtiWorld *w, MrtEntity e, MrtId id)
{
    if (id >= 0 && id < w->schema->id_count)
        return mrti_store(w, id);
    mrti_report(&w->desc, MRT_INVALID, e, "cannot use id %d: it is not that of a component, tag or transform",
                id);
    return NULL;
}

bool mrti_reflect_has(const MrtiWorld *w, MrtEntity e, MrtId id)
{
    return store_of(w, e, id) && mrti_has_effective(w, id, e);
}

const void *mrti_reflect_get(const MrtiWorld *w, MrtEntity e, MrtId id)
{
    const MrtiStore *store = store_of(w, e, id);
    return store && mrti_has_values(store) ? mrti_get(w, id, e, store->flags, store->size) : NULL;
}

void *mrti_reflect_edit(MrtiWorld *w, MrtEntity e, MrtId id)
{
    const MrtiStore *store = store_of(w, e, id);
    if (store && store->key_indexes) {
        mrti_report(&w->desc, MRT_INVALID, e, "cannot edit %s in place: it has an index, so set it instead",
                    store->type->name);
        return NULL;
    }
    if (store && (store->transform || store->arena)) {
        mrti_report(&w->desc, MRT_INVALID, e, "cannot edit %s in place: set a %s instead", store->type->name,
                    store->arena ? "list" : "transform");
        return NULL;
    }
    return store && mrti_has_values(store) ? mrti_edit(w, id, e, store->flags, store->size) : NULL;
}

MrtStatus mrti_reflect_set(MrtiWorld *w, MrtEntity e, MrtId id, const void *value)
{
    MrtiStore *store = store_of(w, e, id);
    if (!store)
        return MRT_INVALID;
    if (store->extension)
        return store->extension->set(w, id, e, value);
    if (!mrti_has_values(store))
        return mrti_store_add_tag(w, store, e);
    MrtStatus status = mrti_check_add(w, store, e);
    if (status == MRT_OK && !mrti_store_set(w, store, e, value) && !mrti_may(w, MRTI_RESTRUCTURE))
        return MRT_BUSY;
    return status;
}

MrtStatus mrti_reflect_remove(MrtiWorld *w, MrtEntity e, MrtId id)
{
    MrtiStore *store = store_of(w, e, id);
    if (!store)
        return MRT_INVALID;
    return store->extension && store->extension->remove ? store->extension->remove(w, id, e)
                                                        : mrti_store_remove(w, store, e);
}
