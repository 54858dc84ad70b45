/* Hierarchies in scenes. Links are read unchecked and cycles are looked for afterwards, since a check for
 * each link would take quadratic time on a deep tree. */
#include "json/part.h"

/* ---- Reading ---- */

static bool attach(MrtiSceneReader *r, int h, uint32_t child, uint32_t parent)
{
    if (child == MRTI_NONE || parent == MRTI_NONE)
        return false;
    MrtiForest *forest = &r->side->forests[h];
    if (mrti_node(forest, child).parent != MRTI_NONE) {
        mrti_scene_at(r, child, NULL);
        return mrti_scene_fail(r, MRT_INVALID, "it is given a second parent in %s", forest->info->name);
    }
    mrti_forest_attach(forest, child, parent, MRTI_NONE);
    return true;
}

static bool read_named_links(MrtiSceneReader *r, uint32_t item)
{
    const json_t *parent = json_object_get(r->items[item].object, "parent");
    mrti_scene_at(r, item, "parent");
    if (parent && !json_is_null(parent) && !r->gone_nest &&
        !attach(r, r->nest, item, mrti_scene_resolve(r, r->labels, parent, "entity")))
        return false;

    const char *name;
    json_t *links = mrti_scene_member(r, item, "links", JSON_OBJECT), *children;
    json_object_foreach (links, name, children) {
        int h = mrti_scene_linked_hierarchy(r, name);
        if (h < 0)
            continue;
        if (!json_is_array(children))
            return mrti_scene_expected(r, "a list of labels", children);
        for (size_t i = 0; i < json_array_size(children); i++)
            if (!attach(r, h, mrti_scene_resolve(r, r->labels, json_array_get(children, i), "entity"), item))
                return false;
    }
    return r->status == MRT_OK;
}

// Whatever no root reaches is on a cycle, or below one.
static bool find_roots(MrtiSceneReader *r, const MrtiForest *forest)
{
    for (uint32_t item = 0; item < r->count; item++)
        r->items[item].root = MRTI_NONE;
    for (uint32_t root = 0; root < r->count; root++)
        if (mrti_node(forest, root).parent == MRTI_NONE)
            for (uint32_t item = root; item != MRTI_NONE; item = mrti_next_in_tree(forest, item, root))
                r->items[item].root = root;
    for (uint32_t item = 0; item < r->count; item++) {
        if (r->items[item].root != MRTI_NONE)
            continue;
        for (uint32_t step = 0; step < r->count; step++) // So many steps up end on the cycle itself.
            item = forest->nodes[item].parent;
        mrti_scene_at(r, item, NULL);
        return mrti_scene_fail(r, MRT_INVALID, "it is its own ancestor in %s", forest->info->name);
    }
    return true;
}

static bool read_suspended(MrtiSceneReader *r, uint32_t item, int h)
{
    MrtiForest *forest = &r->side->forests[h];
    const char *name;
    json_t *links = mrti_scene_member(r, item, "suspended", JSON_OBJECT), *label;
    json_object_foreach (links, name, label) {
        if (mrti_scene_linked_hierarchy(r, name) != h)
            continue;
        uint32_t parent = mrti_scene_resolve(r, r->labels, label, "entity");
        if (parent == MRTI_NONE)
            return false;
        if (!forest->info->reports_loops) {
            if (mrti_scene_drop(r, forest->info->name, "",
                                "loops are refused now, so its suspended links are gone"))
                continue;
            return mrti_scene_fail(r, MRT_INVALID, "this hierarchy refuses loops");
        }
        if (r->items[parent].root != item || mrti_on_cycle(forest, item))
            return mrti_scene_fail(r, MRT_INVALID,
                                   "only a root's one link into its own tree can be suspended");
        mrti_forest_suspend(forest, item, parent);
    }
    return r->status == MRT_OK;
}

static bool read_links(MrtiSceneReader *r)
{
    for (uint32_t item = 0; !r->gone_nest && item < r->count; item++) {
        mrti_scene_at(r, item, NULL);
        if (r->items[item].outer != MRTI_NONE && !attach(r, r->nest, item, r->items[item].outer))
            return false;
    }
    for (uint32_t item = 0; item < r->count; item++)
        if (!read_named_links(r, item))
            return false;
    for (int h = 0; h < r->schema->hierarchy_count; h++) {
        if (!find_roots(r, &r->side->forests[h]))
            return false;
        for (uint32_t item = 0; item < r->count; item++)
            if (!read_suspended(r, item, h))
                return false;
    }
    return true;
}

/* ---- Writing ---- */

// The parent of a suspended link whose whole cycle is saved, or MRTI_NONE.
static uint32_t suspended_parent(const MrtiSceneWriter *s, const MrtiForest *forest, uint32_t index)
{
    uint32_t parent =
        mrti_node(forest, index).parent == MRTI_NONE ? mrti_requested_parent(forest, index) : MRTI_NONE;
    for (uint32_t up = parent; up != MRTI_NONE; up = forest->nodes[up].parent)
        if (!mrti_entry_of(&s->entities, up))
            return MRTI_NONE;
    return parent;
}

static void find_linked(MrtiSceneWriter *s, uint32_t index)
{
    MRTI_EACH_FOREST (forest, s->world) {
        uint32_t parent = mrti_node(forest, index).parent, requested = suspended_parent(s, forest, index);
        if (forest != s->nest && mrti_entry_of(&s->entities, parent))
            mrti_entry_of(&s->entities, index)->referred_to = true;
        if (requested != MRTI_NONE)
            mrti_entry_of(&s->entities, requested)->referred_to = true;
    }
}

static void write_links(MrtiSceneWriter *s, uint32_t index)
{
    const MrtiWorld *w = s->world;
    MrtiMark section = mrti_output_open_section(&s->out, "links", '{', false);
    MRTI_EACH_FOREST (forest, w) {
        const MrtiEntry *child =
            forest != s->nest ? mrti_first_selected_child(&s->entities, forest, index) : NULL;
        if (!child)
            continue;
        MrtiMark list = mrti_output_open_section(&s->out, forest->info->name, '[', false);
        for (; child; child = mrti_next_selected_sibling(&s->entities, forest, child->index))
            mrti_output_named(&s->out, NULL, child->label);
        mrti_output_close_section(&s->out, list);
    }
    mrti_output_close_section(&s->out, section);

    section = mrti_output_open_section(&s->out, "suspended", '{', false);
    MRTI_EACH_FOREST (forest, w) {
        uint32_t parent = suspended_parent(s, forest, index);
        if (parent != MRTI_NONE)
            mrti_output_named(&s->out, forest->info->name, mrti_entry_of(&s->entities, parent)->label);
    }
    mrti_output_close_section(&s->out, section);
}

MRTI_DEFINE_SCENE_PART(hierarchy, read_links, find_linked, write_links)
