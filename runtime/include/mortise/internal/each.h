/* Internal. The loop that has its body compiled into it.
 *
 * Only values can change while it runs, so it reads the bitsets once for each word of 64 indexes. A word goes
 * through one of three loops:
 *
 *     all 64 match, as one run     a loop of constant length over arrays, which gcc at -O2 needs to vectorise
 *     a few runs (see span.h)      a loop over arrays for each
 *     anything else                bit by bit
 *
 * Nothing here is `restrict` or `ivdep`. A body may read a value that it wrote for an earlier entity, through
 * the world or its context, and must then see the new one. */
#ifndef MORTISE_INTERNAL_EACH_H
#define MORTISE_INTERNAL_EACH_H

#include "span.h"

// gcc unrolls no loop unasked, and does this after it has vectorised it.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define MRTI_UNROLL_VECTORS _Pragma("GCC unroll 4")
#else
#define MRTI_UNROLL_VECTORS
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MrtiEach {
    MrtiCursor cursor;   ///< Its `matches` are those of its `word`, and `pending` the starts of runs to come.
    uint64_t followers;  ///< See mrti_run_followers.
    size_t first, count; ///< The current run.
    unsigned outer;      ///< What the world forbade before the loop.
} MrtiEach;

/// What one type has in the current word.
typedef struct MrtiColumn {
    void *values;
    const uint32_t *slots;
    size_t offset; ///< Slot less index, in a run.
    MrtTick *stamps;
    MrtTick now;
    uint64_t present;
} MrtiColumn;

/// Refuses all changes but those to values, and returns what mrti_each_unlock needs. Inside a parallel loop
/// neither call writes anything.
MRTI_API unsigned mrti_each_lock(MrtiWorld *w);
MRTI_API void mrti_each_unlock(MrtiWorld *w, unsigned outer);

MRTI_INLINE MrtiEach mrti_each_begin(void *world, MrtTick since)
{
    MrtiEach loop = {mrti_cursor_begin(world, since), 0, 0, 0, mrti_each_lock((MrtiWorld *)world)};
    loop.cursor.word = MRTI_NONE; // The word before the first.
    return loop;
}

/// The processor foresees the packed values of a later word only if they follow on from those before it.
MRTI_INLINE void mrti_prefetch_word(const MrtiWorld *w, MrtiTerms terms, uint32_t word)
{
    MRTI_UNROLL
    for (uint32_t t = 0; t < terms.count; t++) {
        const MrtiStore *store = mrti_store(w, terms.items[t].id);
        if (!(terms.items[t].flags & MRTI_SLOTS) || store->offsets[word] == store->offsets[word - 1])
            continue;
        // The slot need not exist, so this must not be pointer arithmetic.
        uintptr_t values = (uintptr_t)store->values + store->size * (word * 64 + store->offsets[word]);
        MRTI_UNROLL
        for (uintptr_t line = 0; line < 8; line++)
            MRTI_PREFETCH((const void *)(values + line * 64)); // NOLINT(performance-no-int-to-ptr)
    }
}

/// Moves to the next word that has matches. At the end it unlocks the world, and returns false.
MRTI_INLINE bool mrti_each_next_word(MrtiEach *loop, MrtiTerms terms)
{
    MrtiCursor *c = &loop->cursor;
    do {
        c->matches = mrti_cursor_advance(c, terms);
        if (c->matches == 0) {
            mrti_each_unlock((MrtiWorld *)c->world, loop->outer);
            return false;
        }
        c->matches = mrti_keep_changed(c, terms, c->matches);
    } while (c->matches == 0);
    loop->followers = mrti_run_followers(c, terms, c->matches);
    c->pending = c->matches & ~loop->followers;
    loop->first = (size_t)c->word * 64;
    if (loop->followers != 0 && c->word + 2 < c->end_word)
        mrti_prefetch_word(c->world, terms, c->word + 2);
    return true;
}

/// Moves to the next run of the current word. In a broken word each entity is one, and `count` is not needed.
MRTI_INLINE bool mrti_each_next_run(MrtiEach *loop)
{
    MrtiCursor *c = &loop->cursor;
    if (c->pending == 0)
        return false;
    uint32_t bit = mrti_cursor_pop(c);
    loop->first = (size_t)c->word * 64 + bit;
    loop->count = 1 + mrti_lowest_bit(~(loop->followers >> bit >> 1));
    return true;
}

/// `flags` has MRTI_TRACKED only if the loop writes the values, which then count as changed.
MRTI_INLINE MrtiColumn mrti_column(const MrtiEach *loop, MrtId id, unsigned flags)
{
    const MrtiCursor *c = &loop->cursor;
    MrtiStore *store = mrti_store(c->world, id);
    MrtiColumn column = {store->values,         store->slots,   0,
                         store->ticks.of_index, c->world->tick, store->effective.words[c->word] & c->matches};
    if (flags & MRTI_PACKED)
        column.offset = (size_t)(int32_t)store->offsets[c->word];
    if ((flags & MRTI_TRACKED) && column.present != 0)
        mrti_stamp_word(&store->ticks, c->word, column.now);
    return column;
}

/// Whether the entities of the current run have an optional type.
MRTI_INLINE bool mrti_column_has(const MrtiEach *loop, const MrtiColumn *column)
{
    return (column->present >> loop->first % 64 & 1) != 0;
}

/// The value of entity `i` of the current run is at `values` plus this slot plus `i`. The caller adds them
/// one by one to a typed pointer, or else clang overrates the cost of a vector loop.
MRTI_INLINE size_t mrti_column_slot(const MrtiEach *loop, const MrtiColumn *column, size_t i, unsigned flags)
{
    if (flags & MRTI_TRACKED)
        column->stamps[loop->first + i] = column->now;
    if (!(flags & MRTI_PACKED))
        return loop->first;
    return loop->followers != 0 ? loop->first + column->offset : column->slots[loop->first];
}

MRTI_INLINE MrtEntity mrti_each_entity(const MrtiEach *loop, size_t i)
{
    MrtEntity e = {(uint32_t)(loop->first + i), loop->cursor.world->entities.generations[loop->first + i]};
    return e;
}

/// With this cursor, a body may go on with a copy of its iterator.
MRTI_INLINE MrtiCursor mrti_each_cursor(const MrtiEach *loop, size_t i)
{
    MrtiCursor c = loop->cursor;
    c.matches = c.pending = 0;
    c.index = (uint32_t)(loop->first + i);
    c.next = c.index + 1;
    return c;
}

// Runs a statement for each match of the current word, which is entity `i` of the current run.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are two names and a statement.
#define MRTI_VISIT_WORD(loop, i, statement)                                                                  \
    if (loop.followers == MRTI_ONE_RUN) {                                                                    \
        MRTI_UNROLL_VECTORS                                                                                  \
        for (size_t i = 0; i < 64; i++)                                                                      \
            statement;                                                                                       \
    } else if (loop.followers != 0) {                                                                        \
        while (mrti_each_next_run(&loop))                                                                    \
            for (size_t i = 0; i < loop.count; i++)                                                          \
                statement;                                                                                   \
    } else {                                                                                                 \
        for (const size_t i = 0; mrti_each_next_run(&loop);)                                                 \
            statement;                                                                                       \
    }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __cplusplus
}
#endif

#endif
