/* Internal. The transform calls that generated code forwards to, and what a kind of transform provides. */
#ifndef MORTISE_INTERNAL_TRANSFORM_H
#define MORTISE_INTERNAL_TRANSFORM_H

#include "../maths.h"
#include "each.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Some entities to compose. The source of each is up to date, or comes before it.
typedef struct MrtiBatch {
    const uint32_t *indexes;
    uint32_t count;
    uint32_t next_chunk; ///< If it is not zero, the values from this index on are due next.
} MrtiBatch;

/// Works out the world values of a batch, in its order.
typedef void MrtiCompose(const struct MrtiTransform *t, MrtiBatch batch);

/// What a transform keeps beside the store of its local values. transform/dirty.h explains it.
typedef struct MrtiTransform {
    MrtiStore *store;
    struct MrtiForest *forest;
    const MrtiTransformKind *kind;
    MrtiCompose *compose; ///< The kind's, or a faster one for this processor.
    /// mrti_transform_stamp, for subsystems that must not link transforms.
    void (*stamp)(struct MrtiTransform *t, uint32_t index, MrtTick now);
    unsigned char *worlds;
    uint32_t *sources;
    bool any_dirty;
    bool is_builtin;         ///< Otherwise composing calls the user's function, which may not be thread-safe.
    uint32_t composed_limit; ///< The limit of the indexes at the last flush. It only guides prefetching.
    MrtiBitset dirty, pinned;
    MrtiBitset in_cached_range, has_cached_range;
    struct MrtiRange *cached_ranges;
    struct MrtiOrder *orders; ///< This and the next are by chunk: see transform/chunk.h.
    uint8_t *order_lengths;
    uint32_t *path;     ///< Scratch for marking and composing, shared by the world's transforms.
    uint64_t *composed; ///< Likewise, for a shared flush: a bit for each index.
    void *draft;        ///< Scratch for a write: one local value.
} MrtiTransform;

struct MrtiTransformKind {
    size_t world_size;
    const void *world_identity;
    MrtiCompose *compose;
    /// Whether a local value may be stored just as it is. It is NULL only if `accept` is.
    bool (*is_normal)(const void *local);
    /// Normalises a local value that is coming in, or refuses it. NULL takes any.
    bool (*accept)(void *local);
    /// Replaces a local value by the one that results in `world` under `parent`, which is NULL for a root.
    MrtStatus (*world_to_local)(const MrtiTransformKind *kind, void *local, const void *parent,
                                const void *world);
};

/// Works out one world value. `parent` is NULL for a root.
typedef void MrtiComposeStep(void *world, const void *parent, const void *local);

/// The body of every kind's `compose`.
MRTI_INLINE void mrti_compose_batch(const MrtiTransform *t, MrtiBatch batch, MrtiComposeStep *step,
                                    size_t world_size, size_t local_size)
{
    const unsigned char *locals = t->store->values;
    unsigned char *worlds = t->worlds;
    const uint32_t *sources = t->sources;
    for (size_t turn = 0; turn < batch.count; turn++) {
        // A batch jumps about, which hides from the processor that the next chunk's values come next.
        if (batch.next_chunk != 0) {
            MRTI_PREFETCH(locals + (batch.next_chunk + turn) * local_size);
            MRTI_PREFETCH(worlds + (batch.next_chunk + turn) * world_size);
        }
        size_t i = batch.indexes[turn];
        if (MRTI_UNLIKELY(sources[i] == MRTI_NONE))
            step(worlds + i * world_size, NULL, locals + i * local_size);
        else
            step(worlds + i * world_size, worlds + sources[i] * world_size, locals + i * local_size);
    }
}

