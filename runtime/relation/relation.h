/* Relations: links between entities, each of which may have a value.
 *
 * A link is a record of one cache line, which never moves outside a compaction. It is in three chains:
 *
 *     chains[MRTI_FROM][a]    a->b ---------- a->c
 *     chains[MRTI_TO][c]              b->c -- a->c
 *     by_age                  a->b -- b->c -- a->c
 *
 * The order of `by_age` is state, and the other two follow from it. A link's number is not state. In a
 * symmetric relation each entity has one chain, which holds a link by whichever end the entity is; a link to
 * oneself is in it once. A hash table finds a link by its ends, unless each entity has at most one.
 *
 * A relation has no id. Its MrtiStore lies after those of the pools, where no loop over stores meets it, and
 * holds only its type, its listeners, and as `present` the entities that a link is from. That is all that a
 * query needs.
 *
 * A link is *attached* while it is in the chains. One with hooks may be detached while those still run, and
 * keeps its number and value until they return. */
#ifndef MORTISE_RELATION_H
#define MORTISE_RELATION_H

#include "chain/chain.h"
#include "chain/numbers.h"
#include "chain/table.h"
#include "mortise/internal/relation.h"

enum { MRTI_LINKS_PER_ENTITY = 4 };

typedef struct MrtiRelation MrtiRelation;

/// What hooks add to the calls on links. Only a schema that has such hooks links these.
typedef struct MrtiLinkHooks {
    /// Runs the hooks of the detached links that a new one replaced, if any, and then its own.
    void (*created)(MrtiWorld *w, MrtiRelation *r, uint32_t link, const uint32_t *replaced, uint32_t count);
    void (*overwrite)(MrtiWorld *w, MrtiRelation *r, uint32_t link, const void *value);
    void (*remove)(MrtiWorld *w, MrtiRelation *r, uint32_t link);
    /// Only runs the `removed` hooks, and leaves the link in MRTI_HOOK_REMOVING.
    bool (*run_removed)(MrtiWorld *w, MrtiRelation *r, uint32_t link);
} MrtiLinkHooks;

struct MrtiRelation {
    MrtiLinks links; ///< First, so that the store's pointer to it is one to the whole.
    MrtiStore *store;
    bool single, symmetric;
    uint32_t capacity;
    size_t size; ///< Of a value.
    MrtiNumbers numbers;
    MrtiTable table;
    MrtiBitset linked; ///< The entities at either end of a link. The chains of all others are empty.
    MrtiSetList slow_destroy_entry;
    unsigned char *phases; ///< By link, if it has hooks. That of a free number is MRTI_HOOK_IDLE.
    uint32_t *sorting;     ///< Working memory for a clone: two for each link.
    const MrtiLinkHooks *hooks;
};

static inline MrtiRelation *mrti_relation(const MrtiWorld *w, MrtId type_index)
{
    return (MrtiRelation *)mrti_store(w, type_index)->links;
}

/// The same relation in another world of the schema.
static inline MrtiRelation *mrti_same_relation(const MrtiWorld *other, const MrtiWorld *w,
                                               const MrtiRelation *r)
{
    return mrti_relation(other, (MrtId)(r->store - mrti_store(w, 0)));
}

/// The first for NULL, and NULL after the last.
static inline MrtiRelation *mrti_relation_after(const MrtiWorld *w, const MrtiRelation *r)
{
    MrtId next = r ? (MrtId)(r->store - mrti_store(w, 0)) + 1 : mrti_first_relation(w->schema);
    return next < mrti_end_of_relations(w->schema) ? mrti_relation(w, next) : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define MRTI_EACH_RELATION(r, w)                                                                             \
    for (MrtiRelation *r = mrti_relation_after(w, NULL); r; r = mrti_relation_after(w, r))
/// Iterates over the numbers of all links, oldest first. The body must not remove any.
#define MRTI_EACH_LINK(link, r)                                                                              \
    for (uint32_t link = mrti_oldest_link(r); link != MRTI_NONE; link = mrti_newer_link(r, link))
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t mrti_link_of(uint32_t node)
{
    return node != MRTI_NONE ? node / MRTI_NODES_PER_LINK : MRTI_NONE;
}

/// These two return MRTI_NONE if there is none.
static inline uint32_t mrti_oldest_link(const MrtiRelation *r)
{
    return mrti_link_of(mrti_chain_first(&r->links.by_age));
}

static inline uint32_t mrti_newer_link(const MrtiRelation *r, uint32_t link)
{
    return mrti_link_of(r->links.records[link].nodes[MRTI_BY_AGE].next);
}

/// It tells a link from any other that had its number, and is zero once the link is detached.
static inline uint64_t mrti_link_stamp(const MrtiRelation *r, uint32_t link)
{
    return r->links.records[link].nodes[MRTI_BY_AGE].stamp;
}

/// NULL if the relation has no fields.
static inline void *mrti_link_value(const MrtiRelation *r, uint32_t link)
{
    return r->size != 0 ? r->links.values + link * r->size : NULL;
}

/// The link between two living entities, or MRTI_NONE.
uint32_t mrti_link_between(const MrtiRelation *r, uint32_t from, uint32_t to);

/// Links two entities if need be, and sets the link's value unless that is NULL. Reports a failure.
MrtStatus mrti_link_put(MrtiWorld *w, MrtiRelation *r, MrtEntity from, MrtEntity to, const void *value);

/// Whether a new link would neither repeat nor replace one.
MRTI_API bool mrti_link_fits(const MrtiRelation *r, uint32_t from, uint32_t to);

/// Makes sure of the memory for so many more links, for which there is room.
MRTI_API bool mrti_links_reserve(MrtiWorld *w, MrtiRelation *r, uint32_t more);

/// Adds a link that fits and is reserved, and returns its number. The caller writes its value.
MRTI_API uint32_t mrti_link_attach(MrtiRelation *r, MrtEntity from, MrtEntity to);
void mrti_link_detach(MrtiRelation *r, uint32_t link);

/// Gives back the number of a detached link.
static inline void mrti_link_release(MrtiRelation *r, uint32_t link)
{
    if (r->phases)
        r->phases[link] = MRTI_HOOK_IDLE;
    mrti_numbers_give_back(&r->numbers, link);
}

/// Empties a relation whose loops are about to end. The records and values stay as they are.
void mrti_links_forget(MrtiRelation *r, uint32_t index_limit);

#endif
