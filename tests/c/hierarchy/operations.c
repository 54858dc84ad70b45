/* The random operations. Each predicts its status from the model. */
#include "model.h"

/// What an operation works on: an entity, which may be dead, and one of the run's transforms.
typedef struct Target {
    int e, t, h;
    MrtEntity handle;
    Value *value;
    MrtStatus writable; ///< The status of a write to the transform.
} Target;

static int below(Run *run, int bound)
{
    return (int)random_below(&run->random, (uint32_t)bound);
}

static GraphMap any_map(Run *run)
{
    GraphMap map = {(uint32_t)below(run, 1000) * 2 + 1, 0, 0};
    map.x = (uint32_t)below(run, 1000);
    map.y = (uint32_t)below(run, 1000);
    return map;
}

// Mostly a living entity.
static int any_entity(Run *run)
{
    int e = below(run, run->model.capacity);
    for (int tries = 0; tries < 8 && !run->model.records[e].alive; tries++)
        e = below(run, run->model.capacity);
    return e;
}

// NONE, or an index that has been issued, as a null handle would mean "no parent".
static int any_parent(Run *run)
{
    int e = any_entity(run);
    return below(run, 6) == 0 || mrt_is_null(model_handle(&run->model, e)) ? NONE : e;
}

static bool expect(MrtStatus status, MrtStatus expected)
{
    require(status == expected && claim_error(expected));
    return status == MRT_OK;
}

static MrtStatus link_status(const Model *m, Target to, int parent)
{
    if (!m->records[to.e].alive || (parent != NONE && !m->records[parent].alive))
        return MRT_DEAD;
    return !hierarchies[to.h].reports && model_is_within(m, to.h, parent, to.e) ? MRT_LOOP : MRT_OK;
}

static void set_parent(Run *run, Target to)
{
    Model *m = &run->model;
    int parent = any_parent(run);
    if (expect(hierarchies[to.h].set_parent(run->w, to.handle, model_handle(m, parent)),
               link_status(m, to, parent)))
        loop_count -= model_link(m, to.h, to.e, parent, NONE);
}

static void insert_before(Run *run, Target to)
{
    Model *m = &run->model;
    int sibling = any_entity(run), parent = model_parent(m, to.h, sibling);
    MrtStatus status = parent == NONE ? MRT_INVALID : link_status(m, to, parent);
    if (expect(hierarchies[to.h].insert_before(run->w, to.handle, model_handle(m, sibling)),
               m->records[sibling].alive ? status : MRT_DEAD))
        loop_count -= model_link(m, to.h, to.e, parent, sibling);
}

static void reparent(Run *run, Target to)
{
    Model *m = &run->model;
    int parent = any_parent(run);
    if (!expect(transforms[to.t].reparent(run->w, to.handle, model_handle(m, parent)),
                to.writable == MRT_OK ? link_status(m, to, parent) : to.writable))
        return;
    GraphMap before = model_world(m, to.t, to.e);
    loop_count -= model_link(m, to.h, to.e, parent, NONE);
    model_set_local_from_world(m, to.t, to.e, before);
}

static void set_local(Run *run, Target to)
{
    GraphMap map = any_map(run);
    if (expect(transforms[to.t].set_local(run->w, to.handle, map), to.writable)) {
        to.value->local = map;
        model_touch(&run->model, to.t, to.e);
    }
}

static void set_world(Run *run, Target to)
{
    GraphMap map = any_map(run);
    if (expect(transforms[to.t].set_world(run->w, to.handle, map), to.writable)) {
        model_set_local_from_world(&run->model, to.t, to.e, map);
        model_touch(&run->model, to.t, to.e);
    }
}

static void pin_or_unpin(Run *run, Target to)
{
    bool pinned = below(run, 3) == 0;
    if (expect((pinned ? transforms[to.t].pin : transforms[to.t].unpin)(run->w, to.handle), to.writable)) {
        GraphMap before = model_world(&run->model, to.t, to.e);
        to.value->pinned = pinned;
        model_set_local_from_world(&run->model, to.t, to.e, before);
    }
}

static Value new_value(const Model *m)
{
    return (Value){.present = true, .local = offset(0, 0), .source = NONE, .changed_in = m->era};
}

static void add_value(Run *run, Target to)
{
    MrtStatus status = to.writable == MRT_DEAD ? MRT_DEAD : MRT_OK;
    if (expect(transforms[to.t].add(run->w, to.handle), status) && !to.value->present)
        *to.value = new_value(&run->model);
}

static void remove_value(Run *run, Target to)
{
    require(transforms[to.t].remove(run->w, to.handle) == to.writable);
    require(claim_error(MRT_OK) || to.writable == MRT_DEAD);
    *to.value = (Value){0};
}

static int room(const Run *run)
{
    return run->model.capacity - (int)graph_entity_count(run->w);
}

static void create(Run *run, Target to)
{
    (void)to;
    if (room(run) > 0)
        model_create(&run->model, graph_entity_create(run->w));
}

// A tree that tends to fill a run of indexes: parents first, or one time in four children first.
static void spawn_tree(Run *run, Target to)
{
    Model *m = &run->model;
    MrtEntity made[MAX_ENTITIES];
    int count = below(run, room(run) + 1), reach = 1 + below(run, 4);
    bool backwards = below(run, 4) == 0;
    expect(graph_entity_spawn(run->w, GRAPH_MASK(transforms[to.t].id), (size_t)count, made), MRT_OK);
    for (int i = 0; i < count; i++) {
        MrtEntity child = made[backwards ? count - 1 - i : i];
        m->records[model_create(m, child)].values[to.t] = new_value(m);
        int above = i - 1 - below(run, reach);
        if (above < 0)
            continue;
        MrtEntity parent = made[backwards ? count - 1 - above : above];
        expect(hierarchies[to.h].set_parent(run->w, child, parent), MRT_OK);
        model_link(m, to.h, (int)child.index, (int)parent.index, NONE);
    }
}

