/* The elements of lists. Their stores have dealt with who has one. */
#include "extras/patch/values.h"
#include "list/arena.h"

static const void *element_of(const void *values, size_t position, size_t size)
{
    return (const char *)values + position * size;
}

// It is empty where the index has no list.
static MrtiSequence elements_at(const MrtiStore *store, uint32_t index)
{
    bool has = index < store->handles->limit && mrti_bitset_has(&store->present, index);
    MrtiList list = mrti_list_or_empty(has ? mrti_list_at(store, index) : NULL);
    return (MrtiSequence){list.values, list.count, element_of};
}

/* ---- Writing ---- */

static bool elements_are_equal(const MrtiSavedBytes *saved, MrtiSequence a, MrtiSequence b)
{
    size_t size = saved->type->size;
    if (a.count != b.count || a.count == 0 || memcmp(a.source, b.source, a.count * size) == 0)
        return a.count == b.count;
    for (size_t i = 0; i < a.count; i++)
        if (!mrti_saved_equal(saved, element_of(a.source, i, size), element_of(b.source, i, size)))
            return false;
    return true;
}

static void put_lists(MrtiPatchWriter *out)
{
    MRTI_EACH_LIST (store, out->to) {
        if (store->type->transient)
            continue;
        MrtiSavedBytes saved;
        mrti_find_saved_bytes(&saved, store->type->element);
        uint32_t next = 0;
        MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
            MrtiSequence before = elements_at(mrti_same_store(out->from, out->to, store), index);
            if (!elements_are_equal(&saved, before, elements_at(store, index))) {
                mrti_put_index(out, &next, index);
                mrti_put_sequence(out, &saved, before, elements_at(store, index));
            }
        }
        mrti_put_end(out);
    }
}

/* ---- Reading ---- */

typedef struct GrowingList {
    MrtiStore *store;
    uint32_t index;
} GrowingList;

static bool reserve_elements(MrtiPatchReader *reader, const MrtiStore *store, uint64_t more)
{
    const char *name = store->type->name;
    return mrti_patch_fits(reader, name, store->arena->live + more, store->arena->capacity) &&
           mrti_patch_reserved(reader, mrti_arena_reserve(reader->in.world, store->arena, more) == MRT_OK,
                               name);
}

static void *append_element(MrtiPatchReader *reader, void *target)
{
    const GrowingList *growing = target;
    MrtiList list = *mrti_list_at(growing->store, growing->index);
    if (!reserve_elements(reader, growing->store, 1))
        return NULL;
    mrti_arena_assign(reader->in.world, growing->store, growing->index, (uint32_t)list.count + 1,
                      (MrtListView){list.values, list.count});
    return mrti_element_at(growing->store, growing->index, list.count);
}

static void take_list_edits(MrtiPatchReader *reader, const MrtiStore *before, MrtiStore *store)
{
    uint32_t next = 0, limit = store->handles->limit, listed = mrti_take_index(reader, &next, limit);
    MRTI_EACH_MEMBER (index, &store->present, limit) {
        MrtiSequence old = elements_at(before, index);
        *mrti_list_at(store, index) = (MrtiList){NULL, 0};
        if (index == listed) {
            mrti_take_sequence(reader, store->type->element, old, append_element,
                               &(GrowingList){store, index});
            listed = mrti_take_index(reader, &next, limit);
        } else if (reserve_elements(reader, store, old.count)) {
            mrti_arena_assign(reader->in.world, store, index, (uint32_t)old.count,
                              (MrtListView){old.source, old.count});
        }
    }
    mrti_patch_require(reader, listed == MRTI_NONE, "lists");
}

static void take_list_changes(MrtiPatchReader *reader)
{
    MRTI_EACH_LIST (store, reader->in.world)
        if (!store->type->transient)
            take_list_edits(reader, mrti_same_store(reader->from, reader->in.world, store), store);
}

MRTI_DEFINE_PATCH_PART(list, put_lists, take_list_changes)