/// For a transform without hooks.
MRTI_API MrtStatus mrti_transform_add(MrtiWorld *w, MrtId id, MrtEntity e);
/// Adds the transform if need be, and sets its local value unless that is NULL.
MRTI_API MrtStatus mrti_transform_set(MrtiWorld *w, MrtId id, MrtEntity e, const void *value);
MRTI_API MrtStatus mrti_transform_remove(MrtiWorld *w, MrtId id, MrtEntity e);
/// These two return the identity on failure. `status` may be NULL.
MRTI_API const void *mrti_transform_local(const MrtiWorld *w, MrtId id, MrtEntity e);
MRTI_API const void *mrti_transform_world(MrtiWorld *w, MrtId id, MrtEntity e, MrtStatus *status);
MRTI_API MrtStatus mrti_transform_peek(const MrtiWorld *w, MrtId id, MrtEntity e, void *world);
MRTI_API MrtStatus mrti_transform_set_local(MrtiWorld *w, MrtId id, MrtEntity e, const void *local);
MRTI_API MrtStatus mrti_transform_set_locals(MrtiWorld *w, MrtId id, const MrtEntity *entities,
                                             const void *locals, size_t count);
MRTI_API MrtStatus mrti_transform_set_world(MrtiWorld *w, MrtId id, MrtEntity e, const void *world);
MRTI_API MrtStatus mrti_transform_reparent(MrtiWorld *w, MrtId id, MrtEntity child, MrtEntity parent);
MRTI_API MrtStatus mrti_transform_set_pinned(MrtiWorld *w, MrtId id, MrtEntity e, bool pinned);
MRTI_API bool mrti_transform_pinned(const MrtiWorld *w, MrtId id, MrtEntity e);
/// The first works on the calling thread. The second shares a large flush through the world's task hook.
MRTI_API void mrti_transform_flush(MrtiTransform *t);
MRTI_API void mrti_transform_flush_shared(MrtiWorld *w, MrtiTransform *t);
/// Composes the dirty part of the path down to an entity that is dirty.
MRTI_API void mrti_transform_resolve(MrtiTransform *t, uint32_t index);

// For the built-in kinds. Each value has the type of its part in the kind's local value.
typedef enum MrtiPart { MRTI_POSITION, MRTI_ROTATION, MRTI_SCALE } MrtiPart;

MRTI_API void mrti_pose_world_part(MrtiWorld *w, MrtId id, MrtEntity e, MrtiPart part, void *value);
MRTI_API MrtStatus mrti_pose_set_local_part(MrtiWorld *w, MrtId id, MrtEntity e, MrtiPart part,
                                            const void *value);
MRTI_API MrtStatus mrti_pose_set_world_part(MrtiWorld *w, MrtId id, MrtEntity e, MrtiPart part,
                                            const void *value);
MRTI_API MrtStatus mrti_pose_translate(MrtiWorld *w, MrtId id, MrtEntity e, const void *offset, MrtAxes axes);
MRTI_API MrtStatus mrti_pose_rotate(MrtiWorld *w, MrtId id, MrtEntity e, const void *turn, MrtAxes axes);
/// `up` is NULL in 2D.
MRTI_API MrtStatus mrti_pose_look_at(MrtiWorld *w, MrtId id, MrtEntity e, const void *target, const void *up);
MRTI_API void mrti_pose_forward(MrtiWorld *w, MrtId id, MrtEntity e, void *direction);

static inline MrtiTransform *mrti_transform(const void *world, MrtId id)
{
    return mrti_store(world, id)->transform;
}

/// The current world value at an index that has the transform.
MRTI_INLINE const void *mrti_world_at(MrtiTransform *t, uint32_t index, size_t size)
{
    if (t->any_dirty && mrti_bitset_has(&t->dirty, index))
        mrti_transform_resolve(t, index);
    return t->worlds + index * size;
}

MRTI_INLINE const void *mrti_cursor_world(const MrtiCursor *c, MrtId id, size_t size)
{
    return mrti_world_at(mrti_transform(c->world, id), c->index, size);
}

/// The world values of a span.
MRTI_INLINE const void *mrti_cursor_worlds(const MrtiCursor *c, MrtId id, size_t size)
{
    MrtiTransform *t = mrti_transform(c->world, id);
    if (t->any_dirty)
        mrti_transform_flush(t);
    return t->worlds + c->index * size;
}

MRTI_INLINE MrtiColumn mrti_world_column(const MrtiEach *loop, MrtId id)
{
    MrtiCursor start = mrti_each_cursor(loop, 0);
    MrtiColumn column = mrti_column(loop, id, MRTI_DIRECT);
    column.values = (void *)mrti_cursor_worlds(&start, id, 0);
    return column;
}

#ifdef __cplusplus
}
#endif

#endif
