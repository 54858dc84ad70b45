/* What a library must do to take part. Workloads are written once, in terms of these operations.
 *
 * Entities are known by slot: a contender keeps one handle for each, as a game would keep them in its own
 * objects. An operation covers many slots, so the call through this table costs nothing, but it goes through
 * the library one entity at a time. Each sample is a process of its own, so a contender keeps its world in
 * file-scope variables and never frees it. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "systems.h"

#include <mortise/maths.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { HAS_POS = 1, HAS_VEL = 2, HAS_DATA = 4, HAS_HEALTH = 8, HAS_DAMAGE = 16, HAS_SPRITE = 32 };

/// A kind of entity is a set of HAS_ bits. A mover has just Pos and Vel.
enum { KIND_MOVER = HAS_POS | HAS_VEL, KIND_COUNT = 64 };

typedef struct Birth {
    uint32_t slot, kind;
} Birth;

/// All that is known of one entity. What it lacks stays zero.
typedef struct Snapshot {
    BenchPos pos;
    BenchVel vel;
    BenchData data;
    BenchHealth health;
    BenchDamage damage;
    BenchSprite sprite;
    BenchExtra extra;
} Snapshot;

/// Each tree takes this many slots in a row, and its root is the first.
enum { TREE_NODES = 50 };
#define NO_PARENT UINT32_MAX

typedef struct Reparenting {
    uint32_t slot, parent;
} Reparenting;

/// Trees of entities, each with a local and a world value.
typedef struct ForestOperations {
    /// Fills the slots from 0 to count - 1, which are whole trees. A parent's slot is below its child's.
    void (*build_forest)(const uint32_t *parents, const MrtTrs3 *locals, size_t count);
    /// Optional: the same, with each child created before its parent, where that matters once it is built.
    void (*build_backwards)(const uint32_t *parents, const MrtTrs3 *locals, size_t count);
    void (*set_locals)(const uint32_t *slots, const MrtTrs3 *locals, size_t count);
    /// Moves subtrees, and keeps their local values. No move makes a cycle.
    void (*reparent)(const Reparenting *moves, size_t count);
    /// Destroys the trees with these numbers.
    void (*destroy_trees)(const uint32_t *trees, size_t count);
    /// Brings every world value up to date.
    void (*flush)(void);
    /// Reads a world value as the last flush left it. False if there is none. It is not timed.
    bool (*read)(uint32_t slot, MrtTrs3 *value);
} ForestOperations;

/// For a contender that can keep a second world, the twin, which is empty to begin with.
typedef struct TwinOperations {
    void (*copy)(void); ///< Makes the twin like the world.
    void (*save)(const char *path);
    void (*load)(const char *path); ///< Into the twin.
    void (*use_as_world)(void);     ///< Lets `read` see the twin from now on. It is not timed.
} TwinOperations;

/// A timeline has TRACKS tracks of CHANNELS channels, each with the same number of events.
enum { TRACKS = 50, CHANNELS = 4, MUTED_EVERY = 10 };

typedef struct Cue {
    uint32_t channel; ///< Counted through all the tracks.
    double start, length;
} Cue;

typedef struct TimelineOperations {
    /// Makes the tracks, the channels and then these events, in this order. It is not timed.
    void (*compose)(const Cue *cues, size_t count);
    /// Returns the sum of hit_digest over the active events of one track, or of all for TRACKS.
    uint64_t (*active)(uint32_t track, double time);
} TimelineOperations;

static inline uint64_t hit_digest(uint32_t subject, double elapsed)
{
    return subject + (uint64_t)(int64_t)elapsed * 64;
}

/// A contender that leaves an operation NULL sits out the workloads that need it.
typedef struct Operations {
    /// Makes an empty world with room for this many entities. It is not timed.
    void (*open)(size_t capacity);
    /// Reads a slot for the checksum, and returns whether its entity is alive. It is not timed.
    bool (*read)(uint32_t slot, Snapshot *snapshot);
    /// Optional: whatever sorting makes the library's loops fastest. It runs once, and is not timed.
    void (*sort_for_loops)(void);

    /// Fills the slots from 0 to count - 1 with movers.
    void (*create_movers)(size_t count);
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
    void (*spawn)(const Birth *births, size_t count, bool replace);
    /// Optional: as `spawn`, but adding one type at a time, where that is not how `spawn` works anyway.
    void (*assemble)(const Birth *births, size_t count, bool replace);
    /// Adds a new Vel to these entities, or removes the one they have.
    void (*set_moving)(const uint32_t *slots, size_t count, bool moving);
    /// Runs the seven systems.
    void (*frame)(void);

    ForestOperations forest;
    TwinOperations twin;
    TimelineOperations timeline;
} Operations;

/// The columns of the table.
typedef enum Library {
    LIBRARY_DIRECT,
    LIBRARY_PACKED,
    LIBRARY_ENTT,
    LIBRARY_FLECS,
    LIBRARY_ARRAYS,
    LIBRARY_COUNT
} Library;

/// The workloads in which it matters how a library loops.
#define LOOP_WORKLOADS "move,frame,churn,rejoin,assembled,kinds,thinned"

/// One way to use a library. Where a library has several, the fastest counts.
typedef struct Contender {
    Library library;
    const char *form; ///< How it differs from the library's other contenders, or NULL.
    const char *only; ///< The workloads in which that difference matters, with commas between; NULL for all.
    Operations operations;
} Contender;

/// Each file in contenders/ defines one of these.
typedef struct Contenders {
    const Contender *items;
    size_t count;
} Contenders;

Contenders direct_contenders(void);
Contenders packed_contenders(void);
Contenders entt_contenders(void);
Contenders flecs_contenders(void);
Contenders array_contenders(void);
Contenders array_timeline_contenders(void);
Contenders mortise_timeline_contenders(void);
Contenders mortise_forest_contenders(void);
Contenders entt_forest_contenders(void);
Contenders flecs_forest_contenders(void);
Contenders array_forest_contenders(void);

/// Zeroed memory whose pages are still untouched. It is never freed, and failure ends the process.
void *allocate_cold(size_t count, size_t size);

/// Memory whose pages are in place, for what is not part of the measurement: scripts and handles.
void *allocate_warm(size_t count, size_t size);

/// Puts items[order[i]] at items[i].
void permute(void *items, size_t size, const uint32_t *order, size_t count);

static inline uint32_t get_digest(const BenchPos *pos)
{
    return (uint32_t)(int32_t)pos->x;
}

#ifdef __cplusplus
}
#endif

#endif
