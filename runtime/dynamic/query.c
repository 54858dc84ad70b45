/* Queries whose terms are ids. They run on the cursor of every other query. */
#define MRTI_TERMS_VARY
#include "dynamic/query.h"

#include "base/report.h"
#include "dynamic/hierarchies.h"
#include "dynamic/iter.h"
#include "hierarchy/forest.h"
#include "mortise/internal/query.h"

const MrtDeclaredQuery *mrt_world_query(const MrtWorld *w, int number)
{
    const MrtiSchema *schema = mrti_const_inner(w)->schema;
    return number >= 0 && number < schema->query_count ? &schema->queries[number] : NULL;
}

const MrtDeclaredQuery *mrt_world_find_query(const MrtWorld *w, const char *name)
{
    const MrtDeclaredQuery *query = NULL;
    for (int number = 0; name && (query = mrt_world_query(w, number)); number++)
        if (strcmp(query->name, name) == 0)
            break;
    return query;
}

/* ---- Beginning. A query has room for its ids, a declared query and the excluded tags: at most 64 each. ----
 */

static bool refuse_query(const MrtWorld *w, const char *what, const char *why)
{
    mrti_report(&mrti_const_inner(w)->desc, MRT_INVALID, MRT_NULL, "cannot begin a query: %s %s", what, why);
    return false;
}

static void append_term(MrtQuery *it, MrtId id, unsigned flags)
{
    MrtiTerm term = {(uint16_t)id, (uint16_t)flags};
    memcpy(&it->cursor.terms[it->cursor.term_count++], &term, sizeof term);
}

// The public iterator holds its terms as plain numbers, so they are copied out to be read as what they are.
typedef struct TermCopy {
    MrtiTerm items[3 * MRT_MAX_QUERY_IDS];
} TermCopy;
_Static_assert(sizeof(TermCopy) == sizeof((MrtQuery *)0)->cursor.terms, "an iterator has room for its terms");

static MrtiTerms terms_of(const MrtQuery *it, TermCopy *copy)
{
    if (it->cursor.term_count != MRTI_NONE)
        memcpy(copy->items, it->cursor.terms, it->cursor.term_count * sizeof(MrtiTerm));
    return (MrtiTerms){copy->items, it->cursor.term_count};
}

static bool add_term(MrtQuery *it, const MrtWorld *w, MrtId id, unsigned flags)
{
    const MrtType *type = mrt_world_type(w, id);
    if (!(type && type->role == MRT_ROLE_RELATION) && !mrti_entity_store(w, MRT_NULL, id))
        return false;
    if ((flags & MRTI_CHANGED) && !(mrti_store(w, id)->flags & MRTI_TRACKED))
        return refuse_query(w, mrt_world_type(w, id)->name, "has no tracked value");
    append_term(it, id, flags);
    return true;
}

static bool add_ids(MrtQuery *it, const MrtWorld *w, const MrtId *ids, size_t count, unsigned flags)
{
    if (!ids && count != 0)
        return refuse_query(w, "a list of ids", "is NULL, but its count is not zero");
    if (count > MRT_MAX_QUERY_IDS - it->cursor.term_count)
        return refuse_query(w, "it", "has more than MRT_MAX_QUERY_IDS ids");
    for (size_t i = 0; i < count; i++)
        if (!add_term(it, w, ids[i], flags))
            return false;
    return true;
}

static bool add_declared(MrtQuery *it, const MrtWorld *w, const MrtDeclaredQuery *query)
{
    if (query->term_count > MRT_MAX_QUERY_IDS)
        return refuse_query(w, "its declared query", "has more than MRT_MAX_QUERY_IDS terms");
    for (size_t i = 0; i < query->term_count; i++) {
        const MrtQueryTerm *term = &query->terms[i];
        bool ends_any = term->any != 0 && (i + 1 == query->term_count || term[1].any != term->any);
        unsigned flags = (term->with ? MRTI_WITH : 0) | (term->without ? MRTI_WITHOUT : 0) |
                         (term->changed ? MRTI_CHANGED : 0) | (term->any != 0 ? MRTI_ANY : 0) |
                         (ends_any ? MRTI_LAST_ANY : 0);
        if (!add_term(it, w, term->id, flags))
            return false;
    }
    return true;
}

static void add_excluded(MrtQuery *it, const MrtiSchema *schema)
{
    TermCopy copy;
    MrtiTerms named = terms_of(it, &copy);
    for (MrtId id = 0; id < schema->id_count; id++) {
        bool skipped = schema->types[id].excluded;
        for (uint32_t t = 0; skipped && t < named.count; t++)
            skipped = named.items[t].id != id;
        if (skipped)
            append_term(it, id, MRTI_WITHOUT);
    }
}

