/* Iterating over a pool. */
#include "base/bits.h"
#include "mortise/internal/query.h"

MrtiPoolCursor mrti_pool_begin(const MrtiWorld *w, MrtId type_index)
{
    return (MrtiPoolCursor){w, w->births, 0, mrti_store(w, type_index)->handles->limit};
}

MrtEntity mrti_pool_next(MrtiPoolCursor *cursor, MrtId type_index)
{
    const MrtiStore *pool = mrti_store(cursor->world, type_index);
    bool replaced = mrti_loop_ended(cursor->world, cursor->births);
    uint32_t index = replaced ? MRTI_NONE : mrti_bitset_next(&pool->present, cursor->next, cursor->end);
    cursor->next = index != MRTI_NONE ? index + 1 : cursor->end;
    return index != MRTI_NONE ? mrti_handle_at(pool->handles, index) : MRT_NULL;
}
