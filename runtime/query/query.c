/* The parts of queries that are not worth inlining. */
#define MRTI_TERMS_VARY
#include "mortise/internal/query.h"

#include "base/bits.h"

// Of the 64 words under one summary word, those that may hold a match.
static uint64_t candidate_words(const MrtiWorld *w, MrtiTerms terms, uint32_t summary, MrtTick earliest)
{
    uint64_t words = w->entities.alive.summary[summary], any = 0;
    bool asked = false, changed = false;
    for (uint32_t t = 0; t < terms.count; t++) {
        const MrtiStore *store = mrti_store(w, terms.items[t].id);
        if (terms.items[t].flags & MRTI_WITH)
            words &= store->effective.summary[summary];
        else if (terms.items[t].flags & MRTI_ANY)
            words &= mrti_match_any(&any, terms.items[t].flags, store->effective.summary[summary]);
        if (terms.items[t].flags & MRTI_CHANGED) {
            asked = true;
            changed |= mrti_load_shared(&store->ticks.of_summary[summary]) >= earliest;
        }
    }
    return asked && !changed ? 0 : words;
}

uint32_t mrti_query_seek(const MrtiWorld *w, MrtiTerms terms, uint32_t word, uint32_t end_word,
                         MrtTick earliest)
{
    for (; word < end_word; word = (word | 63) + 1) {
        uint64_t words = candidate_words(w, terms, word / 64, earliest) & mrti_bits_from(word);
        while (words != 0) {
            uint32_t candidate = (word & ~63u) + mrti_pop_bit(&words);
            if (candidate >= end_word)
                return MRTI_NONE;
            if (mrti_match_word(w, terms, candidate, earliest) != 0)
                return candidate;
        }
    }
    return MRTI_NONE;
}

MrtEntity mrti_query_next(MrtiCursor *cursor, MrtiTerms terms)
{
    return terms.count != MRTI_NONE && mrti_cursor_next(cursor, terms) ? mrti_cursor_entity(cursor, 0)
                                                                       : MRT_NULL;
}

MrtEntity mrti_query_first(const MrtiWorld *w, MrtiTerms terms, MrtTick since)
{
    MrtiCursor cursor = mrti_cursor_begin(w, since);
    return mrti_query_next(&cursor, terms);
}

size_t mrti_query_count(const MrtiWorld *w, MrtiTerms terms, MrtTick since)
{
    if (terms.count == MRTI_NONE)
        return 0;
    bool asks_changes = false;
    for (uint32_t t = 0; t < terms.count; t++)
        asks_changes |= (terms.items[t].flags & MRTI_CHANGED) != 0;

    size_t count = 0;
    MrtTick earliest = mrti_earliest(w, since);
    for (uint32_t summary = 0; summary < mrti_words_for(w->entities.limit / 64); summary++) {
        for (uint64_t words = candidate_words(w, terms, summary, earliest); words != 0;) {
            uint32_t word = summary * 64 + mrti_pop_bit(&words);
            uint64_t bits = mrti_match_word(w, terms, word, earliest);
            if (!asks_changes)
                count += mrti_count_bits(bits);
            while (asks_changes && bits != 0)
                count += mrti_match_changes(w, terms, word * 64 + mrti_pop_bit(&bits), earliest);
        }
    }
    return count;
}

uint32_t mrti_query_terms(const MrtiWorld *w, const uint64_t *with, const uint64_t *without, MrtiTerm *terms)
{
    const MrtiSchema *schema = w->schema;
    if (!mrti_check_mask(w, with, schema->id_count) || !mrti_check_mask(w, without, schema->id_count))
        return MRTI_NONE;
    uint32_t count = 0;
    for (MrtId id = 0; id < schema->id_count; id++) {
        bool wanted = mrti_mask_has(with, schema->id_count, id);
        bool unwanted =
            mrti_mask_has(without, schema->id_count, id) || (schema->types[id].excluded && !wanted);
        if (wanted || unwanted)
            terms[count++] = (MrtiTerm){(uint16_t)id,
                                        (uint16_t)((wanted ? MRTI_WITH : 0) | (unwanted ? MRTI_WITHOUT : 0))};
    }
    return count;
}
