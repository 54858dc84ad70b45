/* Indexes by id and field name. */
#include "base/report.h"
#include "dynamic/iter.h"
#include "index/index.h"

typedef struct KeySearch {
    const MrtiStore *store; ///< NULL if the arguments were refused.
    int nth;
    MrtiKey key;
} KeySearch;

static MrtiKey key_of(const MrtWorld *w, const MrtField *field, const void *key)
{
    if (field->kind != MRT_KIND_STRING)
        return mrti_key_from(field, key);
    MrtString string = mrti_string_key(mrti_const_inner(w), mrti_from_text(key));
    return mrti_scalar_key(&string, sizeof string);
}

static KeySearch plan_search(const MrtWorld *w, MrtId id, const char *field, const void *key)
{
    if (!mrti_check_role(w, id, MRT_ROLE_COMPONENT))
        return (KeySearch){.store = NULL};
    const MrtiStore *store = mrti_store(w, id);
    const MrtField *wanted = key ? mrt_type_field(store->type, field) : NULL;
    MRTI_EACH_KEY_INDEX (index, store)
        if (wanted && index->field == wanted)
            return (KeySearch){store, (int)(index - store->key_indexes), key_of(w, wanted, key)};
    mrti_report(&mrti_const_inner(w)->desc, MRT_INVALID, MRT_NULL, "cannot search %s by \"%.128s\": %s",
                store->type->name, field ? field : "", key ? "it has no such index" : "the key is NULL");
    return (KeySearch){.store = NULL};
}

MrtEntity mrt_index_find(const MrtWorld *w, MrtId id, const char *field, const void *key)
{
    KeySearch search = plan_search(w, id, field, key);
    return search.store ? mrti_first_holder(search.store, search.nth, search.key) : MRT_NULL;
}

size_t mrt_index_count(const MrtWorld *w, MrtId id, const char *field, const void *key)
{
    KeySearch search = plan_search(w, id, field, key);
    return search.store ? mrti_count_holders(search.store, search.nth, search.key) : 0;
}

static bool step_to_holder(MrtIter *it)
{
    MrtiHolderCursor cursor;
    MRTI_LOAD_CURSOR(cursor, it);
    it->value = mrti_next_holder(&cursor, &it->entity, cursor.store->flags, cursor.store->size);
    MRTI_SAVE_CURSOR(cursor, it);
    return it->value != NULL;
}

MrtIter mrt_index_begin(const MrtWorld *w, MrtId id, const char *field, const void *key)
{
    KeySearch search = plan_search(w, id, field, key);
    if (!search.store)
        return (MrtIter){.value = NULL};
    MrtIter it = {.cursor.step = step_to_holder};
    MrtiHolderCursor cursor = mrti_begin_holders(mrti_const_inner(w), id, search.nth, search.key);
    MRTI_SAVE_CURSOR(cursor, &it);
    return it;
}
