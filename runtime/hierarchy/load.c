#include "extras/load/loader.h"
#include "hierarchy/forest.h"
#include "store/store.h"

static bool is_alive(const MrtiLoader *in, uint32_t index)
{
    return index < in->world->entities.limit && mrti_bitset_has(&in->world->entities.alive, index);
}

static bool is_living_root(const MrtiLoader *in, const MrtiForest *forest, uint32_t index)
{
    return is_alive(in, index) && mrti_node(forest, index).parent == MRTI_NONE &&
           !mrti_on_cycle(forest, index);
}

// Checking each link for a cycle would take quadratic time. Instead, every child must be below some root.
static void read_forest(MrtiLoader *in, MrtiForest *forest, const char *name)
{
    uint32_t links = 0;
    for (uint32_t parent; (parent = mrti_read_index(in)) != MRTI_NONE;)
        for (uint32_t child; (child = mrti_read_index(in)) != MRTI_NONE; links++)
            if (mrti_load_require(in, is_alive(in, parent) && is_living_root(in, forest, child), "links"))
                mrti_forest_attach(forest, child, parent, MRTI_NONE);
    MRTI_EACH_MEMBER (root, &forest->members, in->world->entities.limit)
        for (uint32_t index = root; forest->nodes[root].parent == MRTI_NONE &&
                                    (index = mrti_next_in_tree(forest, index, root)) != MRTI_NONE;)
            links--;
    mrti_load_require(in, links == 0, "links");
    bool loses_cycles = false;
    for (uint32_t child; (child = mrti_read_index(in)) != MRTI_NONE;) {
        uint32_t parent = mrti_read_index(in);
        if (!forest->requested_parents)
            loses_cycles = true;
        else if (mrti_load_require(in,
                                   is_living_root(in, forest, child) && is_alive(in, parent) &&
                                       mrti_forest_root(forest, parent) == child,
                                   "links"))
            mrti_forest_suspend(forest, child, parent);
    }
    if (loses_cycles)
        mrti_load_drop(in, name, "", "loops are refused now, so its suspended links are gone");
}

static bool lies_in_tree_order(const MrtiWorld *w, const MrtiStore *store, const MrtiForest *forest)
{
    if (!(store->flags & MRTI_PACKED) || store->handles != &w->entities || store->used != store->count)
        return false;
    uint32_t rank = 0;
    MRTI_EACH_IN_TREE_ORDER (index, forest, w)
        if (mrti_bitset_has(&store->present, index) && store->slots[index] != rank++)
            return false;
    return true;
}

// Slices rely on the order, so it is checked. It may be gone for a good reason, such as a change of layout.
static void read_sorted_stores(MrtiLoader *in, const MrtiForest *forest)
{
    for (uint32_t number, least = 0; (number = mrti_read_index(in)) != MRTI_NONE; least = number + 1) {
        if (!mrti_load_require(in, number >= least && number < in->type_count, "tree orders"))
            return;
        MrtiStore *store = mrti_store_for(in, &in->types[number]);
        if (store && lies_in_tree_order(in->world, store, forest)) {
            mrti_keep_owners(store);
            mrti_note_tree_order(store, forest);
        }
    }
}

static void read_forests(MrtiLoader *in)
{
    MRTI_EACH_FOREST (forest, in->world) {
        const MrtiSection *section =
            mrti_open_section(in, MRTI_SECTION_HIERARCHY, forest->info->name, forest->info->was);
        if (section)
            read_forest(in, forest, section->name);
        if (mrti_open_section(in, MRTI_SECTION_TREE_ORDER, forest->info->name, forest->info->was))
            read_sorted_stores(in, forest);
    }
}

MRTI_DEFINE_LOAD_PART(hierarchy, read_forests)
