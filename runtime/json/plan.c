/* Chooses what a scene holds, in which order, and what needs a label. */
#include "writer.h"

// A deeper tree goes on at the top level, since JSON parsers refuse deep nesting and people cannot read it.
enum { MAX_DEPTH = 31 };

static bool open_roster(MrtiRoster *roster, const MrtiHandles *handles)
{
    *roster = (MrtiRoster){.handles = handles,
                           .entries = mrti_zeroed(handles->limit, sizeof *roster->entries),
                           .order = mrti_zeroed(handles->count, sizeof *roster->order),
                           .labels = json_object()};
    return roster->entries && roster->order && roster->labels;
}

static void close_roster(MrtiRoster *roster)
{
    free(roster->entries);
    free(roster->order);
    json_decref(roster->labels);
}

static void enrol(MrtiRoster *roster, uint32_t index)
{
    if (!roster->entries[index].saved)
        roster->order[roster->count++] = index;
    roster->entries[index].saved = true;
}

/* ---- The order of entities ---- */

// Lists a tree in order, as far down as it is nested.
static void enrol_nested(MrtiSceneWriter *s, uint32_t top)
{
    MrtiEntry *entries = s->entities.entries;
    for (uint32_t index = top; index != MRTI_NONE;) {
        enrol(&s->entities, index);
        if (!s->nest)
            return;
        if (index != top)
            entries[index].depth = (uint8_t)(entries[s->nest->nodes[index].parent].depth + 1);
        index = entries[index].depth == MAX_DEPTH ? mrti_after_subtree(s->nest, index, top)
                                                  : mrti_next_in_tree(s->nest, index, top);
    }
}

static void enrol_tree(MrtiSceneWriter *s, uint32_t root)
{
    uint32_t place = s->entities.count;
    for (enrol_nested(s, root); s->nest && place < s->entities.count; place++) {
        uint32_t index = s->entities.order[place];
        MrtiEntry *entry = &s->entities.entries[index];
        uint32_t child = entry->depth == MAX_DEPTH ? mrti_node(s->nest, index).first_child : MRTI_NONE;
        for (; child != MRTI_NONE; child = s->nest->nodes[child].next) {
            entry->referred_to = true;
            enrol_nested(s, child);
        }
    }
}

typedef struct Root {
    uint64_t born;
    uint32_t index;
} Root;

// What came with a copy or a binary load counts as born at once.
static uint64_t birth_of(const MrtiWorld *w, uint32_t index)
{
    return w->born[index] > w->history_start ? w->born[index] : 0;
}

