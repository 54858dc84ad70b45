/* Putting entities in tree order, and moving their links. */
#include "extras/compact/compact.h"

#include "hierarchy/forest.h"

// The roots are sorted first, so that parents tend to come before children of other types too.
static void order_by_forest(MrtiOrdering *o, const MrtiForest *forest)
{
    uint32_t roots = 0, count = 0;
    for (uint32_t i = 0; i < o->count; i++)
        if (mrti_node(forest, o->indexes[i]).parent == MRTI_NONE)
            o->indexes[roots++] = o->indexes[i];
    if (roots == o->count)
        return;
    mrti_order_leaders(o, o->indexes, roots, o->spare);
    for (const uint32_t *root = o->spare; root != o->spare + roots; root++)
        for (uint32_t index = *root; index != MRTI_NONE; index = mrti_next_in_tree(forest, index, *root))
            o->indexes[count++] = index;
}

// Each pass keeps the order of its roots, so the hierarchy that matters most goes last.
static void order_by_forests(MrtiOrdering *o)
{
    const MrtiSchema *schema = o->world->schema;
    int leading = schema->transform_count != 0 ? schema->transforms[0].hierarchy : 0;
    for (int h = schema->hierarchy_count; h-- > 0;)
        if (h != leading)
            order_by_forest(o, &o->world->forests[h]);
    order_by_forest(o, &o->world->forests[leading]);
}

static void move_suspended_links(const MrtiCompaction *c, MrtiForest *forest)
{
    MRTI_EACH_MEMBER (index, &forest->on_cycle, c->limit)
        if (forest->nodes[index].parent == MRTI_NONE)
            forest->requested_parents[index] = c->new_indexes[forest->requested_parents[index]];
    mrti_compact_array(c, forest->requested_parents, sizeof *forest->requested_parents, &forest->on_cycle);
    mrti_compact_set(c, &forest->on_cycle);
}

static void move_forests(MrtiCompaction *c)
{
    MRTI_EACH_FOREST (forest, c->world) {
        if (forest->requested_parents)
            move_suspended_links(c, forest);
        MRTI_EACH_MEMBER (index, &forest->members, c->limit) {
            MrtiNode *node = &forest->nodes[index];
            node->parent = mrti_new_index(c, node->parent);
            node->first_child = mrti_new_index(c, node->first_child);
            node->next = mrti_new_index(c, node->next);
            node->previous = mrti_new_index(c, node->previous);
        }
        mrti_compact_array(c, forest->nodes, sizeof *forest->nodes, &forest->members);
        mrti_compact_set(c, &forest->members);
        mrti_compact_set(c, &forest->parents);
        forest->version++;
    }
}

MRTI_DEFINE_COMPACT_PART(hierarchy, order_by_forests, move_forests, NULL, NULL)
