/* Internal. Loops over the entities that match some terms.
 *
 * A cursor remembers only where it is. Each step reads the bitsets afresh, which is why a loop's body may
 * change anything, and why a loop needs no end. A cursor's address never leaves these inline functions, so
 * the compiler keeps it in registers. */
#ifndef MORTISE_INTERNAL_QUERY_H
#define MORTISE_INTERNAL_QUERY_H

#include "access.h"

// gcc folds constant terms only in a loop that it is told to unroll. For terms that vary, that is only bloat.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(MRTI_TERMS_VARY)
#define MRTI_UNROLL _Pragma("GCC unroll 16")
#else
#define MRTI_UNROLL
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// What a term requires.
enum {
    MRTI_WITH = 1,
    MRTI_WITHOUT = 2,
    MRTI_CHANGED = 4,
    MRTI_OPTIONAL = 8, ///< The loop shows whether it is there, so that must hold across a span.
    MRTI_SLOTS = 16,   ///< The loop shows its packed values, so they must be adjacent across a span.
    MRTI_ANY = 32,     ///< One of a run of terms, of which an entity needs at least one.
    MRTI_LAST_ANY = 64 ///< The last of such a run.
};

typedef struct MrtiTerm {
    uint16_t id, flags;
} MrtiTerm;

typedef struct MrtiTerms {
    const MrtiTerm *items;
    uint32_t count;
} MrtiTerms;

typedef struct MrtiCursor {
    const MrtiWorld *world;
    uint64_t matches; ///< Those of `word`, as last seen.
    uint64_t pending; ///< Those of them that are still to be visited.
    uint64_t births;
    MrtTick earliest; ///< See mrti_earliest.
    uint32_t word, end_word;
    uint32_t index;       ///< The current entity, or the first of the current span.
    uint32_t next;        ///< The first index still to be visited. It lies in `word`, or just after it.
    uint32_t broken_word; ///< Its spans have one entity each: see span.h.
} MrtiCursor;

/// The first word from `word` on, and below `end_word`, in which something may match; or MRTI_NONE.
MRTI_API MRTI_PURE uint32_t mrti_query_seek(const MrtiWorld *w, MrtiTerms terms, uint32_t word,
                                            uint32_t end_word, MrtTick earliest);
/// mrti_cursor_next for terms that are chosen at run time. It returns MRT_NULL at the end.
MRTI_API MrtEntity mrti_query_next(MrtiCursor *cursor, MrtiTerms terms);
MRTI_API size_t mrti_query_count(const MrtiWorld *w, MrtiTerms terms, MrtTick since);
MRTI_API MrtEntity mrti_query_first(const MrtiWorld *w, MrtiTerms terms, MrtTick since);

/// Writes the terms of a query by masks, at most one for each id, and returns their number. For a mask that
/// is not valid that is MRTI_NONE, with which the three calls above find nothing.
MRTI_API uint32_t mrti_query_terms(const MrtiWorld *w, const uint64_t *with, const uint64_t *without,
                                   MrtiTerm *terms);

/// A place in a loop over a pool.
typedef struct MrtiPoolCursor {
    const MrtiWorld *world;
    uint64_t births;
    uint32_t next, end; ///< The indexes that are still to be visited.
} MrtiPoolCursor;

MRTI_API MrtiPoolCursor mrti_pool_begin(const MrtiWorld *w, MrtId type_index);
/// The next key, or MRT_NULL at the end.
MRTI_API MrtEntity mrti_pool_next(MrtiPoolCursor *cursor, MrtId type_index);

MRTI_INLINE MrtiCursor mrti_cursor_begin(const void *world, MrtTick since)
{
    const MrtiWorld *w = (const MrtiWorld *)world;
    MrtiCursor cursor = {w, 0, 0,        w->births, mrti_earliest(w, since), 0, w->entities.limit / 64,
                         0, 0, MRTI_NONE};
    return cursor;
}

/// Takes in the bits of one type of an `any`. Returns what that term allows, which is all until its last
/// type.
MRTI_INLINE uint64_t mrti_match_any(uint64_t *so_far, unsigned flags, uint64_t bits)
{
    bits |= *so_far;
    *so_far = (flags & MRTI_LAST_ANY) ? 0 : bits;
    return (flags & MRTI_LAST_ANY) ? bits : UINT64_MAX;
}

/// The entities of a word that have the right types. It is empty if no `changed` term changed there.
MRTI_INLINE uint64_t mrti_match_word(const MrtiWorld *w, MrtiTerms terms, uint32_t word, MrtTick earliest)
{
    uint64_t bits = UINT64_MAX, any = 0;
    unsigned term_flags = 0;
    bool changed = false;
    MRTI_UNROLL
    for (uint32_t t = 0; t < terms.count; t++) {
        const MrtiStore *store = mrti_store(w, terms.items[t].id);
        term_flags |= terms.items[t].flags;
        if (terms.items[t].flags & MRTI_WITH)
            bits &= store->effective.words[word];
        if (terms.items[t].flags & MRTI_WITHOUT)
            bits &= ~store->effective.words[word];
        if (!(terms.items[t].flags & (MRTI_CHANGED | MRTI_ANY))) // Where terms vary, most stop at one test.
            continue;
        if (terms.items[t].flags & MRTI_CHANGED)
            changed |= mrti_load_shared(&store->ticks.of_word[word]) >= earliest;
        else
            bits &= mrti_match_any(&any, terms.items[t].flags, store->effective.words[word]);
    }
    if (!(term_flags & MRTI_WITH))
        bits &= w->entities.alive.words[word];
    return (term_flags & MRTI_CHANGED) && !changed ? 0 : bits;
}

