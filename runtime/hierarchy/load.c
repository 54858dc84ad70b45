#include "hierarchy/load.h"

#include "store/store.h"

/* ---- Checks ---- */

static bool may_link_root(MrtiLoader *in, const MrtiForest *forest, uint32_t child, uint32_t parent)
{
    const MrtiHandles *entities = &in->world->entities;
    return mrti_load_require(in,
                             mrti_index_alive(entities, child) && mrti_index_alive(entities, parent) &&
                                 mrti_node(forest, child).parent == MRTI_NONE &&
                                 !mrti_on_cycle(forest, child),
                             "links");
}

bool mrti_load_child(MrtiLoader *in, MrtiForest *forest, uint32_t child, uint32_t parent)
{
    if (!may_link_root(in, forest, child, parent))
        return false;
    mrti_forest_attach(forest, child, parent, MRTI_NONE);
    return true;
}

// Every child must be below some root.
void mrti_refuse_cycles(MrtiLoader *in, const MrtiForest *forest, uint32_t count)
{
    MRTI_EACH_MEMBER (root, &forest->members, in->world->entities.limit)
        for (uint32_t index = root; forest->nodes[root].parent == MRTI_NONE &&
                                    (index = mrti_next_in_tree(forest, index, root)) != MRTI_NONE;)
            count--;
    mrti_load_require(in, count == 0, "links");
}

void mrti_load_suspended(MrtiLoader *in, MrtiForest *forest, uint32_t child, uint32_t parent)
{
    if (may_link_root(in, forest, child, parent) &&
        mrti_load_require(in, mrti_forest_root(forest, parent) == child, "links"))
        mrti_forest_suspend(forest, child, parent);
}

bool mrti_load_tree_order(const MrtiWorld *w, MrtiStore *store, const MrtiForest *forest)
{
    if (!(store->flags & MRTI_PACKED) || store->handles != &w->entities || store->used != store->count)
        return false;
    uint32_t rank = 0;
    MRTI_EACH_IN_TREE_ORDER (index, forest, w)
        if (mrti_bitset_has(&store->present, index) && store->slots[index] != rank++)
            return false;
    mrti_keep_owners(store);
    mrti_note_tree_order(store, forest);
    return true;
}

/* ---- A save's sections ---- */

static void read_forest(MrtiLoader *in, MrtiForest *forest, const char *name)
{
    uint32_t links = 0;
    for (uint32_t parent; (parent = mrti_read_index(in)) != MRTI_NONE;)
        for (uint32_t child; (child = mrti_read_index(in)) != MRTI_NONE; links++)
            mrti_load_child(in, forest, child, parent);
    mrti_refuse_cycles(in, forest, links);
    bool loses_cycles = false;
    for (uint32_t child; (child = mrti_read_index(in)) != MRTI_NONE;) {
        uint32_t parent = mrti_read_index(in);
        if (!forest->requested_parents)
            loses_cycles = true;
        else
            mrti_load_suspended(in, forest, child, parent);
    }
    if (loses_cycles)
        mrti_load_drop(in, name, "", "loops are refused now, so its suspended links are gone");
}

// The order may be gone for a good reason, such as a change of layout.
static void read_sorted_stores(MrtiLoader *in, const MrtiForest *forest)
{
    for (uint32_t number, least = 0; (number = mrti_read_index(in)) != MRTI_NONE; least = number + 1) {
        if (!mrti_load_require(in, number >= least && number < in->type_count, "tree orders"))
            return;
        MrtiStore *store = mrti_store_for(in, &in->types[number]);
        if (store)
            mrti_load_tree_order(in->world, store, forest);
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
