/* What a library must do to run the workloads on trees of entities, each with a local and a world transform.
 * Entities are known by slot: a contender keeps one handle for each. */
#ifndef BENCH_FOREST_OPERATIONS_H
#define BENCH_FOREST_OPERATIONS_H

#include "harness/family.h"

#include <mortise/maths.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Each tree takes this many slots in a row, and its root is the first.
enum { TREE_NODES = 50 };
#define NO_PARENT UINT32_MAX

typedef struct Reparenting {
    uint32_t slot, parent;
} Reparenting;

typedef struct ForestOperations {
    /// Makes an empty world for this many entities. It is not timed, so it must touch no memory for them.
    void (*open)(size_t capacity);
    /// Reads a world value as the last flush left it. False if there is none. It is not timed.
    bool (*read)(uint32_t slot, MrtTrs3 *value);
    /// Fills the slots from 0 to count - 1, which are whole trees. A parent's slot is below its child's.
    void (*build)(const uint32_t *parents, const MrtTrs3 *locals, size_t count);
    void (*set_locals)(const uint32_t *slots, const MrtTrs3 *locals, size_t count);
    /// Brings every world value up to date.
    void (*flush)(void);
    /// Moves subtrees, and keeps their local values. No move makes a cycle.
    void (*reparent)(const Reparenting *moves, size_t count);
    /// Destroys the trees with these numbers.
    void (*destroy_trees)(const uint32_t *trees, size_t count);
    /// Optional: as `build`, with each child created before its parent, where that leaves another layout.
    void (*build_children_first)(const uint32_t *parents, const MrtTrs3 *locals, size_t count);
    /// Optional: does all that the library can to make a flush fast, and updates the handles that change.
    void (*compact)(void);
} ForestOperations;

Contenders forest_mortise(void);
Contenders forest_entt_group(void);
Contenders forest_entt_linked(void);
Contenders forest_flecs(void);
Contenders forest_flecs_linked(void);
Contenders forest_pico(void);
Contenders forest_arrays(void);

/// The workloads in which every transform changes in each frame.
#define FULL_FLUSH_WORKLOADS "forest-roots*,forest-children-first*"

#ifdef __cplusplus
}
#endif

#endif