static int by_age(const void *a, const void *b)
{
    const Root *first = a, *second = b;
    if (first->born != second->born)
        return first->born < second->born ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

// Roots go oldest first. A load creates them in the order of the file, whichever indexes they get.
static bool enrol_world(MrtiSceneWriter *s)
{
    const MrtiHandles *entities = &s->world->entities;
    Root *roots = mrti_zeroed(entities->count, sizeof *roots);
    if (!roots)
        return false;
    size_t count = 0;
    MRTI_EACH_MEMBER (index, &entities->alive, entities->limit)
        if (!s->nest || mrti_node(s->nest, index).parent == MRTI_NONE)
            roots[count++] = (Root){birth_of(s->world, index), index};
    qsort(roots, count, sizeof *roots, by_age);
    for (size_t i = 0; i < count; i++)
        enrol_tree(s, roots[i].index);
    free(roots);
    return true;
}

/* ---- What is referred to ---- */

typedef struct Scan {
    MrtiSceneWriter *s;
    const unsigned char *value;
} Scan;

static MrtiStep note_references(MrtiPlace *place, void *context)
{
    const Scan *scan = context;
    const MrtField *field = place->field;
    if (field && !mrti_is_saved(field))
        return MRTI_SKIP;
    if (!field || field->kind == MRT_KIND_STRUCT)
        return mrti_is_vector(place) ? MRTI_SKIP : MRTI_ENTER;
    if (field->kind != MRT_KIND_ENTITY && field->kind != MRT_KIND_KEY)
        return MRTI_SKIP;
    MrtiRoster *roster = mrti_roster_of(scan->s, field);
    for (size_t i = 0; i < place->count; i++) {
        MrtiEntry *entry = mrti_entry_at(roster, scan->value + place->offset + i * field->size);
        if (entry && field->kind == MRT_KIND_KEY)
            enrol(roster, (uint32_t)(entry - roster->entries));
        if (entry)
            entry->referred_to = true;
    }
    return MRTI_SKIP;
}

static void scan_value(MrtiSceneWriter *s, const MrtiStore *store, uint32_t index)
{
    Scan scan = {s, mrti_stored_value(store, index)};
    mrti_walk(store->type, &(MrtiVisitor){.visit = note_references, .context = &scan});
}

uint32_t mrti_scene_suspended_parent(const MrtiSceneWriter *s, const MrtiForest *forest, uint32_t index)
{
    uint32_t parent =
        mrti_node(forest, index).parent == MRTI_NONE ? mrti_requested_parent(forest, index) : MRTI_NONE;
    for (uint32_t up = parent; up != MRTI_NONE; up = forest->nodes[up].parent)
        if (!s->entities.entries[up].saved)
            return MRTI_NONE;
    return parent;
}

static void scan_entity(MrtiSceneWriter *s, uint32_t index)
{
    const MrtiWorld *w = s->world;
    MrtiEntry *entries = s->entities.entries;
    MRTI_EACH_BIT (id, mrti_candidate_types(&w->entities, index), (uint32_t)w->schema->id_count) {
        const MrtiStore *store = mrti_store(w, (MrtId)id);
        if (store->flags != MRTI_TAG && mrti_bitset_has(&store->present, index))
            scan_value(s, store, index);
    }
    for (int h = 0; h < w->schema->hierarchy_count; h++) {
        const MrtiForest *forest = &w->forests[h];
        uint32_t parent = mrti_node(forest, index).parent,
                 wanted = mrti_scene_suspended_parent(s, forest, index);
        if (forest != s->nest && parent != MRTI_NONE && entries[parent].saved)
            entries[index].referred_to = true;
        if (wanted != MRTI_NONE)
            entries[wanted].referred_to = true;
    }
}

// Pool values may hold keys themselves, so this goes on until no new one turns up.
static void scan_pools(MrtiSceneWriter *s)
{
    const MrtiSchema *schema = s->world->schema;
    for (bool found = true; found;) {
        found = false;
        for (MrtId position = mrti_first_pool(schema); position < mrti_store_count(schema); position++)
            for (MrtiRoster *pool = &s->pools[position]; pool->scanned < pool->count; found = true)
                scan_value(s, mrti_store(s->world, position), pool->order[pool->scanned++]);
    }
}

bool mrti_scene_plan(MrtiSceneWriter *s, MrtEntity root)
{
    const MrtiWorld *w = s->world;
    MrtId first_pool = mrti_first_pool(w->schema), end = mrti_store_count(w->schema);
    s->pools = mrti_zeroed((size_t)end, sizeof *s->pools);
    if (!s->pools || !open_roster(&s->entities, &w->entities))
        return false;
    for (MrtId position = first_pool; position < end; position++) {
        const MrtiStore *pool = mrti_store(w, position);
        if (!open_roster(&s->pools[position], pool->handles))
            return false;
        MRTI_EACH_MEMBER (index, &pool->present, s->whole ? pool->handles->limit : 0)
            enrol(&s->pools[position], index);
    }
    if (!s->whole)
        enrol_tree(s, root.index);
    else if (!enrol_world(s))
        return false;

    for (uint32_t place = 0; place < s->entities.count; place++)
        scan_entity(s, s->entities.order[place]);
    for (MrtId position = w->schema->id_count; s->whole && position < first_pool; position++)
        scan_value(s, mrti_store(w, position), 0);
    scan_pools(s);

    for (MrtId position = first_pool; position < end; position++)
        if (!mrti_scene_label(s, &s->pools[position], mrti_store(w, position)))
            return false;
    return mrti_scene_label(s, &s->entities, NULL);
}

void mrti_scene_forget(MrtiSceneWriter *s)
{
    close_roster(&s->entities);
    for (MrtId position = 0; s->pools && position < mrti_store_count(s->world->schema); position++)
        close_roster(&s->pools[position]);
    free(s->pools);
}
