/* The arena that holds the elements of all the lists of one type.
 *
 *     elements   a a a . | x x | b b b b . . | c |              x: a block that was left behind
 *                                                ^ top          .: room to grow
 *
 * Each list has one block. One that outgrows its block gets a new one at the top, half as large again as it
 * needs. Nothing is reused until the top would pass twice the live elements. Then the arena is defragmented:
 * the lists are copied out to above the top, and back to the start in index order, each with half its length
 * to spare. So the arena needs three times its capacity, and touches only three times what is live.
 *
 * That leaves the top at no more than one and a half times the live elements, however near the capacity they
 * are. The next defragmentation is then paid for by the pushes or the removals that lead to it.
 *
 * Lists are often filled one after another, so the block at the top is lent more room, until another needs
 * the top.
 *
 * Only growth moves elements. Where they lie is not state: no call's result depends on it. */
#ifndef MORTISE_ARENA_H
#define MORTISE_ARENA_H

#include "mortise/internal/list.h"
#include "store/store.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
/// Iterates over the stores of lists.
#define MRTI_EACH_LIST(store, w)                                                                             \
    MRTI_EACH_ID_STORE (store, w)                                                                            \
        if (store->arena)
// NOLINTEND(bugprone-macro-parentheses)

static inline MrtiList *mrti_list_at(const MrtiStore *store, uint32_t index)
{
    return mrti_value_at(store, index, MRTI_DIRECT, sizeof(MrtiList));
}

static inline void *mrti_element_at(const MrtiStore *store, uint32_t index, size_t position)
{
    return (unsigned char *)mrti_list_at(store, index)->values + position * store->arena->size;
}

/// How many elements an arena takes for so many live ones.
static inline uint32_t mrti_arena_length(const MrtiArena *arena, uint32_t live)
{
    return 3 * live + arena->spare;
}

/// Whether so many more elements may be added now: MRT_FULL, MRT_BUSY or MRT_NO_MEMORY if not.
MrtStatus mrti_arena_reserve(MrtiWorld *w, MrtiArena *arena, uint64_t count);

/// Gives a list a length, for which the caller has reserved. Its first elements become those of `contents`,
/// which are no more than that and may lie anywhere, the arena included. The rest are left unspecified.
void mrti_arena_assign(const MrtiWorld *w, MrtiStore *store, uint32_t index, uint32_t count,
                       MrtListView contents);

/// Frees a list's block, and leaves it empty.
void mrti_arena_release(MrtiStore *store, uint32_t index);

/// Forgets every block without looking at the lists, which have been overwritten or moved.
void mrti_arena_forget_blocks(MrtiArena *arena, uint32_t limit);

/// Takes the elements that each list points to, wherever they are, into an arena that has no blocks. They
/// then lie in index order, with no room between them.
void mrti_arena_adopt(const MrtiWorld *w, MrtiStore *store, bool from_itself);

/// Gives back the memory past so many elements, if it is much.
void mrti_arena_trim(const MrtiWorld *w, MrtiArena *arena, uint32_t kept);

#endif
