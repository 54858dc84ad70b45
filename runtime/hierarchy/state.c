#include "hierarchy/state.h"

#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/save/writer.h"
#include "store/store.h"

/* ---- Copying, writing and comparing ---- */

void mrti_copy_forest(MrtiForest *dst, const MrtiForest *src, MrtiLimits limits)
{
    mrti_copy_bitset(&dst->members, &src->members, limits);
    mrti_copy_bitset(&dst->parents, &src->parents, limits);
    mrti_copy_members(dst->nodes, src->nodes, sizeof *dst->nodes, &src->members, limits.src);
    if (src->requested_parents) {
        mrti_copy_bitset(&dst->on_cycle, &src->on_cycle, limits);
        mrti_copy_members(dst->requested_parents, src->requested_parents, sizeof *dst->requested_parents,
                          &src->on_cycle, limits.src);
    }
}

static void copy_forests(const MrtiCopy *copy)
{
    for (int h = 0; h < copy->src->schema->hierarchy_count; h++)
        mrti_copy_forest(&copy->dst->forests[h], &copy->src->forests[h], copy->entities);
    MRTI_EACH_ID_STORE (to, copy->dst) {
        const MrtiStore *from = mrti_same_store(copy->src, copy->dst, to);
        to->tree_order = NULL;
        if (from->tree_order && mrti_in_tree_order(from, from->tree_order))
            mrti_note_tree_order(to, copy->dst->forests + (from->tree_order - copy->src->forests));
    }
}

static void write_forest(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    const MrtiForest *forest = item;
    const MrtiNode *nodes = forest->nodes;
    uint32_t limit = w->entities.limit;
    if (mrti_bitset_next(&forest->parents, 0, limit) == MRTI_NONE &&
        (!forest->requested_parents || mrti_bitset_next(&forest->on_cycle, 0, limit) == MRTI_NONE))
        return;
    MRTI_EACH_MEMBER (parent, &forest->parents, limit) {
        mrti_write_u32(out, parent);
        for (uint32_t child = nodes[parent].first_child; child != MRTI_NONE; child = nodes[child].next)
            mrti_write_u32(out, child);
        mrti_write_u32(out, MRTI_NONE);
    }
    mrti_write_u32(out, MRTI_NONE);
    MRTI_EACH_MEMBER (child, &forest->on_cycle, forest->requested_parents ? limit : 0) {
        if (nodes[child].parent == MRTI_NONE) {
            mrti_write_u32(out, child);
            mrti_write_u32(out, forest->requested_parents[child]);
        }
    }
    mrti_write_u32(out, MRTI_NONE);
}

static bool is_saved_as_sorted(const MrtiStore *store, const MrtiForest *forest)
{
    return !store->type->transient && mrti_in_tree_order(store, forest);
}

static bool has_sorted_store(const MrtiWorld *w, const MrtiForest *forest)
{
    MRTI_EACH_ID_STORE (store, w)
        if (is_saved_as_sorted(store, forest))
            return true;
    return false;
}

static void write_sorted_stores(MrtiWriter *out, const MrtiWorld *w, const void *forest)
{
    MRTI_EACH_ID_STORE (store, w)
        if (is_saved_as_sorted(store, forest))
            mrti_write_u32(out, store->id);
    mrti_write_u32(out, MRTI_NONE);
}

static void write_forests(MrtiWriter *out, const MrtiWorld *w)
{
    MRTI_EACH_FOREST (forest, w) {
        mrti_write_section(out, MRTI_SECTION_HIERARCHY, forest->info->name, write_forest, w, forest);
        if (has_sorted_store(w, forest))
            mrti_write_section(out, MRTI_SECTION_TREE_ORDER, forest->info->name, write_sorted_stores, w,
                               forest);
    }
}

static bool links_differ(MrtiComparing *c, uint32_t index)
{
    for (int h = 0; h < c->a->schema->hierarchy_count; h++) {
        const MrtiForest *a = &c->a->forests[h], *b = &c->b->forests[h];
        if (mrti_node(a, index).parent != mrti_node(b, index).parent ||
            mrti_requested_parent(a, index) != mrti_requested_parent(b, index))
            return mrti_found_difference(c, a->info->name, "its parent differs");
        if (mrti_node(a, index).next != mrti_node(b, index).next)
            return mrti_found_difference(c, a->info->name, "its next sibling differs");
    }
    return false;
}

static bool tree_orders_differ(MrtiComparing *c)
{
    for (int h = 0; h < c->a->schema->hierarchy_count; h++)
        MRTI_EACH_ID_STORE (a, c->a)
            if (is_saved_as_sorted(a, &c->a->forests[h]) !=
                is_saved_as_sorted(mrti_same_store(c->b, c->a, a), &c->b->forests[h]))
                return mrti_found_difference(c, a->type->name,
                                             "it is sorted into tree order in only one world");
    return false;
}

/* ---- Validating ---- */

static bool is_member(const MrtiWorld *w, const MrtiForest *forest, uint32_t index)
{
    return index < w->entities.limit && mrti_bitset_has(&forest->members, index);
}

