#include "target.h"

namespace mrti_inspector
{

bool operator==(const Target &a, const Target &b)
{
    return a.id == b.id && mrt_same(a.owner, b.owner) && mrt_same(a.other, b.other);
}

bool is_entity_type(const MrtType *type)
{
    return type && (type->role == MRT_ROLE_COMPONENT || type->role == MRT_ROLE_TAG ||
                    type->role == MRT_ROLE_TRANSFORM || type->role == MRT_ROLE_LIST);
}

const void *target_value(const MrtWorld *w, Target t)
{
    switch (mrt_world_type(w, t.id)->role) {
    case MRT_ROLE_SINGLETON: return mrt_world_singleton(w, t.id);
    case MRT_ROLE_POOL: return mrt_pool_get(w, t.id, t.owner);
    case MRT_ROLE_RELATION: return mrt_relation_get(w, t.id, t.owner, t.other);
    case MRT_ROLE_EVENT: return mrt_world_get_event(w, t.id, t.owner.index);
    default: return mrt_entity_get(w, t.owner, t.id);
    }
}

size_t target_text(const MrtWorld *w, Target t, const char *path, char *text, size_t size)
{
    const void *value = target_value(w, t);
    mrt_text_copy(text, size, "");
    return value ? mrt_value_get_text(w, mrt_world_type(w, t.id), value, path, text, size) : 0;
}

MrtStatus set_target_text(MrtWorld *w, Target t, const char *path, const char *text)
{
    switch (mrt_world_type(w, t.id)->role) {
    case MRT_ROLE_SINGLETON: return mrt_singleton_set_text(w, t.id, path, text);
    case MRT_ROLE_POOL: return mrt_pool_set_text(w, t.id, t.owner, path, text);
    case MRT_ROLE_RELATION: return mrt_relation_set_text(w, t.id, t.owner, t.other, path, text);
    default: return mrt_entity_set_text(w, t.owner, t.id, path, text);
    }
}

bool copy_target_text(const MrtWorld *w, Target t, const char *path, Text &text)
{
    text.release();
    if (is_entity_type(mrt_world_type(w, t.id)) && !mrt_entity_has_own(w, t.owner, t.id))
        return true;
    if (!text.reserve(target_text(w, t, path, nullptr, 0) + 1))
        return false;
    target_text(w, t, path, text.items, text.room);
    return true;
}

MrtStatus restore_target_text(MrtWorld *w, Target t, const char *path, const char *text)
{
    const MrtType *type = mrt_world_type(w, t.id);
    if (!text)
        return mrt_entity_remove(w, t.owner, t.id);
    if (*path != '\0' || !is_entity_type(type) || target_value(w, t))
        return set_target_text(w, t, path, text);
    if (type->role == MRT_ROLE_TAG)
        return mrt_entity_add(w, t.owner, t.id);
    if (type->role == MRT_ROLE_LIST) {
        MrtStatus status = mrt_entity_add(w, t.owner, t.id);
        if (status == MRT_OK && (status = set_target_text(w, t, path, text)) != MRT_OK)
            mrt_entity_remove(w, t.owner, t.id);
        return status;
    }
    // The value is built first, so that a hook or an index never sees the defaults.
    Array<unsigned char> memory;
    if (!memory.reserve(type->size + type->align))
        return MRT_NO_MEMORY;
    void *value = memory.items + (0 - reinterpret_cast<uintptr_t>(memory.items)) % type->align;
    memcpy(value, type->defaults, type->size);
    MrtStatus status = mrt_value_set_text(w, type, value, path, text);
    return status == MRT_OK ? mrt_entity_set(w, t.owner, t.id, value) : status;
}

Line describe_path(const MrtWorld *w, MrtId id, const char *path)
{
    return Line().add(mrt_world_type(w, id)->name).add(*path == '\0' || *path == '[' ? "" : ".").add(path);
}

} // namespace mrti_inspector
