#include "model.h"

#define LINKS(h)                                                                                             \
    graph_##h##_set_parent, graph_##h##_insert_before, graph_##h##_parent, graph_##h##_first_child,          \
        graph_##h##_last_child, graph_##h##_next_sibling, graph_##h##_prev_sibling
#define CALLS(t)                                                                                             \
    graph_##t##_add, graph_##t##_remove, graph_##t##_pin, graph_##t##_unpin, graph_##t##_set_local,          \
        graph_##t##_set_world, graph_##t##_reparent, graph_##t##_local, graph_##t##_world, graph_##t##_peek, \
        graph_##t##_flush, graph_##t##_has, graph_##t##_pinned, graph_##t##_changed

const Hierarchy hierarchies[HIERARCHIES] = {
    {false, false, LINKS(scene), NULL},
    {true, false, LINKS(rig), NULL},
    {false, true, LINKS(web), graph_web_suspended_parent},
    {true, true, LINKS(net), graph_net_suspended_parent},
};

const Transform transforms[TRANSFORMS] = {
    {0, GRAPH_ID_POSE, CALLS(pose)}, {1, GRAPH_ID_BONE, CALLS(bone)}, {2, GRAPH_ID_STRAND, CALLS(strand)},
    {3, GRAPH_ID_KNOT, CALLS(knot)}, {0, GRAPH_ID_TWIN, CALLS(twin)},
};

MrtEntity model_handle(const Model *m, int e)
{
    return e == NONE ? MRT_NULL : m->records[e].handle;
}

int model_parent(const Model *m, int h, int e)
{
    const Edge *edge = &m->records[e].edges[h];
    return !m->records[e].alive || edge->suspended ? NONE : edge->parent;
}

bool model_is_within(const Model *m, int h, int e, int top)
{
    while (e != NONE && e != top)
        e = model_parent(m, h, e);
    return e == top;
}

static int source_of(const Model *m, int t, int e)
{
    const Value *value = &m->records[e].values[t];
    int parent = value->present && !value->pinned ? model_parent(m, transforms[t].hierarchy, e) : NONE;
    return parent != NONE && m->records[parent].values[t].present ? parent : NONE;
}

GraphMap model_world(const Model *m, int t, int e)
{
    GraphMap result = offset(0, 0);
    for (; e != NONE; e = source_of(m, t, e))
        result = compose_maps(&m->records[e].values[t].local, &result);
    return result;
}

void model_set_local_from_world(Model *m, int t, int e, GraphMap value)
{
    GraphMap above = model_world(m, t, source_of(m, t, e)), inverse = invert_map(&above);
    m->records[e].values[t].local = compose_maps(&inverse, &value);
}

void model_touch(Model *m, int t, int e)
{
    for (int below = 0; below < m->capacity; below++)
        for (int up = below; up != NONE; up = source_of(m, t, up))
            if (up == e)
                m->records[below].values[t].changed_in = m->era;
}

void model_update_sources(Model *m)
{
    for (int e = 0; e < m->capacity; e++) {
        for (int t = 0; t < TRANSFORMS; t++) {
            Value *value = &m->records[e].values[t];
            if (value->present && value->source != source_of(m, t, e))
                model_touch(m, t, e);
            value->source = source_of(m, t, e);
        }
    }
}

int model_create(Model *m, MrtEntity handle)
{
    require(!mrt_is_null(handle) && handle.index < (uint32_t)m->capacity);
    Record *record = &m->records[handle.index];
    require(!record->alive);
    *record = (Record){.alive = true, .handle = handle};
    for (int h = 0; h < HIERARCHIES; h++)
        record->edges[h].parent = NONE;
    return (int)handle.index;
}

static void resume_links(Model *m, int h)
{
    for (int e = 0; e < m->capacity; e++) {
        Edge *edge = &m->records[e].edges[h];
        if (edge->suspended && !model_is_within(m, h, edge->parent, e))
            *edge = (Edge){edge->parent, ++m->last_rank, false};
    }
}

void model_renumber(Model *m, const MrtEntity *new_handles)
{
    static Model before;
    before = *m;
    for (int e = 0; e < m->capacity; e++)
        m->records[e] = (Record){.handle = m->records[e].handle};
    for (int e = 0; e < m->capacity; e++) {
        Record record = before.records[e];
        if (!record.alive)
            continue;
        record.handle = new_handles[e];
        for (Edge *edge = record.edges; edge < record.edges + HIERARCHIES; edge++)
            edge->parent = edge->parent != NONE ? (int)new_handles[edge->parent].index : NONE;
        for (Value *value = record.values; value < record.values + TRANSFORMS; value++) {
            if (value->present && value->source != NONE)
                value->source = (int)new_handles[value->source].index;
            if (value->present && (int)record.handle.index != e)
                value->changed_in = m->era;
        }
        m->records[record.handle.index] = record;
    }
}

bool model_link(Model *m, int h, int child, int parent, int before)
{
    Edge *edge = &m->records[child].edges[h];
    if (child == before || (edge->suspended && edge->parent == parent))
        return false;
    if (edge->parent != parent) {
        *edge = (Edge){.parent = NONE};
        resume_links(m, h);
    }
    int rank = ++m->last_rank;
    if (before != NONE) {
        rank = m->records[before].edges[h].rank;
        for (int e = 0; e < m->capacity; e++)
            m->records[e].edges[h].rank += m->records[e].edges[h].rank >= rank;
    }
    *edge = (Edge){parent, rank, model_is_within(m, h, parent, child)};
    return edge->suspended;
}

