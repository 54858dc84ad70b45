/* A world without its schema: queries, and how much each type and query holds. See dynamic.h. */
#ifndef MORTISE_DYNAMIC_QUERY_H
#define MORTISE_DYNAMIC_QUERY_H

#include "reflect.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most ids that `with`, `without` and `changed` may have together.
#define MRT_MAX_QUERY_IDS 64

/// What a query matches. All zero matches every entity that has no excluded tag.
typedef struct MrtQueryDesc {
    const MrtId *with; ///< It has all of these. For a relation, it has a link from it.
    size_t with_count;
    const MrtId *without; ///< It has none of these.
    size_t without_count;
    const MrtId *changed; ///< It has all of these, and at least one was written after `since`.
    size_t changed_count;
    MrtTick since;

    /// Optional: it also matches this query of the schema.
    const MrtDeclaredQuery *declared;
    /// Take no notice of excluded tags. Otherwise each counts as `without`, unless the query names it.
    bool include_excluded;
    /// It has no parent in the hierarchy with the number `hierarchy`.
    bool roots_only;
    int hierarchy;
    /// Start at this entity index, as to resume an earlier loop.
    uint32_t first_index;
} MrtQueryDesc;

/// An iterator, in index order. It visits an entity that matches at its turn and was not created after the
/// loop began, so the body may change anything. It is a plain value, and keeps no pointer to its description.
typedef struct MrtQuery {
    MrtEntity entity;
    struct {
        uint64_t position[8];
        const void *roots_of;
        uint32_t term_count;
        uint32_t terms[3 * MRT_MAX_QUERY_IDS];
    } cursor; ///< Private.
} MrtQuery;

/// for (MrtQuery it = mrt_query_begin(w, &desc); mrt_query_next(&it);) ...
/// `desc` may be NULL, for all zero. One that is not valid is reported as MRT_INVALID, and matches nothing.
MRTI_API MrtQuery mrt_query_begin(const MrtWorld *w, const MrtQueryDesc *desc);
MRTI_API bool mrt_query_next(MrtQuery *it);

/// Passes over `count` matches, up to 64 at a time, and returns how many there were. Call mrt_query_next for
/// the one after them. With mrt_query_count, this is how a long list shows only the rows in view.
MRTI_API size_t mrt_query_skip(MrtQuery *it, size_t count);

/// Returns the number of matches, or the first one or MRT_NULL.
MRTI_API size_t mrt_query_count(const MrtWorld *w, const MrtQueryDesc *desc);
MRTI_API MrtEntity mrt_query_first(const MrtWorld *w, const MrtQueryDesc *desc);

/// Returns a query of the schema: by its number in order of declaration, or by name. NULL if there is none.
MRTI_API const MrtDeclaredQuery *mrt_world_query(const MrtWorld *w, int number);
MRTI_API const MrtDeclaredQuery *mrt_world_find_query(const MrtWorld *w, const char *name);

/// Returns how many entities have a type, inherited tags included; or how many values, links or events a
/// pool, a relation or a queue holds. It is 1 for a singleton, and takes constant time.
MRTI_API size_t mrt_world_count(const MrtWorld *w, MrtId id);

/// How much a type or a query holds, and how well it lies in memory.
typedef struct MrtUsage {
    size_t count; ///< As mrt_world_count or mrt_query_count returns.
    /// For a type, about how much memory is in use, with its gaps and its bookkeeping. For a query, the size
    /// of the values that one pass over it reads.
    size_t bytes;
    /// The stretches of neighbouring indexes whose values are neighbours too. A loop is fastest over few. It
    /// is zero for a relation or an event.
    size_t runs;
    float scatter; ///< From 0, if all are in one run, to 1, if each is alone.
} MrtUsage;

/// These measure a type and a query. They take about as long as mrt_query_count, or as a loop if packed
/// values are out of order.
MRTI_API MrtUsage mrt_type_usage(const MrtWorld *w, MrtId id);
MRTI_API MrtUsage mrt_query_usage(const MrtWorld *w, const MrtQueryDesc *desc);

/// Returns about how much memory a copy of the world takes: its types, entities, hierarchies and strings.
MRTI_API size_t mrt_world_bytes(const MrtWorld *w);

#ifdef __cplusplus
}
#endif

#endif
