/* Cloning entities, within a world or into another. It calls no allocator: it lists the originals in the
 * destination's scratch memory, and the clones are those that it pushed on w->pending_added. */
#ifndef MORTISE_CLONE_H
#define MORTISE_CLONE_H

#include "extras/fields/walk.h"
#include "extras/part.h"

/// How a whole side world is added to one that is populated.
typedef struct MrtiMerge {
    const bool *singletons; ///< By type index: whether to take its saved fields over.
    MrtEntity parent;       ///< Unless it is null, the roots of `hierarchy` become its children.
    int hierarchy;

    // Filled with the new handles, by their indexes in the side world.
    MrtEntity *entities;
    MrtEntity **keys; ///< By the type index of each pool.
} MrtiMerge;

typedef void MrtiVisitValue(const MrtType *type, const void *value, void *context);

struct MrtiCloning {
    MrtiWorld *dst;
    const MrtiWorld *src;
    uint32_t *originals, *clones; ///< Indexes, in step.
    uint32_t count;
    uint32_t *lookup; ///< An open-addressed table of places in those lists.
    uint32_t lookup_size;
    uint32_t top;           ///< The original whose clone must be a root, or MRTI_NONE.
    const MrtiMerge *merge; ///< NULL unless all of `src` is cloned, pools included.
    /// Visits the values of the links that are cloned. Relations set it while they prepare.
    void (*each_link_value)(const MrtiCloning *c, MrtiVisitValue *visit, void *context);
};

MrtiCloning mrti_clone_begin(MrtiWorld *dst, const MrtiWorld *src);
/// Adds an entity to the originals unless it is there already, or reports that there is no room.
MrtStatus mrti_clone_include(MrtiCloning *c, uint32_t original);
/// The last step that can fail. It reports why, and then nothing has changed.
MrtStatus mrti_clone_prepare(MrtiCloning *c, MrtiStateParts parts);
/// Creates the clones, whose `added` hooks are then pending.
void mrti_clone_create(MrtiCloning *c, MrtiStateParts parts);

bool mrti_clone_includes(const MrtiCloning *c, uint32_t original);
/// The index of an original's clone, or MRTI_NONE.
uint32_t mrti_clone_of(const MrtiCloning *c, uint32_t original);
/// Copies a value for a clone: its references are remapped, and what must not be shared is reset.
void mrti_clone_value(const MrtiCloning *c, const MrtType *type, void *to, const void *from);

/// Adds all the entities and pool values of `side` to `dst`, and then runs their hooks; or else reports why
/// it cannot, and changes nothing. Afterwards `side` is fit only to be destroyed.
MRTI_API MrtStatus mrti_merge_world(MrtiWorld *dst, MrtiWorld *side, const MrtiMerge *merge,
                                    MrtiStateParts parts);

#endif
