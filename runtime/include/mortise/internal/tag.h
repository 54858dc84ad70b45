/* Internal. Tags that are inherited or tracked. tag/inherit.h explains them. */
#ifndef MORTISE_INTERNAL_TAG_H
#define MORTISE_INTERNAL_TAG_H

#include "access.h"

/// What such a tag keeps beside its store.
typedef struct MrtiTag {
    MrtiWorld *world;
    MrtiStore *store;
    struct MrtiTag *next;      ///< In w->tags.
    struct MrtiForest *forest; ///< NULL unless it is inherited.
    uint32_t count;            ///< Of store->effective, if it is inherited.
    /// What the forest called before this tag took its place, or NULL.
    void (*on_relink)(MrtiWorld *w, const struct MrtiForest *forest, uint32_t index, bool stays);
} MrtiTag;

/// mrti_has, for which an inherited tag counts too.
MRTI_INLINE bool mrti_has_effective(const void *world, MrtId id, MrtEntity e)
{
    return mrti_current(mrti_entities(world), e) &&
           mrti_bitset_has(&mrti_store(world, id)->effective, e.index);
}

#endif
