/* Compaction: renumbering the entities so that like ones sit together at the lowest indexes.
 *
 *     index    0    1    2    3    4    5    6
 *     before   A    .    B    .    A    B    A       by their types
 *     after    A    A    A    B    B
 *
 * It chooses every entity's new index, and then each subsystem moves what it keeps. All of it happens in
 * place, in the world's own working memory, so nothing can fail. */
#ifndef MORTISE_COMPACT_H
#define MORTISE_COMPACT_H

#include "base/bits.h"
#include "mortise/internal/extras.h"

typedef struct MrtiCompaction {
    MrtiWorld *world;
    uint32_t limit; ///< Of the entities' indexes beforehand.

    // By old index.
    uint32_t *new_indexes;     ///< For those that were alive.
    uint32_t *old_generations; ///< For all below the limit.

    /// NULL unless strings are freed. By old number: first whether a value holds it, and then its new number.
    MrtString *strings;
    bool marks_strings; ///< Whether mrti_compact_value only notes the strings that it finds.
} MrtiCompaction;

/// The living entities, in the order that they are going to have.
typedef struct MrtiOrdering {
    const MrtiWorld *world;
    uint32_t *indexes, count;
    uint32_t *spare; ///< As long as `indexes`.

    // For order.c alone. Entities with the same types are a class, which its first entity stands for.
    uint32_t *classes, *ranks, *starts;
    uint32_t rank_count;
} MrtiOrdering;

/// A subsystem's share, which it defines in its compact.c. A member is NULL if it has nothing to do.
typedef struct MrtiCompactPart {
    /// Puts entities that are best kept in some order into it. Those with the same types keep that order.
    void (*order)(MrtiOrdering *o);
    /// Moves what it keeps by index, and rewrites the indexes that it holds. The entities have their new
    /// handles.
    void (*move)(MrtiCompaction *c);
    /// Passes each value that it holds to mrti_compact_value. It may run before `move` as well as after.
    void (*each_value)(MrtiCompaction *c);
    /// Rebuilds what it derives from values or from other subsystems.
    void (*finish)(MrtiCompaction *c);
} MrtiCompactPart;

/// Defines mrti_<name>_compact_part. Leaving a member out does not compile.
#define MRTI_DEFINE_COMPACT_PART(name, order, move, each_value, finish)                                      \
    const MrtiCompactPart *mrti_##name##_compact_part(void)                                                  \
    {                                                                                                        \
        static const MrtiCompactPart part = {order, move, each_value, finish};                               \
        return &part;                                                                                        \
    }

/* ---- For `order` ---- */

/// Sorts some entities stably by their types. Their classes then come before all others, in this order.
void mrti_order_leaders(MrtiOrdering *o, const uint32_t *indexes, uint32_t count, uint32_t *sorted);
/// Fills in c->new_indexes.
void mrti_choose_indexes(MrtiCompaction *c, MrtiCompactParts parts);

/* ---- For `move` ---- */

/// The new index for an old one, which was alive or is MRTI_NONE.
static inline uint32_t mrti_new_index(const MrtiCompaction *c, uint32_t index)
{
    return index != MRTI_NONE ? c->new_indexes[index] : MRTI_NONE;
}

/// Moves the elements of an array by index that belong to a set's members. The set must not have moved yet.
void mrti_compact_array(const MrtiCompaction *c, void *array, size_t size, const MrtiBitset *members);
/// Moves a set of living entities.
void mrti_compact_set(const MrtiCompaction *c, MrtiBitset *set);
/// Gives back the memory of part of an array that holds nothing. What lies past the new limit goes anyway.
void mrti_compact_discard(const MrtiCompaction *c, void *start, size_t size);

/* ---- For `each_value` ---- */

/// Whether mrti_compact_value has anything to do for values of this type.
bool mrti_compact_affects(const MrtiCompaction *c, const MrtType *type);
/// Makes the value's entities and strings follow. Returns whether that changed it.
bool mrti_compact_value(const MrtiCompaction *c, const MrtType *type, void *value);

#endif
