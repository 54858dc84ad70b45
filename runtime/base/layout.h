/* Where each array lies in a world's block, and committing its pages as the world grows. One pass over the
 * subsystems serves to measure the block, to place the arrays in it, to commit them and to give
 * their memory back. */
#ifndef MORTISE_LAYOUT_H
#define MORTISE_LAYOUT_H

#include "base/bits.h"
#include "mortise/internal/state.h"

/// How many elements an array has room for, and how many of them need memory now. Each page of the rest
/// may be reset to zero when the world gives memory back, so no state may lie there.
typedef struct MrtiLength {
    uint32_t capacity, committed;
} MrtiLength;

typedef struct MrtiLayout {
    unsigned char *base; ///< NULL while measuring. Arrays are NULL then, and the world has no stores.
    uint64_t used;
    uint32_t first_commit; ///< The `committed` with which a growing table starts.
    bool commits, discards;
    bool grows;   ///< The world is in use, so every array must be placed again even if a commit is refused.
    bool refused; ///< Some pages could not be committed.
    bool failed;  ///< Arrays that were placed since may have no memory, and must not be written.
    MrtiLength entities;
    MrtiLength scratch; ///< A subsystem raises this if it sorts more items than there are entities.
} MrtiLayout;

static inline MrtiLength mrti_fixed_length(uint32_t count)
{
    return (MrtiLength){count, count};
}

/// One element for each `count` elements of another array.
static inline MrtiLength mrti_one_per(MrtiLength length, uint32_t count)
{
    return (MrtiLength){(length.capacity + count - 1) / count, (length.committed + count - 1) / count};
}

void *mrti_layout_aligned(MrtiLayout *layout, MrtiLength length, size_t size, size_t align);
void *mrti_layout_array(MrtiLayout *layout, MrtiLength length, size_t size);
MrtiBitset mrti_layout_bitset(MrtiLayout *layout, MrtiLength members);

/// Whether a world of this description reserves address space, rather than taking its block up front.
bool mrti_layout_reserves(const MrtWorldDesc *desc);

/// The size of the block, which may have any alignment; or zero if size_t cannot hold it. Here and below,
/// `plan` is a zeroed world with its schema, its subsystems and its complete description.
size_t mrti_layout_size(const MrtiWorld *plan);

/// Lays an empty world out in a zeroed block of that size. NULL if its first pages cannot be committed.
MrtiWorld *mrti_layout_place(const MrtiWorld *plan, void *block);

/// Raises `committed`, a member of one of the world's growing tables, to at least `wanted`.
bool mrti_layout_commit(MrtiWorld *w, uint32_t *committed, uint32_t wanted);
/// Gives back the memory that such a table's arrays would not need if `committed` were only `kept`.
void mrti_layout_discard(MrtiWorld *w, uint32_t *committed, uint32_t kept);

#endif