/// Whether the query has no `changed` term, or one of them holds for the entity.
MRTI_INLINE bool mrti_match_changes(const MrtiWorld *w, MrtiTerms terms, uint32_t index, MrtTick earliest)
{
    bool asked = false;
    MRTI_UNROLL
    for (uint32_t t = 0; t < terms.count; t++) {
        if (terms.items[t].flags & MRTI_CHANGED) {
            const MrtiStore *store = mrti_store(w, terms.items[t].id);
            if (store->ticks.of_index[index] >= earliest && mrti_bitset_has(&store->effective, index))
                return true;
            asked = true;
        }
    }
    return !asked;
}

/// The flags that any of the terms has.
MRTI_INLINE unsigned mrti_term_flags(MrtiTerms terms)
{
    unsigned flags = 0;
    MRTI_UNROLL
    for (uint32_t t = 0; t < terms.count; t++)
        flags |= terms.items[t].flags;
    return flags;
}

/// Those of some entities in the cursor's word for which mrti_match_changes holds.
MRTI_INLINE uint64_t mrti_keep_changed(const MrtiCursor *c, MrtiTerms terms, uint64_t bits)
{
    if (!(mrti_term_flags(terms) & MRTI_CHANGED))
        return bits;
    uint64_t changed = 0;
    for (; bits != 0; bits &= bits - 1) {
        uint32_t bit = mrti_lowest_bit(bits);
        changed |= (uint64_t)mrti_match_changes(c->world, terms, c->word * 64 + bit, c->earliest) << bit;
    }
    return changed;
}

MRTI_INLINE bool mrti_existed_at_begin(const MrtiCursor *c, uint32_t index)
{
    return c->world->born[index] <= c->births && !mrti_loop_ended(c->world, c->births);
}

/// The bits of the cursor's word that are still to be visited.
MRTI_INLINE uint64_t mrti_cursor_ahead(const MrtiCursor *c)
{
    return c->next == c->word * 64 + 64 ? 0 : mrti_bits_from(c->next);
}

/// Moves to the next word that has matches, and returns them. At the end it returns zero, every time.
MRTI_INLINE uint64_t mrti_cursor_advance(MrtiCursor *c, MrtiTerms terms)
{
    uint32_t word = c->word + 1;
    uint64_t bits = word < c->end_word ? mrti_match_word(c->world, terms, word, c->earliest) : 0;
    if (bits == 0) {
        word =
            word < c->end_word ? mrti_query_seek(c->world, terms, word, c->end_word, c->earliest) : MRTI_NONE;
        if (word == MRTI_NONE) {
            c->next = c->word * 64 + 64;
            c->end_word = 0;
            return 0;
        }
        bits = mrti_match_word(c->world, terms, word, c->earliest);
    }
    c->word = word;
    return bits;
}

/// Removes the first of the pending matches, and returns its bit number.
MRTI_INLINE uint32_t mrti_cursor_pop(MrtiCursor *c)
{
    uint64_t bit = c->pending;
    c->pending &= c->pending - 1;
#if defined(__clang__) && defined(__x86_64__) && !defined(__BMI__)
    // clang's own `bsf` waits for the old value of its destination, which may be the previous entity's
    // result.
    __asm__("rep bsf %0, %0" : "+r"(bit) : : "cc");
    __builtin_assume(bit < 64);
    return (uint32_t)bit;
#else
    return mrti_lowest_bit(bit);
#endif
}

MRTI_INLINE bool mrti_cursor_next(MrtiCursor *c, MrtiTerms terms)
{
    for (;;) {
        // The fresh bits only feed a branch, so the processor need not wait for them to find the next entity.
        uint64_t matches = mrti_match_word(c->world, terms, c->word, c->earliest);
        if (MRTI_UNLIKELY(matches != c->matches)) {
            c->matches = matches;
            c->pending = matches & mrti_cursor_ahead(c);
        }
        if (MRTI_UNLIKELY(c->pending == 0)) {
            c->matches = c->pending = mrti_cursor_advance(c, terms);
            if (c->pending == 0)
                return false;
        }
        c->index = c->word * 64 + mrti_cursor_pop(c);
        c->next = c->index + 1;
        if (MRTI_UNLIKELY(c->world->births != c->births) && !mrti_existed_at_begin(c, c->index))
            continue;
        if (mrti_match_changes(c->world, terms, c->index, c->earliest))
            return true;
    }
}

MRTI_INLINE MrtEntity mrti_cursor_entity(const MrtiCursor *c, size_t offset)
{
    return mrti_handle_at(&c->world->entities, c->index + (uint32_t)offset);
}

MRTI_INLINE bool mrti_cursor_has(const MrtiCursor *c, MrtId id)
{
    return mrti_bitset_has(&mrti_store(c->world, id)->effective, c->index);
}

MRTI_INLINE const void *mrti_cursor_get(const MrtiCursor *c, MrtId id, unsigned flags, size_t size)
{
    return mrti_value_at(mrti_store(c->world, id), c->index, flags, size);
}

/// Returns `count` values for writing.
MRTI_INLINE void *mrti_cursor_edit(const MrtiCursor *c, MrtId id, unsigned flags, size_t size, size_t count)
{
    MrtiStore *store = mrti_store(c->world, id);
    if (count == 1)
        return mrti_edit_at(c->world, store, c->index, flags, size);
    if (flags & MRTI_TRACKED)
        mrti_stamp_run(&store->ticks, c->index, c->index + (uint32_t)count, c->world->tick);
    return mrti_value_at(store, c->index, flags, size);
}

#ifdef __cplusplus
}
#endif

#endif