static const char *check_children(const MrtiWorld *w, const MrtiForest *forest, uint32_t parent)
{
    const MrtiNode *nodes = forest->nodes;
    uint32_t count = 0, last = MRTI_NONE;
    for (uint32_t child = nodes[parent].first_child; child != MRTI_NONE; child = nodes[child].next) {
        MRTI_REQUIRE(is_member(w, forest, child) && nodes[child].parent == parent,
                     "a child has the wrong parent");
        MRTI_REQUIRE(count == 0 || nodes[child].previous == last, "a child has the wrong previous sibling");
        MRTI_REQUIRE(++count <= nodes[parent].child_count, "a parent has too many children");
        last = child;
    }
    MRTI_REQUIRE(mrti_bitset_has(&forest->parents, parent) == (count != 0), "the set of parents is wrong");
    MRTI_REQUIRE(count == nodes[parent].child_count, "a parent has too few children");
    MRTI_REQUIRE(count == 0 || nodes[nodes[parent].first_child].previous == last, "a last child is lost");
    return NULL;
}

static const char *check_forest(const MrtiWorld *w, const MrtiForest *forest)
{
    uint32_t members, on_cycles = 0;
    MRTI_PASS_ON(mrti_validate_set(&w->entities, &forest->members, &members));
    if (forest->requested_parents)
        MRTI_PASS_ON(mrti_validate_set(&w->entities, &forest->on_cycle, &on_cycles));
    MRTI_EACH_MEMBER (index, &forest->members, w->entities.limit)
        MRTI_PASS_ON(check_children(w, forest, index));
    MRTI_EACH_MEMBER (root, &forest->members, w->entities.limit) {
        if (forest->nodes[root].parent != MRTI_NONE)
            continue;
        for (uint32_t index = root; index != MRTI_NONE; index = mrti_next_in_tree(forest, index, root))
            members--;
        uint32_t up = mrti_requested_parent(forest, root);
        MRTI_REQUIRE(up == MRTI_NONE || mrti_forest_root(forest, up) == root,
                     "a link is suspended without a loop");
        for (; up != MRTI_NONE; up = forest->nodes[up].parent, on_cycles--)
            MRTI_REQUIRE(mrti_on_cycle(forest, up), "an entity on a loop is not marked");
    }
    MRTI_REQUIRE(members == 0, "an entity hangs from no root");
    MRTI_REQUIRE(on_cycles == 0, "an entity is marked as on a loop that is gone");
    return NULL;
}

static const char *validate_forests(const MrtiWorld *w)
{
    MRTI_EACH_FOREST (forest, w)
        MRTI_PASS_ON(check_forest(w, forest));
    return NULL;
}

/* ---- Cloning ---- */

static MrtStatus include_descendants(MrtiCloning *c)
{
    MrtStatus status = MRT_OK;
    for (uint32_t place = 0; place < c->count; place++) {
        MRTI_EACH_FOREST (forest, c->src) {
            uint32_t child =
                forest->info->orphans ? MRTI_NONE : mrti_node(forest, c->originals[place]).first_child;
            for (; status == MRT_OK && child != MRTI_NONE; child = forest->nodes[child].next)
                status = mrti_clone_include(c, child);
        }
    }
    return status;
}

// Links among the clones are kept, but for any that would give the top a parent.
static void copy_links(const MrtiCloning *c, const MrtiForest *from, MrtiForest *to)
{
    for (uint32_t place = 0; place < c->count; place++) {
        // Siblings are linked when the first of them is reached, so a parent none of whose children is cloned
        // costs nothing, however many it has.
        uint32_t parent = mrti_node(from, c->originals[place]).parent;
        if (parent == MRTI_NONE || mrti_node(to, c->clones[place]).parent != MRTI_NONE)
            continue;
        uint32_t new_parent = mrti_clone_of(c, parent);
        uint32_t child = new_parent != MRTI_NONE ? from->nodes[parent].first_child : MRTI_NONE;
        for (; c->originals[place] != c->top && child != MRTI_NONE; child = from->nodes[child].next)
            if (child != c->top && mrti_clone_of(c, child) != MRTI_NONE)
                mrti_forest_attach(to, mrti_clone_of(c, child), new_parent, MRTI_NONE);
    }
    for (uint32_t place = 0; from->requested_parents && place < c->count; place++) {
        uint32_t original = c->originals[place],
                 parent = mrti_clone_of(c, mrti_requested_parent(from, original));
        if (original == c->top || parent == MRTI_NONE || mrti_node(from, original).parent != MRTI_NONE)
            continue;
        if (mrti_forest_would_cycle(to, c->clones[place], parent))
            mrti_forest_suspend(to, c->clones[place], parent);
        else
            mrti_forest_attach(to, c->clones[place], parent, MRTI_NONE);
    }
}

static void clone_links(MrtiCloning *c)
{
    for (int h = 0; h < c->src->schema->hierarchy_count; h++)
        copy_links(c, &c->src->forests[h], &c->dst->forests[h]);
    for (uint32_t i = 0; c->merge && !mrt_is_null(c->merge->parent) && i < c->count; i++) {
        MrtiForest *forest = &c->dst->forests[c->merge->hierarchy];
        if (mrti_requested_parent(forest, c->clones[i]) == MRTI_NONE)
            mrti_forest_attach(forest, c->clones[i], c->merge->parent.index, MRTI_NONE);
    }
}

MRTI_DEFINE_STATE_PART(hierarchy, NULL, copy_forests, write_forests, links_differ, tree_orders_differ,
                       validate_forests, include_descendants, NULL, clone_links)
