/* Chooses what a scene holds, in which order, and what needs a label. */
#include "json/part.h"

// A deeper tree goes on at the top level, since JSON parsers refuse deep nesting and people cannot read it.
enum { MAX_DEPTH = 31 };

/* ---- Which entities, in which order ---- */

// The nested hierarchy, or the part of it that some chosen entities span.
typedef struct Nesting {
    const MrtiForest *forest;
    const MrtiSelection *chosen; // NULL for all.
} Nesting;

static uint32_t index_or_none(const MrtiEntry *entry)
{
    return entry ? entry->index : MRTI_NONE;
}

static uint32_t first_nested(Nesting n, uint32_t parent)
{
    if (!n.forest)
        return MRTI_NONE;
    return n.chosen ? index_or_none(mrti_first_selected_child(n.chosen, n.forest, parent))
                    : mrti_node(n.forest, parent).first_child;
}

static uint32_t next_nested(Nesting n, uint32_t child)
{
    return n.chosen ? index_or_none(mrti_next_selected_sibling(n.chosen, n.forest, child))
                    : n.forest->nodes[child].next;
}

// Lists a tree in order, as far down as it is nested.
static void select_nested(MrtiSelection *selection, Nesting n, uint32_t index, uint8_t depth)
{
    if (!mrti_select(selection, index))
        return;
    selection->entries[selection->count - 1].depth = depth;
    uint32_t child = depth < MAX_DEPTH ? first_nested(n, index) : MRTI_NONE;
    for (; child != MRTI_NONE; child = next_nested(n, child))
        select_nested(selection, n, child, (uint8_t)(depth + 1));
}

static void select_tree(MrtiSelection *selection, Nesting n, uint32_t root)
{
    uint32_t place = selection->count;
    for (select_nested(selection, n, root, 0); place < selection->count; place++) {
        MrtiEntry entry = selection->entries[place];
        uint32_t child = entry.depth == MAX_DEPTH ? first_nested(n, entry.index) : MRTI_NONE;
        for (; child != MRTI_NONE; child = next_nested(n, child)) {
            selection->entries[place].referred_to = true;
            select_nested(selection, n, child, 0);
        }
    }
}

// As a clone does, it takes the descendants in every hierarchy that cascades.
static bool select_roots(MrtiSceneWriter *s, const MrtEntity *roots, size_t count)
{
    MrtiSelection chosen = {0};
    for (size_t i = 0; i < count; i++)
        mrti_select(&chosen, roots[i].index);
    for (uint32_t place = 0; place < chosen.count; place++) {
        MRTI_EACH_FOREST (forest, s->world) {
            uint32_t child = mrti_node(forest, chosen.entries[place].index).first_child;
            for (; !forest->info->orphans && child != MRTI_NONE; child = forest->nodes[child].next)
                mrti_select(&chosen, child);
        }
    }
    mrti_mark_selected_parents(&chosen, s->world);
    for (uint32_t place = 0; place < chosen.count; place++) {
        uint32_t index = chosen.entries[place].index;
        if (!s->nest || !mrti_entry_of(&chosen, mrti_node(s->nest, index).parent))
            select_tree(&s->entities, (Nesting){s->nest, &chosen}, index);
    }
    mrti_free_selection(&chosen);
    return !chosen.failed;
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
        select_tree(&s->entities, (Nesting){s->nest, NULL}, roots[i].index);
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
        MrtEntity handle;
        memcpy(&handle, scan->value + place->offset + i * field->size, sizeof handle);
        if (field->kind == MRT_KIND_KEY && mrti_alive(selection->handles, handle))
            mrti_select(selection, handle.index);
        MrtiEntry *entry = mrti_entry_at(selection, &handle);
        if (entry)
            entry->referred_to = true;
    }
    return MRTI_SKIP;
}

void mrti_scene_scan_value(MrtiSceneWriter *s, const MrtType *type, const void *value)
{
    mrti_walk_value(type, value, &(MrtiVisitor){.visit = note_references, .context = &(Scan){s, value}});
}

static void scan_value(MrtiSceneWriter *s, const MrtiStore *store, uint32_t index)
{
    const void *value;
    if (!store->type->transient)
        MRTI_EACH_CONTENT (value, store, index)
            mrti_scene_scan_value(s, mrti_content_type(store->type), value);
}

static void scan_entity(MrtiSceneWriter *s, uint32_t index)
{
    MRTI_EACH_STORE_OF (store, s->world, index)
        if (mrti_has_values(store))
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
                scan_value(s, mrti_store(s->world, type_index), pool->entries[pool->scanned++].index);
    }
}

bool mrti_scene_plan(MrtiSceneWriter *s, const MrtJsonSaveDesc *desc)
{
    const MrtiWorld *w = s->world;
    MrtId first_pool = mrti_first_pool(w->schema), end = mrti_store_count(w->schema);
    s->pools = mrti_zeroed((size_t)end, sizeof *s->pools);
    if (!s->pools)
        return false;
    s->entities.handles = &w->entities;
    for (MrtId type_index = first_pool; type_index < end; type_index++) {
        const MrtiStore *pool = mrti_store(w, type_index);
        s->pools[type_index].handles = pool->handles;
        MRTI_EACH_MEMBER (index, &pool->present, s->whole ? pool->handles->limit : 0)
            mrti_select(&s->pools[type_index], index);
    }
    if (!mrt_is_null(desc->root))
        select_tree(&s->entities, (Nesting){s->nest, NULL}, desc->root.index);
    else if (!(s->whole ? select_world(s) : select_roots(s, desc->roots, desc->root_count)))
        return false;
    mrti_mark_selected_parents(&s->entities, w);

    for (uint32_t place = 0; place < s->entities.count; place++)
        scan_entity(s, s->entities.entries[place].index);
    for (MrtId type_index = w->schema->id_count; s->whole && type_index < first_pool; type_index++)
        scan_value(s, mrti_store(w, type_index), 0);
    scan_pools(s);

    for (MrtId type_index = first_pool; type_index < end; type_index++)
        if (s->pools[type_index].failed ||
            !mrti_scene_label(s, &s->pools[type_index], mrti_store(w, type_index)))
            return false;
    return !s->entities.failed && mrti_scene_label(s, &s->entities, NULL);
}

void mrti_scene_free_plan(MrtiSceneWriter *s)
{
    mrti_free_selection(&s->entities);
    for (MrtId type_index = 0; s->pools && type_index < mrti_store_count(s->world->schema); type_index++)
        mrti_free_selection(&s->pools[type_index]);
    free(s->pools);
}