MrtQuery mrt_query_begin(const MrtWorld *w, const MrtQueryDesc *desc)
{
    static const MrtQueryDesc everything = {.with = NULL};
    desc = desc ? desc : &everything;
    MrtQuery it = {.cursor.term_count = 0};
    bool valid = add_ids(&it, w, desc->with, desc->with_count, MRTI_WITH) &&
                 add_ids(&it, w, desc->without, desc->without_count, MRTI_WITHOUT) &&
                 add_ids(&it, w, desc->changed, desc->changed_count, MRTI_WITH | MRTI_CHANGED) &&
                 (!desc->declared || add_declared(&it, w, desc->declared)) &&
                 (!desc->roots_only || mrti_check_hierarchy(w, desc->hierarchy));
    if (!desc->include_excluded)
        add_excluded(&it, mrti_const_inner(w)->schema);
    if (valid && desc->roots_only)
        it.cursor.roots_of = &mrti_const_inner(w)->forests[desc->hierarchy];
    MrtiCursor cursor = mrti_cursor_begin(w, desc->since);
    if (!valid || desc->first_index / 64 >= cursor.end_word) {
        it.cursor.term_count = MRTI_NONE;
    } else {
        cursor.word = desc->first_index / 64;
        cursor.next = desc->first_index;
    }
    MRTI_SAVE_CURSOR(cursor, &it);
    return it;
}

/* ---- Stepping ---- */

// Those of some pending matches that the cursor would visit, and that are roots if that is asked.
static uint64_t keep_visited(const MrtQuery *it, MrtiTerms terms, const MrtiCursor *c, uint64_t bits)
{
    const MrtiForest *forest = it->cursor.roots_of;
    bits = mrti_keep_changed(c, terms, bits);
    for (uint64_t rest = c->world->births != c->births ? bits : 0; rest != 0;) {
        uint32_t index = c->word * 64 + mrti_pop_bit(&rest);
        bits ^= mrti_existed_at_begin(c, index) ? 0 : mrti_bit(index);
    }
    for (uint64_t rest = forest ? bits & forest->members.words[c->word] : 0; rest != 0;) {
        uint32_t index = c->word * 64 + mrti_pop_bit(&rest);
        bits ^= forest->nodes[index].parent == MRTI_NONE ? 0 : mrti_bit(index);
    }
    return bits;
}

// Makes the cursor go on from a bit of its word, or from 64 for the next word.
static void resume_at(MrtiCursor *c, uint32_t bit)
{
    c->next = c->word * 64 + bit;
    c->pending = c->matches & mrti_cursor_ahead(c);
}

// Moves to the next word in which something is left to visit, and returns that. The caller says where to
// resume.
static uint64_t peek_word(const MrtQuery *it, MrtiCursor *c)
{
    TermCopy copy;
    MrtiTerms terms = terms_of(it, &copy);
    while (!mrt_is_null(mrti_query_next(c, terms))) {
        uint64_t bits = keep_visited(it, terms, c, c->pending | mrti_bit(c->index));
        if (bits != 0)
            return bits;
        resume_at(c, 64);
    }
    return 0;
}

bool mrt_query_next(MrtQuery *it)
{
    const MrtiForest *forest = it->cursor.roots_of;
    MrtiCursor cursor;
    MRTI_LOAD_CURSOR(cursor, it);
    TermCopy copy;
    it->entity = mrti_query_next(&cursor, terms_of(it, &copy));
    if (forest && !mrt_is_null(it->entity) && mrti_node(forest, cursor.index).parent != MRTI_NONE) {
        uint64_t roots = peek_word(it, &cursor);
        it->entity = MRT_NULL;
        if (roots != 0) {
            resume_at(&cursor, mrti_lowest_bit(roots) + 1);
            it->entity = mrti_handle_at(&cursor.world->entities, cursor.next - 1);
        }
    }
    MRTI_SAVE_CURSOR(cursor, it);
    return !mrt_is_null(it->entity);
}

uint64_t mrti_query_next_word(MrtQuery *it, uint32_t *word)
{
    MrtiCursor cursor;
    MRTI_LOAD_CURSOR(cursor, it);
    uint64_t bits = peek_word(it, &cursor);
    *word = cursor.word;
    resume_at(&cursor, 64);
    MRTI_SAVE_CURSOR(cursor, it);
    return bits;
}

size_t mrt_query_skip(MrtQuery *it, size_t count)
{
    MrtiCursor cursor;
    MRTI_LOAD_CURSOR(cursor, it);
    size_t left = count;
    for (uint64_t bits; left != 0 && (bits = peek_word(it, &cursor)) != 0;) {
        uint32_t last = 63, found = mrti_count_bits(bits);
        if (found <= left)
            left -= found;
        else
            for (; left != 0; left--)
                last = mrti_pop_bit(&bits);
        resume_at(&cursor, last + 1);
    }
    MRTI_SAVE_CURSOR(cursor, it);
    it->entity = MRT_NULL;
    return count - left;
}

size_t mrt_query_count(const MrtWorld *w, const MrtQueryDesc *desc)
{
    MrtQuery it = mrt_query_begin(w, desc);
    return mrt_query_skip(&it, SIZE_MAX);
}

MrtEntity mrt_query_first(const MrtWorld *w, const MrtQueryDesc *desc)
{
    MrtQuery it = mrt_query_begin(w, desc);
    return mrt_query_next(&it) ? it.entity : MRT_NULL;
}
