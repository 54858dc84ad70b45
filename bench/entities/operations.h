/* What a library must do to run the workloads on entities and their components.
 *
 * Entities are known by slot: a contender keeps one handle for each, as a game would keep them in its own
 * objects. Unless its name says otherwise, an operation goes through the library one entity at a time. */
#ifndef BENCH_ENTITIES_OPERATIONS_H
#define BENCH_ENTITIES_OPERATIONS_H

#include "systems.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HAS_POS = 1, HAS_VEL = 2, HAS_DATA = 4, HAS_HEALTH = 8, HAS_DAMAGE = 16, HAS_SPRITE = 32 };

/// A kind of entity is a set of HAS_ bits. A frame's world has the six from KIND_PROP to KIND_HERO.
enum {
    KIND_MOVER = HAS_POS | HAS_VEL,
    KIND_PROP = HAS_POS | HAS_SPRITE,
    KIND_BULLET = HAS_POS | HAS_VEL | HAS_SPRITE,
    KIND_PARTICLE = HAS_POS | HAS_VEL | HAS_DATA,
    KIND_TOWER = HAS_POS | HAS_DATA | HAS_HEALTH | HAS_SPRITE,
    KIND_MONSTER = HAS_POS | HAS_VEL | HAS_HEALTH | HAS_DAMAGE | HAS_SPRITE,
    KIND_HERO = KIND_MONSTER | HAS_DATA,
    KIND_COUNT = 64
};

typedef struct Spawn {
    uint32_t slot, kind;
} Spawn;

/// For a contender that can keep a second world, which is empty to begin with.
typedef struct WorldOperations {
    void (*copy)(void); ///< Into the second world.
    void (*hash)(void);
    void (*save)(const char *path);
    void (*load)(const char *path); ///< Into the second world.
    void (*use_second)(void);       ///< Lets `digest` read the second world from now on. It is not timed.
} WorldOperations;

typedef struct EntityOperations {
    /// Makes an empty world for this many entities. It is not timed, so it must touch no memory for them.
    void (*open)(size_t capacity);
    /// Returns the snapshot_digest of a slot, or zero if its entity is dead. It is not timed.
    uint64_t (*digest)(uint32_t slot);

    /// Fills the slots from 0 to count - 1 with movers.
    void (*create_movers)(size_t count);
    /// Optional: the same, by the library's calls for many entities at once.
    void (*create_many_movers)(size_t count);
    /// Moves the mover of slot order[i] to slot i, so that a pass over the slots meets them in that order
    /// without first missing the cache on its own list of handles. It is not timed.
    void (*shuffle)(const uint32_t *order, size_t count);
    /// Returns the sum of get_digest over the Pos of these movers.
    uint32_t (*get)(const uint32_t *slots, size_t count);
    /// The same, in a form that would survive a stale handle.
    uint32_t (*checked_get)(const uint32_t *slots, size_t count);
    void (*add_extra)(const uint32_t *slots, size_t count);
    void (*remove_extra)(const uint32_t *slots, size_t count);
    void (*destroy)(const uint32_t *slots, size_t count);
    /// Runs system_move.
    void (*move)(void);

    /// Fills each slot with a new entity. With `replace`, it first destroys the one that is there.
    void (*spawn)(const Spawn *spawns, size_t count, bool replace);
    /// Optional: as `spawn`, but adding one type at a time, where that leaves another layout.
    void (*create_and_add)(const Spawn *spawns, size_t count, bool replace);
    /// Adds a new Vel to these entities, or removes the one they have.
    void (*set_moving)(const uint32_t *slots, size_t count, bool moving);
    /// Runs the seven systems.
    void (*frame)(void);
    /// Optional: sorts values so that loops are fast, and keeps every handle.
    void (*tidy)(void);
    /// Optional: does all that the library can to make loops fast, and updates the handles that change.
    void (*compact)(void);

    WorldOperations world;
} EntityOperations;

Contenders entities_direct(void);
Contenders entities_packed(void);
Contenders entities_entt_views(void);
Contenders entities_entt_groups(void);
Contenders entities_flecs(void);
Contenders entities_pico(void);
Contenders entities_arrays(void);

/// The workloads that need WorldOperations, which no peer has.
#define WORLD_WORKLOADS "copy,hash,save,load"

#ifdef __cplusplus
}
#endif

#endif
