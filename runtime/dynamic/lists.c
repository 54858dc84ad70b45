/* The elements of lists by id. */
#include "dynamic/draft.h"
#include "extras/fields/contents.h"
#include "extras/reflect/reflect.h"
#include "mortise/dynamic_features.h"

const void *mrt_list_get(const MrtWorld *w, MrtEntity e, MrtId id, size_t i)
{
    bool has = mrti_check_role(w, id, MRT_ROLE_LIST) && mrti_has(w, id, e);
    return has ? mrti_content_at(mrti_store(w, id), e.index, i) : NULL;
}

void *mrt_list_edit(MrtWorld *w, MrtEntity e, MrtId id, size_t i)
{
    void *element = (void *)mrt_list_get(w, e, id, i);
    if (element)
        mrti_edit(w, id, e, mrti_store(w, id)->flags, sizeof(MrtiList));
    return element;
}

// `position` is NULL for a push. The value is copied first, since growth may move the list that it lies in.
static MrtStatus add_element(MrtWorld *w, MrtEntity e, MrtId id, const size_t *position, const void *value)
{
    if (!mrti_check_role(w, id, MRT_ROLE_LIST))
        return MRT_INVALID;
    const MrtType *element = mrt_world_type(w, id)->element;
    MrtiDraft draft;
    void *copy = mrti_draft_begin(&draft, mrti_inner(w), element, 1, 0);
    if (!copy)
        return MRT_NO_MEMORY;
    memcpy(copy, value ? value : element->defaults, element->size);
    MrtStatus status = position ? mrti_list_insert(mrti_inner(w), id, e, *position, copy)
                                : mrti_list_append(mrti_inner(w), id, e, copy);
    mrti_draft_end(&draft);
    return status;
}

MrtStatus mrt_list_push(MrtWorld *w, MrtEntity e, MrtId id, const void *value)
{
    return add_element(w, e, id, NULL, value);
}

MrtStatus mrt_list_insert(MrtWorld *w, MrtEntity e, MrtId id, size_t i, const void *value)
{
    return add_element(w, e, id, &i, value);
}

MrtStatus mrt_list_erase(MrtWorld *w, MrtEntity e, MrtId id, size_t i)
{
    return mrti_check_role(w, id, MRT_ROLE_LIST) ? mrti_list_erase(mrti_inner(w), id, e, i) : MRT_INVALID;
}

MrtStatus mrt_list_resize(MrtWorld *w, MrtEntity e, MrtId id, size_t count)
{
    return mrti_check_role(w, id, MRT_ROLE_LIST) ? mrti_list_resize(mrti_inner(w), id, e, count)
                                                 : MRT_INVALID;
}
