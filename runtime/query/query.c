/* The parts of queries that are not worth inlining. */
#include "mortise/internal/query.h"

#include "handles.h"
#include "report.h"

// Of a group of 64 words, those that may hold a match.
static uint64_t candidate_words(const MrtiWorld *w, MrtiTerms terms, uint32_t group, MrtTick earliest)
{
    uint64_t words = w->entities.alive.summary[group];
    bool asked = false, changed = false;
    for (uint32_t t = 0; t < terms.count; t++) {
        const MrtiStore *store = mrti_store(w, terms.items[t].id);
        if (terms.items[t].asks & MRTI_WITH)
            words &= store->present.summary[group];
        if (terms.items[t].asks & MRTI_CHANGED) {
            asked = true;
            changed |= mrti_load_shared(&store->ticks.of_group[group]) >= earliest;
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
        asks_changes |= (terms.items[t].asks & MRTI_CHANGED) != 0;

    size_t count = 0;
    MrtiCursor c = mrti_cursor_begin(w, since);
    uint64_t bits = mrti_match_word(w, terms, 0, c.earliest);
    do {
        if (!asks_changes)
            count += mrti_count_bits(bits);
        while (asks_changes && bits != 0)
            count += mrti_match_changes(w, terms, c.word * 64 + mrti_pop_bit(&bits), c.earliest);
        bits = mrti_cursor_advance(&c, terms);
    } while (bits != 0);
    return count;
}

MrtiPoolCursor mrti_pool_begin(const MrtiWorld *w, MrtId position)
{
    return (MrtiPoolCursor){w, w->births, 0, mrti_store(w, position)->handles->limit};
}

MrtEntity mrti_pool_next(MrtiPoolCursor *cursor, MrtId position)
{
    const MrtiStore *pool = mrti_store(cursor->world, position);
    bool replaced = cursor->world->history_start > cursor->births;
    uint32_t index = replaced ? MRTI_NONE : mrti_bitset_next(&pool->present, cursor->next, cursor->end);
    cursor->next = index != MRTI_NONE ? index + 1 : cursor->end;
    return index != MRTI_NONE ? mrti_handle_at(pool->handles, index) : MRT_NULL;
}

void mrti_refuse_mask(const MrtiWorld *w)
{
    mrti_report(&w->desc, MRT_INVALID, MRT_NULL,
                "cannot use a mask: it was given an id that is not that of a component, tag or transform");
}

uint32_t mrti_query_terms(const MrtiWorld *w, const uint64_t *with, const uint64_t *without, MrtiTerm *terms)
{
    const MrtiSchema *schema = w->schema;
    if (!mrti_mask_admit(w, with, schema->id_count) || !mrti_mask_admit(w, without, schema->id_count))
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

void mrti_entity_mask(const MrtiWorld *w, MrtEntity e, uint64_t *mask)
{
    if (!mrti_alive(&w->entities, e))
        return;
    MRTI_EACH_BIT (id, mrti_candidate_types(&w->entities, e.index), (uint32_t)w->schema->id_count)
        if (mrti_bitset_has(&mrti_store(w, (MrtId)id)->present, e.index))
            mask[id / 64] |= mrti_bit(id);
}
