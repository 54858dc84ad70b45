/* Setting the values of components with keys, and checking those of new entities. */
#include "index/index.h"

#include "base/bytes.h"
#include "base/guard.h"
#include "base/report.h"
#include "entity/destroy.h"
#include "store/hooks.h"

MrtStatus mrti_refuse_key(const MrtiWorld *w, const MrtiKeyIndex *index, const char *verb, MrtEntity e,
                          uint32_t holder)
{
    return mrti_report(&w->desc, MRT_TAKEN, e,
                       "cannot %s %s: its %s is unique, and entity %lu holds that key", verb,
                       index->store->type->name, index->field->name, (unsigned long)holder);
}

// `e` is null for an entity that does not exist yet.
static MrtStatus check_keys(const MrtiWorld *w, const MrtiStore *store, MrtEntity e, const void *value,
                            const char *verb)
{
    MRTI_EACH_KEY_INDEX (index, store) {
        uint32_t holder =
            index->field->unique ? mrti_key_holder(index, mrti_key_in(index, value)) : MRTI_NONE;
        if (holder != MRTI_NONE && (holder != e.index || mrt_is_null(e)))
            return mrti_refuse_key(w, index, verb, e, holder);
    }
    return MRT_OK;
}

/* ---- One value ---- */

static void write_and_link(const MrtiStore *store, uint32_t owner, void *stored, const void *value)
{
    if (stored != value)
        mrti_copy_value(stored, value, store->size);
    MRTI_EACH_KEY_INDEX (index, store)
        mrti_key_link(index, owner);
}

static MrtStatus insert_indexed(MrtiWorld *w, MrtiStore *store, MrtEntity e, const void *value)
{
    if (check_keys(w, store, e, value, "add") != MRT_OK)
        return MRT_TAKEN;
    mrti_store_insert_any(w, store, mrti_one_index(e.index), 0);
    write_and_link(store, e.index, mrti_store_value(store, e.index), value);
    mrti_hooks_run_added(w, store, e.index);
    return MRT_OK;
}

static void replace_value(MrtiWorld *w, MrtiStore *store, uint32_t owner, const void *value)
{
    void *stored = mrti_edit_at(w, store, owner, store->flags, store->size);
    MRTI_EACH_KEY_INDEX (index, store)
        if (!mrti_keys_equal(mrti_key_in(index, stored), mrti_key_in(index, value)))
            mrti_key_unlink(index, owner);
    write_and_link(store, owner, stored, value);
}

// A `removed` hook may give the key to another entity. The old value then stays, and `added` is called for
// it.
static MrtStatus replace_between_hooks(MrtiWorld *w, MrtiStore *store, MrtEntity e, const void *value)
{
    if (!mrti_hooks_run_removed(w, store, e.index))
        return MRT_OK;
    MrtStatus status = check_keys(w, store, e, value, "set");
    if (status == MRT_OK)
        replace_value(w, store, e.index, value);
    store->phases[e.index] = MRTI_HOOK_ADDED_PENDING;
    mrti_hooks_run_added(w, store, e.index);
    return status;
}

static MrtStatus overwrite_indexed(MrtiWorld *w, MrtiStore *store, MrtEntity e, const void *value)
{
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_report(
            &w->desc, MRT_BUSY, e,
            "cannot set %s: it has an index, which cannot change inside `each`, a parallel loop "
            "or a comparison",
            store->type->name);
    if (check_keys(w, store, e, value, "set") != MRT_OK)
        return MRT_TAKEN;
    if (store->flags & MRTI_HOOKED)
        return replace_between_hooks(w, store, e, value);
    replace_value(w, store, e.index, value);
    return MRT_OK;
}

MrtStatus mrti_indexed_set(MrtiWorld *w, MrtId id, MrtEntity e, const void *value)
{
    MrtiStore *store = mrti_store(w, id);
    MrtStatus status = mrti_may_add(w, store, e, MRTI_LIMITED);
    if (status != MRT_OK)
        return status;
    if (!mrti_bitset_has(&store->present, e.index))
        status = insert_indexed(w, store, e, value ? value : store->defaults);
    else if (value)
        status = overwrite_indexed(w, store, e, value);
    if (store->flags & MRTI_HOOKED)
        mrti_finish_destroys(w);
    return status;
}

/* ---- New entities ---- */

// Rows with one hash are kept in a list. The heads are in the scratch, and the links in the part of
// pending_added that the new entities may take.
static MrtStatus check_repeats(MrtiWorld *w, const MrtiKeyIndex *index, const char *values, size_t stride,
                               uint32_t count)
{
    uint32_t *heads = memset(w->scratch_list, 0xff, count * sizeof *heads);
    uint32_t *earlier = w->pending_added + w->pending_count;
    for (uint32_t row = 0; row < count; row++) {
        MrtiKey key = mrti_key_in(index, values + row * stride);
        if (mrti_is_no_key(index, key))
            continue;
        uint32_t *head = &heads[(uint64_t)mrti_key_hash(index, key) * count >> 32];
        for (uint32_t other = *head; other != MRTI_NONE; other = earlier[other])
            if (mrti_keys_equal(key, mrti_key_in(index, values + other * stride)))
                return mrti_report(
                    &w->desc, MRT_TAKEN, MRT_NULL,
                    "cannot spawn with %s: its %s is unique, and is the same in values %lu and %lu",
                    index->store->type->name, index->field->name, (unsigned long)other, (unsigned long)row);
        earlier[row] = *head;
        *head = row;
    }
    return MRT_OK;
}

MrtStatus mrti_check_new_values(MrtiWorld *w, const MrtiStore *store, const void *values, size_t stride,
                                size_t count)
{
    // Two rows are enough to tell that equal ones repeat a key.
    uint32_t rows = (uint32_t)(stride == 0 && count > 2 ? 2 : count);
    for (uint32_t row = 0; row < rows; row++)
        if (check_keys(w, store, MRT_NULL, (const char *)values + row * stride, "spawn with") != MRT_OK)
            return MRT_TAKEN;
    MRTI_EACH_KEY_INDEX (index, store)
        if (index->field->unique && rows > 1 && check_repeats(w, index, values, stride, rows) != MRT_OK)
            return MRT_TAKEN;
    return MRT_OK;
}
