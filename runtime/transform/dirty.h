/* Transforms: which world values are out of date. One engine serves every kind of transform.
 *
 * An entity's source is the entity whose world value its own is composed from: its parent, unless that has no
 * such transform or the entity is pinned. Its dependents are the entities that have it as their source, and
 * theirs in turn. A write marks the entity and its dependents as dirty, and stamps them with the tick. So the
 * dependents of an entity that is dirty and stamped now are so too, and marking stops there. */
#ifndef MORTISE_TRANSFORM_DIRTY_H
#define MORTISE_TRANSFORM_DIRTY_H

#include "hierarchy/forest.h"
#include "mortise/internal/transform.h"

/// A run of indexes that is exactly an entity and its dependents.
typedef struct MrtiRange {
    uint32_t first, end;
} MrtiRange;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is declared.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define MRTI_EACH_TRANSFORM(t, w)                                                                            \
    for (MrtiTransform *t = (w)->transforms; t != (w)->transforms + (w)->schema->transform_count; t++)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool mrti_transform_has(const MrtiTransform *t, uint32_t index)
{
    return mrti_bitset_has(&t->store->present, index);
}

static inline void *mrti_local_at(const MrtiTransform *t, uint32_t index)
{
    return mrti_value_at(t->store, index, MRTI_DIRECT, t->store->size);
}

/// A value may lie across two cache lines.
static inline void mrti_prefetch_value(const unsigned char *values, uint32_t index, size_t size)
{
    MRTI_PREFETCH(values + index * size);
    MRTI_PREFETCH(values + index * size + size - 1);
}

/// The source that an entity has under this parent, if it is not pinned.
static inline uint32_t mrti_source_under(const MrtiTransform *t, uint32_t parent)
{
    return parent != MRTI_NONE && mrti_transform_has(t, parent) ? parent : MRTI_NONE;
}

/// The current world value of a source, or NULL for MRTI_NONE.
static inline const void *mrti_source_value(MrtiTransform *t, uint32_t source)
{
    return source == MRTI_NONE ? NULL : mrti_world_at(t, source, t->kind->world_size);
}

/// Records a write to the entity's local value.
void mrti_transform_mark(MrtiTransform *t, uint32_t index, MrtTick now);

/// Finds the entity's source again, after its parent, its parent's transform or its pin changed. An entity
/// without the transform is ignored.
void mrti_transform_relink(MrtiTransform *t, uint32_t index, MrtTick now);

/// The same without marking, for an entity that has the transform. Returns whether its source changed.
bool mrti_transform_update_source(MrtiTransform *t, uint32_t index);

/// Starts some entities of a word, which have just been given the transform, as dirty roots.
void mrti_transform_inserted(MrtiStore *store, uint32_t word, uint64_t bits);
/// Forgets some entities of a word that are about to lose the transform. No entity that stays may be their
/// source or their dependent, unless mrti_transform_clear_source came first.
void mrti_transform_erasing(MrtiStore *store, uint32_t word, uint64_t bits);
/// Takes an entity off its source. Its children need mrti_transform_relink once it has lost the transform.
void mrti_transform_clear_source(MrtiTransform *t, uint32_t index);

#endif
