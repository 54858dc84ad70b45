/* Pools by id. */
#include "base/bits.h"
#include "base/guard.h"
#include "dynamic/iter.h"
#include "mortise/internal/query.h"

static MrtiStore *checked_pool(const MrtWorld *w, MrtId id)
{
    return mrti_check_role(w, id, MRT_ROLE_POOL) ? mrti_store(w, id) : NULL;
}

MrtKey mrt_pool_insert(MrtWorld *w, MrtId id, const void *value)
{
    MrtiStore *pool = checked_pool(w, id);
    return pool ? mrti_pool_insert(mrti_inner(w), pool, value ? value : pool->defaults) : MRT_NULL;
}

const void *mrt_pool_get(const MrtWorld *w, MrtId id, MrtKey key)
{
    const MrtiStore *pool = checked_pool(w, id);
    return pool ? mrti_pool_get(w, id, key, pool->size) : NULL;
}

void *mrt_pool_edit(MrtWorld *w, MrtId id, MrtKey key)
{
    return (void *)mrt_pool_get(w, id, key);
}

MrtStatus mrt_pool_set(MrtWorld *w, MrtId id, MrtKey key, const void *value)
{
    MrtiWorld *inner = mrti_inner(w);
    MrtiStore *pool = checked_pool(w, id);
    MrtStatus status = pool ? mrti_check_add(inner, pool, key) : MRT_INVALID;
    if (status != MRT_OK || mrti_store_set(inner, pool, key, value ? value : pool->defaults))
        return status;
    return mrti_may(inner, MRTI_RESTRUCTURE) ? MRT_OK : MRT_BUSY; // In the first case a hook has erased it.
}

MrtStatus mrt_pool_erase(MrtWorld *w, MrtId id, MrtKey key)
{
    MrtiStore *pool = checked_pool(w, id);
    return pool ? mrti_pool_erase(mrti_inner(w), pool, key) : MRT_INVALID;
}

static bool step_in_pool(MrtIter *it)
{
    MrtiPoolCursor cursor;
    MRTI_LOAD_CURSOR(cursor, it);
    it->entity = mrti_pool_next(&cursor, it->cursor.id);
    it->value = mrt_pool_get((const MrtWorld *)cursor.world, it->cursor.id, it->entity);
    MRTI_SAVE_CURSOR(cursor, it);
    return it->value != NULL;
}

// The index of the member that has `position` others before it, or else `limit`.
static uint32_t nth_member(const MrtiBitset *set, uint32_t limit, size_t position)
{
    MRTI_EACH_BIT (word, set->summary, mrti_words_for(limit)) {
        uint64_t bits = set->words[word];
        if (position < mrti_count_bits(bits)) {
            for (; position != 0; position--)
                bits &= bits - 1;
            return word * 64 + mrti_lowest_bit(bits);
        }
        position -= mrti_count_bits(bits);
    }
    return limit;
}

MrtIter mrt_pool_begin_after(const MrtWorld *w, MrtId id, size_t skipped)
{
    const MrtiStore *pool = checked_pool(w, id);
    if (!pool)
        return (MrtIter){.value = NULL};
    MrtIter it = {.cursor = {.step = step_in_pool, .id = id}};
    MrtiPoolCursor cursor = mrti_pool_begin(mrti_const_inner(w), id);
    cursor.next = nth_member(&pool->present, cursor.end, skipped);
    MRTI_SAVE_CURSOR(cursor, &it);
    return it;
}

MrtIter mrt_pool_begin(const MrtWorld *w, MrtId id)
{
    return mrt_pool_begin_after(w, id, 0);
}
