/* Hands out the numbers of records that must not move, such as links or the chains of keys. A number that was
 * given back is used again first, so all of them stay below the most that were in use at once. */
#ifndef MORTISE_CHAIN_NUMBERS_H
#define MORTISE_CHAIN_NUMBERS_H

#include <string.h>

#include "base/layout.h"

typedef struct MrtiNumbers {
    uint32_t *free; ///< A stack of the `limit - count` numbers that were given back.
    uint32_t count; ///< In use.
    uint32_t limit; ///< Each number in use is below this. Records past it hold anything.
    uint32_t capacity, committed;
} MrtiNumbers;

/// For a subsystem's `layout`. While measuring, pass a zeroed one. Returns the length for arrays of records.
static inline MrtiLength mrti_numbers_layout(MrtiLayout *layout, MrtiNumbers *numbers, uint32_t capacity)
{
    if (numbers->capacity == 0)
        *numbers = (MrtiNumbers){.capacity = capacity, .committed = layout->first_commit};
    MrtiLength length = {capacity, mrti_min(capacity, numbers->committed)};
    numbers->free = mrti_layout_array(layout, length, sizeof *numbers->free);
    return length;
}

/// Makes sure of the memory for `count` records in all, which is within the capacity.
static inline bool mrti_numbers_reserve(MrtiWorld *w, MrtiNumbers *numbers, uint32_t count)
{
    return count <= numbers->committed || mrti_layout_commit(w, &numbers->committed, count);
}

/// Room has been reserved.
static inline uint32_t mrti_numbers_take(MrtiNumbers *numbers)
{
    uint32_t spare = numbers->limit - numbers->count++;
    return spare != 0 ? numbers->free[spare - 1] : numbers->limit++;
}

static inline void mrti_numbers_give_back(MrtiNumbers *numbers, uint32_t number)
{
    numbers->free[numbers->limit - numbers->count] = number;
    if (--numbers->count == 0)
        numbers->limit = 0;
}

/// Afterwards exactly the numbers below `count` are in use.
static inline void mrti_numbers_reset(MrtiNumbers *numbers, uint32_t count)
{
    numbers->count = numbers->limit = count;
}

/// The destination has reserved room for the source's limit. If that is past its capacity but the count is
/// not, the copy must still succeed: the owner then adds the records one by one instead.
static inline void mrti_numbers_copy(MrtiNumbers *dst, const MrtiNumbers *src)
{
    dst->count = src->count;
    dst->limit = src->limit;
    memcpy(dst->free, src->free, (src->limit - src->count) * sizeof *dst->free);
}

#endif