// While entities are destroyed one by one, a suspended link may hold for a moment. That counts as a change.
static void mark_cycles_changed(Model *m)
{
    for (int t = 0; t < TRANSFORMS; t++) {
        int h = transforms[t].hierarchy;
        for (int e = 0; e < m->capacity; e++)
            for (int up = e; up != NONE; up = model_parent(m, h, up))
                if (m->records[up].edges[h].suspended)
                    m->records[e].values[t].unsure_in = m->era;
    }
}

static void take(Model *m, int e)
{
    m->records[e] = (Record){.handle = m->records[e].handle};
    for (int h = 0; h < HIERARCHIES; h++) {
        for (int child = 0; child < m->capacity; child++) {
            Edge *edge = &m->records[child].edges[h];
            if (!m->records[child].alive || edge->parent != e)
                continue;
            if (hierarchies[h].orphans || edge->suspended)
                *edge = (Edge){.parent = NONE};
            else
                take(m, child);
        }
    }
}

void model_destroy(Model *m, int e)
{
    mark_cycles_changed(m);
    take(m, e);
    for (int h = 0; h < HIERARCHIES; h++)
        resume_links(m, h);
}

int model_mark_cascade(const Model *m, int e, bool *marks)
{
    int count = 1;
    marks[e] = true;
    for (int h = 0; h < HIERARCHIES; h++)
        for (int child = 0; child < m->capacity; child++)
            if (!hierarchies[h].orphans && !marks[child] && model_parent(m, h, child) == e)
                count += model_mark_cascade(m, child, marks);
    return count;
}

void model_fill_clones(Model *m, int root, const int *clones)
{
    for (int e = 0; e < m->capacity; e++) {
        if (clones[e] == NONE)
            continue;
        Record *clone = &m->records[clones[e]];
        for (int t = 0; t < TRANSFORMS; t++) {
            clone->values[t] = m->records[e].values[t];
            clone->values[t].changed_in = m->era;
        }
        for (int h = 0; h < HIERARCHIES; h++) {
            Edge edge = m->records[e].edges[h];
            if (e != root && edge.parent != NONE && clones[edge.parent] != NONE)
                clone->edges[h] = (Edge){clones[edge.parent], edge.rank, edge.suspended};
        }
    }
    for (int h = 0; h < HIERARCHIES; h++)
        resume_links(m, h);
}

// Returns how many children the entity has in the world.
static int compare_links(const Model *m, const GraphWorld *w, int h, int e)
{
    const Hierarchy *calls = &hierarchies[h];
    const Edge *edge = &m->records[e].edges[h];
    MrtEntity handle = model_handle(m, e), previous = MRT_NULL;
    require(mrt_same(calls->parent(w, handle), model_handle(m, model_parent(m, h, e))));
    if (calls->reports)
        require(mrt_same(calls->suspended_parent(w, handle),
                         model_handle(m, edge->suspended ? edge->parent : NONE)));
    int rank = 0, count = 0;
    for (MrtEntity child = calls->first_child(w, handle); !mrt_is_null(child);
         child = calls->next_sibling(w, child)) {
        require(model_parent(m, h, (int)child.index) == e && m->records[child.index].edges[h].rank > rank);
        require(mrt_same(calls->prev_sibling(w, child), previous));
        rank = m->records[child.index].edges[h].rank;
        previous = child;
        count++;
    }
    require(mrt_same(calls->last_child(w, handle), previous));
    return count;
}

static void compare_value(const Model *m, const GraphWorld *w, int t, int e)
{
    const Transform *calls = &transforms[t];
    const Value *value = &m->records[e].values[t];
    MrtEntity handle = model_handle(m, e);
    require(calls->has(w, handle) == value->present && calls->pinned(w, handle) == value->pinned);
    if (!value->present)
        return;
    require(same_map(calls->local(w, handle), value->local));
    GraphMap peeked;
    MrtStatus status = calls->peek(w, handle, &peeked);
    require(claim_error(status));
    require(status == MRT_OK ? same_map(peeked, model_world(m, t, e)) : status == MRT_STALE);
    for (int era = m->era; era > 0 && era > m->era - KEPT_TICKS; era--) {
        bool changed = calls->changed(w, handle, m->ticks[era % KEPT_TICKS]);
        require(changed == (value->changed_in >= era) || (changed && value->unsure_in >= era));
    }
}

void model_compare(const Model *m, const GraphWorld *w)
{
    int unlisted_children = 0;
    for (int e = 0; e < m->capacity; e++) {
        require(graph_entity_alive(w, model_handle(m, e)) == m->records[e].alive);
        for (int h = 0; m->records[e].alive && h < HIERARCHIES; h++)
            unlisted_children += (model_parent(m, h, e) != NONE) - compare_links(m, w, h, e);
        for (int t = 0; t < TRANSFORMS; t++)
            compare_value(m, w, t, e);
    }
    require(unlisted_children == 0);
}
