/* Internal. The hierarchy calls that generated code forwards to. `h` numbers the schema's hierarchies. */
#ifndef MORTISE_INTERNAL_HIERARCHY_H
#define MORTISE_INTERNAL_HIERARCHY_H

#include "calls.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum MrtiRelative {
    MRTI_PARENT,
    MRTI_SUSPENDED_PARENT,
    MRTI_FIRST_CHILD,
    MRTI_LAST_CHILD,
    MRTI_NEXT_SIBLING,
    MRTI_PREV_SIBLING,
    MRTI_ROOT
} MrtiRelative;

typedef int MrtiCompareEntities(MrtEntity a, MrtEntity b, void *context);

MRTI_API MrtStatus mrti_set_parent(MrtiWorld *w, int h, MrtEntity child, MrtEntity parent);
MRTI_API MrtStatus mrti_insert_before(MrtiWorld *w, int h, MrtEntity child, MrtEntity sibling);
MRTI_API MrtStatus mrti_sort_children(MrtiWorld *w, int h, MrtEntity parent, MrtiCompareEntities *compare,
                                      void *context);
MRTI_API MrtStatus mrti_sort_by_tree(MrtiWorld *w, MrtiStore *store, int h);

/// False, and an empty pack, unless the values are still in that order.
MRTI_API bool mrti_slice_by_tree(const MrtiWorld *w, MrtId id, int h, MrtEntity top, MrtiPack *slice);

MRTI_API MrtEntity mrti_relative(const MrtiWorld *w, int h, MrtEntity e, MrtiRelative which);
/// Unlike mrti_relative, it does not report a dead entity.
MRTI_API bool mrti_has_relative(const MrtiWorld *w, int h, MrtEntity e, MrtiRelative which);
MRTI_API size_t mrti_child_count(const MrtiWorld *w, int h, MrtEntity e);
MRTI_API size_t mrti_depth(const MrtiWorld *w, int h, MrtEntity e);
MRTI_API bool mrti_is_ancestor(const MrtiWorld *w, int h, MrtEntity ancestor, MrtEntity e);

/// A place in a loop over a tree. It holds handles, so it can tell what the loop's body has done.
typedef struct MrtiTreeCursor {
    const MrtiWorld *world;
    uint64_t births;
    int h;
    bool started, skip;
    size_t depth;
    uint32_t steps_left; ///< Ends a loop whose body keeps moving entities ahead of it.
    MrtEntity current, parent;
    MrtEntity next, previous; ///< The siblings of `current` when the loop reached it.
    MrtEntity moved_to_end;   ///< The first child that the body made the last. It is not visited again.
} MrtiTreeCursor;

MRTI_API MrtiTreeCursor mrti_tree_begin(const MrtiWorld *w, int h, MrtEntity top);
/// Each returns the next entity, or MRT_NULL at the end.
MRTI_API MrtEntity mrti_next_child(MrtiTreeCursor *cursor);
MRTI_API MrtEntity mrti_next_in_walk(MrtiTreeCursor *cursor);

#ifdef __cplusplus
}
#endif

#endif
