/* Internal. The loop that has its body compiled into it.
 *
 * Only values can change while it runs, so it reads the bitsets once for each word of 64 indexes. A word is
 * whole if all 64 match, agree in their optional types, and have adjacent values. Such a word is a loop of
 * constant length over plain arrays, which even gcc at -O2 vectorises. Any other goes bit by bit.
 *
 * Nothing here is `restrict` or `ivdep`. A body may read a value that it wrote for an earlier entity, through
 * the world or its context, and must then see the new one. What lets a compiler vectorise is that each
 * component is a struct type of its own, so no two of the arrays can overlap. */
#ifndef MORTISE_INTERNAL_EACH_H
#define MORTISE_INTERNAL_EACH_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MrtiEach {
    MrtiCursor cursor; ///< Its `matches` are those to visit in its `word`.
    bool whole;
    unsigned outer; ///< What the world forbade before the loop.
} MrtiEach;

/// What one type has in the current word. Its calls take an entity's place in the word, from 0 to 63.
typedef struct MrtiColumn {
    unsigned char *values; ///< Those of the word if it is whole or the type is direct, and otherwise all.
    const uint32_t *slots;
    MrtTick *stamps;
    MrtTick now;
    uint64_t present; ///< Among the matches.
} MrtiColumn;

/// Refuses all changes but those to values, and returns what mrti_each_unlock needs. Inside a parallel loop
/// neither call writes anything.
MRTI_API unsigned mrti_each_lock(MrtiWorld *w);
MRTI_API void mrti_each_unlock(MrtiWorld *w, unsigned outer);

MRTI_INLINE MrtiEach mrti_each_begin(void *world, MrtTick since)
{
    MrtiEach loop = {mrti_cursor_begin(world, since), false, mrti_each_lock((MrtiWorld *)world)};
    loop.cursor.word = MRTI_NONE; // The word before the first.
    return loop;
}

/// Whether the loop may treat the 64 matches of a word alike.
MRTI_INLINE bool mrti_is_uniform(const MrtiCursor *c, MrtiTerms terms)
{
    bool uniform = true;
    MRTI_UNROLL
    for (uint32_t t = 0; t < terms.count; t++) {
        const MrtiStore *store = mrti_store(c->world, terms.items[t].id);
        uint64_t present = terms.items[t].flags & MRTI_WITH ? UINT64_MAX : store->present.words[c->word];
        if (terms.items[t].flags & MRTI_OPTIONAL)
            uniform &= present == 0 || present == UINT64_MAX;
        if ((terms.items[t].flags & MRTI_SLOTS) && present != 0)
            uniform &= mrti_adjacent_until(store->slots, c->word * 64, c->word * 64, c->word * 64 + 64) ==
                       c->word * 64 + 64;
    }
    return uniform;
}

/// Moves to the next word that has matches. At the end it unlocks the world, and returns false.
MRTI_INLINE bool mrti_each_next_word(MrtiEach *loop, MrtiTerms terms)
{
    MrtiCursor *c = &loop->cursor;
    uint64_t matches = mrti_cursor_advance(c, terms);
    if (matches == 0) {
        mrti_each_unlock((MrtiWorld *)c->world, loop->outer);
        return false;
    }
    c->matches = mrti_keep_changed(c, terms, matches);
    loop->whole = c->matches == UINT64_MAX && mrti_is_uniform(c, terms);
    return true;
}

/// `flags` has MRTI_TRACKED only if the loop writes the values, which then count as changed.
MRTI_INLINE MrtiColumn mrti_column(const MrtiEach *loop, MrtId id, unsigned flags, size_t size)
{
    const MrtiCursor *c = &loop->cursor;
    MrtiStore *store = mrti_store(c->world, id);
    uint32_t first = c->word * 64;
    MrtiColumn column = {store->values, NULL, NULL, c->world->tick,
                         store->present.words[c->word] & c->matches};
    if (flags & MRTI_PACKED)
        column.slots = store->slots + first;
    if ((flags & MRTI_DIRECT) || ((flags & MRTI_PACKED) && loop->whole))
        column.values = (unsigned char *)mrti_value_at(store, first, flags, size);
    if ((flags & MRTI_TRACKED) && column.present != 0)
        mrti_stamp_word(&store->ticks, c->word, column.now);
    if (flags & MRTI_TRACKED)
        column.stamps = store->ticks.of_index + first;
    return column;
}

MRTI_INLINE bool mrti_column_has(const MrtiColumn *column, size_t i, bool whole)
{
    return whole ? column->present != 0 : (column->present >> i & 1) != 0;
}

MRTI_INLINE void *mrti_column_at(const MrtiColumn *column, size_t i, bool whole, unsigned flags, size_t size)
{
    if (flags & MRTI_TRACKED)
        column->stamps[i] = column->now;
    return column->values + size * ((flags & MRTI_PACKED) && !whole ? column->slots[i] : i);
}

/// The cursor that a `next` loop has at this entity, so that a body may go on with a copy of its iterator.
MRTI_INLINE MrtiCursor mrti_each_cursor(const MrtiEach *loop, size_t i)
{
    MrtiCursor c = loop->cursor;
    c.matches = 0;
    c.index = c.word * 64 + (uint32_t)i;
    c.next = c.index + 1;
    return c;
}

/// Calls visit(loop, i, whole, ...) for each match of the current word, where `whole` is a constant.
#define MRTI_VISIT_WORD(visit, loop, ...)                                                                    \
    do {                                                                                                     \
        if ((loop)->whole) {                                                                                 \
            for (size_t i = 0; i < 64; i++)                                                                  \
                visit(loop, i, true, __VA_ARGS__);                                                           \
        } else {                                                                                             \
            for (uint64_t bits = (loop)->cursor.matches; bits != 0; bits &= bits - 1)                        \
                visit(loop, mrti_lowest_bit(bits), false, __VA_ARGS__);                                      \
        }                                                                                                    \
    } while (0)

#ifdef __cplusplus
}
#endif

#endif
