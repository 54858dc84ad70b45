/* A naive model of hierarchies and transforms, which caches no value, and the state of a random run. */
#ifndef TESTS_HIERARCHY_MODEL_H
#define TESTS_HIERARCHY_MODEL_H

#include "fixture.h"

enum { NONE = -1, MAX_ENTITIES = 160, HIERARCHIES = 4, TRANSFORMS = 5, KEPT_TICKS = 3 };

typedef MrtEntity Relative(const GraphWorld *w, MrtEntity e);
typedef MrtStatus Action(GraphWorld *w, MrtEntity e);
typedef MrtStatus Write(GraphWorld *w, MrtEntity e, GraphMap value);

typedef struct Hierarchy {
    bool orphans, reports;
    Link *set_parent, *insert_before;
    Relative *parent, *first_child, *last_child, *next_sibling, *prev_sibling;
    Relative *suspended_parent; ///< NULL where loops are refused.
} Hierarchy;

typedef struct Transform {
    int hierarchy;
    MrtId id;
    Action *add, *remove, *pin, *unpin;
    Write *set_local, *set_world;
    Link *reparent;
    GraphMap (*local)(const GraphWorld *w, MrtEntity e);
    GraphMap (*world)(GraphWorld *w, MrtEntity e);
    MrtStatus (*peek)(const GraphWorld *w, MrtEntity e, GraphMap *value);
    void (*flush)(GraphWorld *w);
    bool (*has)(const GraphWorld *w, MrtEntity e);
    bool (*pinned)(const GraphWorld *w, MrtEntity e);
    bool (*changed)(const GraphWorld *w, MrtEntity e, MrtTick since);
} Transform;

extern const Hierarchy hierarchies[HIERARCHIES];
extern const Transform transforms[TRANSFORMS];

typedef struct Edge {
    int parent;
    int rank; ///< Orders siblings.
    bool suspended;
} Edge;

typedef struct Value {
    bool present, pinned;
    GraphMap local;
    int source;     ///< As of the last model_update_sources, which notices changes by it.
    int changed_in; ///< The last era in which a write reached it,
    int unsure_in;  ///< and the last in which one may have.
} Value;

/// Records lie at their entity's index.
typedef struct Record {
    bool alive;
    MrtEntity handle;
    Edge edges[HIERARCHIES];
    Value values[TRANSFORMS];
} Record;

typedef struct Model {
    Record records[MAX_ENTITIES];
    int capacity, last_rank;
    int era;                   ///< How many ticks there have been.
    MrtTick ticks[KEPT_TICKS]; ///< Those that began the latest eras, by era modulo KEPT_TICKS.
} Model;

MrtEntity model_handle(const Model *m, int e);
int model_parent(const Model *m, int h, int e);
bool model_is_within(const Model *m, int h, int e, int top);
GraphMap model_world(const Model *m, int t, int e);

int model_create(Model *m, MrtEntity handle);
void model_destroy(Model *m, int e);
/// Marks the entity and all that would die with it. Returns how many were not marked before.
int model_mark_cascade(const Model *m, int e, bool *marks);
/// Copies the values and links of the originals to their clones. `clones` is by original, and NONE for
/// others.
void model_fill_clones(Model *m, int root, const int *clones);
/// Moves each living record to the handle that its index has in the array.
void model_renumber(Model *m, const MrtEntity *new_handles);
/// Links before a sibling, or last for NONE. Returns whether on_loop is called.
bool model_link(Model *m, int h, int child, int parent, int before);
/// Records a write, for the entity and all its descendants.
void model_touch(Model *m, int t, int e);
/// Sets the local value that gives this world value. It records no write.
void model_set_local_from_world(Model *m, int t, int e, GraphMap value);
/// Records a write wherever a transform has a different parent than before.
void model_update_sources(Model *m);
/// Compares all that can be seen without composing.
void model_compare(const Model *m, const GraphWorld *w);

typedef struct Run {
    GraphWorld *w;
    Model model;
    Random random;
    int in_use[2]; ///< The hierarchies that the run links.
    bool reads;    ///< Whether operations include reads and flushes.
} Run;

/// Does one random operation to both the world and the model.
void operate(Run *run);

#endif
