/* The checks and the final step that every write to a transform shares. */
#ifndef MORTISE_TRANSFORM_H
#define MORTISE_TRANSFORM_H

#include "base/guard.h"
#include "transform/dirty.h"

/// Reports why an entity's transform cannot be written, and returns the status.
MrtStatus mrti_transform_refuse(const MrtiWorld *w, const MrtiTransform *t, MrtEntity e, MrtStatus status);

/// Whether the entity has the transform, and it may be written now. Reports it if not.
static inline MrtStatus mrti_transform_check_write(const MrtiWorld *w, const MrtiTransform *t, MrtEntity e)
{
    if (MRTI_UNLIKELY(!mrti_holds(&w->entities, t->store, e)))
        return mrti_transform_refuse(w, t, e, mrti_why_absent(&w->entities, e));
    return MRTI_UNLIKELY(!mrti_may(w, MRTI_RESTRUCTURE)) ? mrti_transform_refuse(w, t, e, MRT_BUSY) : MRT_OK;
}

/// Makes t->draft the entity's local value, or reports that the kind refuses it.
MrtStatus mrti_transform_commit(MrtiWorld *w, MrtiTransform *t, MrtEntity e);

/// Makes the entity count as changed, and no other: its values, and so those below it, stay as they are.
void mrti_transform_stamp(MrtiTransform *t, uint32_t index, MrtTick now);

#endif
