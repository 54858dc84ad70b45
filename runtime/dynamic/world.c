/* The life of a world of any schema, its entities and its strings. */
#include "base/report.h"
#include "extras/reflect/reflect.h"
#include "store/store.h"

static MrtWorldDesc desc_like(const MrtiWorld *model, const MrtWorldDesc *given)
{
    MrtWorldDesc desc = given ? *given : (MrtWorldDesc){0};
    desc.capacity = desc.capacity ? desc.capacity : model->desc.capacity;
    desc.string_bytes = desc.string_bytes ? desc.string_bytes : model->desc.string_bytes;
    return desc;
}

MrtWorld *mrt_world_create_like(const MrtWorld *model, const MrtWorldDesc *desc)
{
    MrtWorldDesc filled = desc_like(mrti_const_inner(model), desc);
    return (MrtWorld *)mrti_world_create(mrti_const_inner(model)->schema, &filled);
}

size_t mrt_world_size_like(const MrtWorld *model, const MrtWorldDesc *desc)
{
    MrtWorldDesc filled = desc_like(mrti_const_inner(model), desc);
    return mrti_world_size(mrti_const_inner(model)->schema, &filled);
}

void mrt_world_destroy(MrtWorld *w)
{
    mrti_world_destroy(mrti_inner(w));
}

MrtStatus mrt_world_clear(MrtWorld *w)
{
    return mrti_world_clear(mrti_inner(w));
}

MrtStatus mrt_world_sweep(MrtWorld *w)
{
    return mrti_world_sweep(mrti_inner(w));
}

MrtStatus mrt_world_tidy(MrtWorld *w)
{
    return mrti_world_tidy(mrti_inner(w));
}

MrtTick mrt_world_tick(MrtWorld *w)
{
    return mrti_world_tick(mrti_inner(w));
}

size_t mrt_world_capacity(const MrtWorld *w)
{
    return mrti_const_inner(w)->desc.capacity;
}

MrtEntity mrt_entity_create(MrtWorld *w)
{
    return mrti_entity_create(mrti_inner(w));
}

MrtStatus mrt_entity_spawn(MrtWorld *w, const MrtId *ids, size_t id_count, size_t count, MrtEntity *out)
{
    if (!ids && id_count != 0)
        return mrti_report(&mrti_inner(w)->desc, MRT_INVALID, MRT_NULL,
                           "cannot spawn: the ids are NULL, but their count is %zu", id_count);
    uint64_t mask[MRTI_MAX_IDS / 64 + 1] = {0};
    for (size_t i = 0; i < id_count; i++) {
        if (!mrti_entity_store(w, MRT_NULL, ids[i]))
            return MRT_INVALID;
        mrti_mask_add(mask, MRTI_MAX_IDS, ids[i]);
    }
    return mrti_entity_spawn(mrti_inner(w), mask, count, out);
}

MrtStatus mrt_entity_destroy(MrtWorld *w, MrtEntity e)
{
    return mrti_entity_destroy(mrti_inner(w), e);
}

MrtStatus mrt_entity_destroy_later(MrtWorld *w, MrtEntity e)
{
    return mrti_entity_destroy_later(mrti_inner(w), e);
}

bool mrt_entity_alive(const MrtWorld *w, MrtEntity e)
{
    return mrti_alive(mrti_entities(w), e);
}

size_t mrt_entity_count(const MrtWorld *w)
{
    return mrti_entities(w)->count;
}

MrtEntity mrt_entity_at(const MrtWorld *w, uint32_t index)
{
    const MrtiHandles *entities = mrti_entities(w);
    return index < entities->limit && mrti_bitset_has(&entities->alive, index)
               ? mrti_handle_at(entities, index)
               : MRT_NULL;
}

bool mrt_entity_has_own(const MrtWorld *w, MrtEntity e, MrtId id)
{
    return mrti_entity_store(w, e, id) && mrti_has(w, id, e);
}

size_t mrt_entity_types(const MrtWorld *w, MrtEntity e, MrtId *ids, size_t room)
{
    size_t count = 0;
    if (!mrt_entity_alive(w, e))
        return 0;
    MRTI_EACH_STORE_OF (store, mrti_const_inner(w), e.index) {
        if (ids && count < room)
            ids[count] = (MrtId)store->id;
        count++;
    }
    return count;
}

bool mrt_entity_changed(const MrtWorld *w, MrtEntity e, MrtId id, MrtTick since)
{
    const MrtiStore *store = mrti_entity_store(w, e, id);
    if (store && (store->flags & MRTI_TRACKED))
        return mrti_changed(w, id, e, since);
    if (store)
        mrti_report(&mrti_const_inner(w)->desc, MRT_INVALID, e,
                    "cannot tell whether %s changed: it has no tracked value", store->type->name);
    return false;
}

MrtString mrt_string_intern(MrtWorld *w, const char *text)
{
    return mrti_string_intern(mrti_inner(w), text);
}

MrtString mrt_string_find(const MrtWorld *w, const char *text)
{
    return mrti_string_find(mrti_const_inner(w), text);
}

const char *mrt_string_text(const MrtWorld *w, MrtString string)
{
    return mrti_string_text(mrti_const_inner(w), string);
}