static void destroy(Run *run, Target to)
{
    if (expect(graph_entity_destroy(run->w, to.handle), to.writable == MRT_DEAD ? MRT_DEAD : MRT_OK))
        model_destroy(&run->model, to.e);
}

// Labels tell which entity each clone was made from.
static void clone_tree(Run *run, Target to)
{
    Model *m = &run->model;
    bool taken[MAX_ENTITIES] = {false};
    int count = m->records[to.e].alive ? model_mark_cascade(m, to.e, taken) : 0, clones[MAX_ENTITIES];
    for (int e = 0; e < m->capacity; e++) {
        clones[e] = NONE;
        if (taken[e])
            graph_label_set(run->w, model_handle(m, e), (GraphLabel){e});
    }
    MrtStatus status = count == 0 ? MRT_DEAD : count > room(run) ? MRT_FULL : MRT_OK;
    MrtEntity root = graph_entity_clone(run->w, run->w, to.handle);
    require(mrt_is_null(root) == (status != MRT_OK) && claim_error(status));
    if (status != MRT_OK)
        return;
    for (GraphQuery it = graph_query_begin(run->w, GRAPH_MASK_NONE, GRAPH_MASK_NONE);
         graph_query_next(&it);) {
        if (m->records[it.entity.index].alive)
            continue;
        int original = graph_label_get(run->w, it.entity)->value;
        require(taken[original] && clones[original] == NONE);
        clones[original] = model_create(m, it.entity);
        count--;
    }
    require(count == 0 && mrt_same(root, model_handle(m, clones[to.e])));
    model_fill_clones(m, to.e, clones);
}

static void clear(Run *run, Target to)
{
    expect(graph_world_clear(run->w), MRT_OK);
    for (Record *record = run->model.records; record < run->model.records + MAX_ENTITIES; record++)
        *record = (Record){.handle = record->handle};
    spawn_tree(run, to);
}

static void note_move(MrtEntity from, MrtEntity to, void *new_handles)
{
    ((MrtEntity *)new_handles)[from.index] = to;
}

static void compact(Run *run, Target to)
{
    (void)to;
    MrtEntity new_handles[MAX_ENTITIES];
    for (int e = 0; e < MAX_ENTITIES; e++)
        new_handles[e] = run->model.records[e].handle;
    expect(graph_world_compact(run->w, &(MrtCompactDesc){.on_move = note_move, .context = new_handles}),
           MRT_OK);
    model_renumber(&run->model, new_handles);
}

static void tick(Run *run, Target to)
{
    (void)to;
    run->model.era++;
    run->model.ticks[run->model.era % KEPT_TICKS] = graph_world_tick(run->w);
}

// Writing the same root again and again is what makes the engine use the run of indexes that it noted.
static void move_root(Run *run, Target to)
{
    Model *m = &run->model;
    while (model_parent(m, to.h, to.e) != NONE)
        to.e = model_parent(m, to.h, to.e);
    to.handle = model_handle(m, to.e);
    to.value = &m->records[to.e].values[to.t];
    to.writable = MRT_OK;
    tick(run, to);
    if (to.value->present)
        set_local(run, to);
}

static void read_world(Run *run, Target to)
{
    if (run->reads && to.writable == MRT_OK)
        require(same_map(transforms[to.t].world(run->w, to.handle), model_world(&run->model, to.t, to.e)));
}

static void flush(Run *run, Target to)
{
    if (!run->reads)
        return;
    transforms[to.t].flush(run->w);
    GraphMap peeked;
    for (int e = 0; e < run->model.capacity; e++)
        if (run->model.records[e].values[to.t].present)
            expect(transforms[to.t].peek(run->w, model_handle(&run->model, e), &peeked), MRT_OK);
}

static const struct {
    int weight;
    void (*apply)(Run *run, Target to);
} operations[] = {
    {24, set_parent},  {10, insert_before}, {10, reparent},    {30, set_local}, {8, set_world},
    {8, pin_or_unpin}, {20, add_value},     {4, remove_value}, {6, create},     {4, spawn_tree},
    {6, destroy},      {1, clear},          {8, tick},         {30, move_root}, {20, read_world},
    {8, flush},        {6, clone_tree},     {3, compact},
};

void operate(Run *run)
{
    Model *m = &run->model;
    Target to = {.e = any_entity(run)};
    do {
        to.t = below(run, TRANSFORMS);
        to.h = transforms[to.t].hierarchy;
    } while (to.h != run->in_use[0] && to.h != run->in_use[1]);
    to.handle = model_handle(m, to.e);
    to.value = &m->records[to.e].values[to.t];
    to.writable = to.value->present ? MRT_OK : MRT_MISSING;
    if (!m->records[to.e].alive)
        to.writable = MRT_DEAD;

    int total = 0;
    for (size_t i = 0; i < COUNT_OF(operations); i++)
        total += operations[i].weight;
    size_t chosen = 0;
    for (int ticket = below(run, total); ticket >= operations[chosen].weight; chosen++)
        ticket -= operations[chosen].weight;
    loop_count = 0;
    operations[chosen].apply(run, to);
    require(loop_count == 0);
    model_update_sources(m);
}
