/* Internal. Runs of matches whose values are adjacent, and the loops that give them out as spans.
 *
 * A run ends at an entity that does not match, where an optional type starts or stops, and where the offset
 * of a packed type changes. The end of a short run is a mispredicted branch, which costs as much as ten steps
 * of `next`. So a word that is broken into many runs is not searched for them: it goes an entity at a time.
 */
#ifndef MORTISE_INTERNAL_SPAN_H
#define MORTISE_INTERNAL_SPAN_H

#include "query.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A member of a generated span. `flags` are as for mrti_column, and MRTI_TAG is a bool.
typedef struct MrtiSpanMember {
    uint16_t id, flags, offset;
} MrtiSpanMember;

/// How a parallel loop fills in a query's span, which starts with its count. This is a table and not a
/// function, because every function in a generated source takes time to compile, called or not.
typedef struct MrtiSpanLayout {
    const MrtiTerms *terms;
    size_t cursor_offset, member_count;
    const MrtiSpanMember *members;
} MrtiSpanLayout;

enum { MRTI_MAX_MEMBERS = 64 };

/// Enough tasks that threads finish close together. The number does not depend on the threads, so neither
/// do the spans.
enum { MRTI_PARALLEL_TASKS = 64 };

/// Room for any generated span.
typedef struct MrtiSpan {
    size_t count;
    void *members[MRTI_MAX_MEMBERS];
    MrtiCursor cursor;
} MrtiSpan;

MRTI_API void mrti_query_parallel(MrtiWorld *w, const MrtiSpanLayout *layout, MrtTick since,
                                  MrtiFunction *step, void *context);

/// The followers of a word whose 64 indexes are one run.
#define MRTI_ONE_RUN (UINT64_MAX << 1)

/// Those of some matches in the cursor's word that are in one run with the index before. It is zero if the
/// word is broken: it has more than four runs, or scattered slots.
MRTI_INLINE uint64_t mrti_run_followers(const MrtiCursor *c, MrtiTerms terms, uint64_t matches)
{
    uint64_t followers = matches & matches << 1;
    MRTI_UNROLL
    for (uint32_t t = 0; t < terms.count; t++) {
        const MrtiStore *store = mrti_store(c->world, terms.items[t].id);
        unsigned term = terms.items[t].flags;
        uint64_t present = (term & MRTI_OPTIONAL) ? store->effective.words[c->word] : UINT64_MAX;
        if (term & MRTI_OPTIONAL)
            followers &= ~(present ^ present << 1);
        if ((term & MRTI_SLOTS) && (present & matches) != 0 && store->offsets[c->word] == MRTI_SCATTERED)
            return 0;
    }
    if (followers == MRTI_ONE_RUN)
        return followers;
    uint64_t starts = matches & ~followers;
    starts &= starts - 1;
    starts &= starts - 1;
    starts &= starts - 1;
    return (starts & (starts - 1)) == 0 ? followers : 0;
}

/// The entities of a word that could be in the run of the cursor's entity, by their types and slots.
MRTI_INLINE uint64_t mrti_run_word(const MrtiCursor *c, MrtiTerms terms, uint32_t word)
{
    uint64_t bits = mrti_match_word(c->world, terms, word, c->earliest);
    MRTI_UNROLL
    for (uint32_t t = 0; t < terms.count; t++) {
        const MrtiStore *store = mrti_store(c->world, terms.items[t].id);
        unsigned term = terms.items[t].flags;
        bool has = !(term & MRTI_OPTIONAL) || mrti_bitset_has(&store->effective, c->index);
        if (term & MRTI_OPTIONAL)
            bits &= has ? store->effective.words[word] : ~store->effective.words[word];
        if ((term & MRTI_SLOTS) && has && store->offsets[word] != store->offsets[c->word])
            return 0;
    }
    return bits;
}

/// The index after the run that goes on from the cursor's entity, whose word is not broken. `gaps` are the
/// later indexes of that word that are not followers.
MRTI_INLINE uint32_t mrti_run_end(const MrtiCursor *c, MrtiTerms terms, uint64_t gaps)
{
    bool bits_decide = !(mrti_term_flags(terms) & MRTI_CHANGED) && c->world->births == c->births;
    uint32_t index = c->index + 1;
    for (uint32_t word = c->word;; gaps = ~mrti_run_word(c, terms, word)) {
        uint32_t end = word * 64 + (gaps != 0 ? mrti_lowest_bit(gaps) : 64);
        for (; MRTI_UNLIKELY(!bits_decide) && index < end; index++)
            if (!mrti_existed_at_begin(c, index) || !mrti_match_changes(c->world, terms, index, c->earliest))
                return index;
        if (gaps != 0 || ++word >= c->end_word)
            return end;
    }
}

/// Moves to the next span and returns its length, or zero at the end.
MRTI_INLINE size_t mrti_cursor_next_span(MrtiCursor *c, MrtiTerms terms)
{
    if (!mrti_cursor_next(c, terms))
        return 0;
    if (c->word == c->broken_word)
        return 1;
    uint64_t followers = mrti_run_followers(c, terms, c->matches);
    if (followers == 0) {
        c->broken_word = c->word;
        return 1;
    }
    c->next = mrti_run_end(c, terms, ~followers & mrti_bits_from(c->index) << 1);
    c->word = (c->next - 1) / 64;
    c->matches = mrti_match_word(c->world, terms, c->word, c->earliest);
    c->pending = c->matches & mrti_cursor_ahead(c);
    return c->next - c->index;
}

#ifdef __cplusplus
}
#endif

#endif
