/* Chooses what a scene holds, in which order, and what needs a label. */
#include "json/part.h"

// A deeper tree goes on at the top level, since JSON parsers refuse deep nesting and people cannot read it.
enum { MAX_DEPTH = 31 };

static bool init_selection(MrtiSelection *selection, const MrtiHandles *handles)
{
    *selection = (MrtiSelection){.handles = handles,
                                 .entries = mrti_zeroed(handles->limit, sizeof *selection->entries),
                                 .order = mrti_zeroed(handles->count, sizeof *selection->order),
                                 .labels = json_object()};
    return selection->entries && selection->order && selection->labels;
}

static void free_selection(MrtiSelection *selection)
{
    free(selection->entries);
    free(selection->order);
    json_decref(selection->labels);
}

static void select_index(MrtiSelection *selection, uint32_t index)
{
    if (!selection->entries[index].saved)
        selection->order[selection->count++] = index;
    selection->entries[index].saved = true;
}

/* ---- The order of entities ---- */

// Lists a tree in order, as far down as it is nested.
static void select_nested(MrtiSceneWriter *s, uint32_t top)
{
    MrtiEntry *entries = s->entities.entries;
    for (uint32_t index = top; index != MRTI_NONE;) {
        select_index(&s->entities, index);
        if (!s->nest)
            return;
        if (index != top)
            entries[index].depth = (uint8_t)(entries[s->nest->nodes[index].parent].depth + 1);
        index = entries[index].depth == MAX_DEPTH ? mrti_after_subtree(s->nest, index, top)
                                                  : mrti_next_in_tree(s->nest, index, top);
    }
}

static void select_tree(MrtiSceneWriter *s, uint32_t root)
{
    uint32_t place = s->entities.count;
    for (select_nested(s, root); s->nest && place < s->entities.count; place++) {
        uint32_t index = s->entities.order[place];
        MrtiEntry *entry = &s->entities.entries[index];
        uint32_t child = entry->depth == MAX_DEPTH ? mrti_node(s->nest, index).first_child : MRTI_NONE;
        for (; child != MRTI_NONE; child = s->nest->nodes[child].next) {
            entry->referred_to = true;
            select_nested(s, child);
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
static bool select_world(MrtiSceneWriter *s)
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
        select_tree(s, roots[i].index);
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
    MrtiSelection *selection = mrti_selection_of(scan->s, field);
    for (size_t i = 0; i < place->count; i++) {
        MrtiEntry *entry = mrti_entry_at(selection, scan->value + place->offset + i * field->size);
        if (entry && field->kind == MRT_KIND_KEY)
            select_index(selection, (uint32_t)(entry - selection->entries));
        if (entry)
            entry->referred_to = true;
    }
    return MRTI_SKIP;
}

static void scan_value(MrtiSceneWriter *s, const MrtiStore *store, uint32_t index)
{
    Scan scan = {s, mrti_store_value(store, index)};
    if (!store->type->transient)
        mrti_walk(store->type, &(MrtiVisitor){.visit = note_references, .context = &scan});
}

static void scan_entity(MrtiSceneWriter *s, uint32_t index)
{
    MRTI_EACH_STORE_OF (store, s->world, index)
        if (store->flags != MRTI_TAG)
            scan_value(s, store, index);
    for (MrtiSceneParts part = s->parts; *part; part++)
        if ((*part)()->find_references)
            (*part)()->find_references(s, index);
}

// Pool values may hold keys themselves, so this goes on until no new one turns up.
static void scan_pools(MrtiSceneWriter *s)
{
    const MrtiSchema *schema = s->world->schema;
    for (bool found = true; found;) {
        found = false;
        for (MrtId type_index = mrti_first_pool(schema); type_index < mrti_store_count(schema); type_index++)
            for (MrtiSelection *pool = &s->pools[type_index]; pool->scanned < pool->count; found = true)
                scan_value(s, mrti_store(s->world, type_index), pool->order[pool->scanned++]);
    }
}

bool mrti_scene_plan(MrtiSceneWriter *s, MrtEntity root)
{
    const MrtiWorld *w = s->world;
    MrtId first_pool = mrti_first_pool(w->schema), end = mrti_store_count(w->schema);
    s->pools = mrti_zeroed((size_t)end, sizeof *s->pools);
    if (!s->pools || !init_selection(&s->entities, &w->entities))
        return false;
    for (MrtId type_index = first_pool; type_index < end; type_index++) {
        const MrtiStore *pool = mrti_store(w, type_index);
        if (!init_selection(&s->pools[type_index], pool->handles))
            return false;
        MRTI_EACH_MEMBER (index, &pool->present, s->whole ? pool->handles->limit : 0)
            select_index(&s->pools[type_index], index);
    }
    if (!s->whole)
        select_tree(s, root.index);
    else if (!select_world(s))
        return false;

    for (uint32_t place = 0; place < s->entities.count; place++)
        scan_entity(s, s->entities.order[place]);
    for (MrtId type_index = w->schema->id_count; s->whole && type_index < first_pool; type_index++)
        scan_value(s, mrti_store(w, type_index), 0);
    scan_pools(s);

    for (MrtId type_index = first_pool; type_index < end; type_index++)
        if (!mrti_scene_label(s, &s->pools[type_index], mrti_store(w, type_index)))
            return false;
    return mrti_scene_label(s, &s->entities, NULL);
}

void mrti_scene_free_plan(MrtiSceneWriter *s)
{
    free_selection(&s->entities);
    for (MrtId type_index = 0; s->pools && type_index < mrti_store_count(s->world->schema); type_index++)
        free_selection(&s->pools[type_index]);
    free(s->pools);
}
