/* The memory of hierarchies, and their part in a destroy. */
#include "base/subsystem.h"

#include "base/guard.h"
#include "hierarchy/forest.h"

/* ---- Finding what dies with an entity ---- */

// The next child that cascades from `parent` and is not dying yet, over all hierarchies: the first, or the
// one after the child `after`.
static uint32_t next_to_cascade(const MrtiWorld *w, uint32_t parent, uint32_t after)
{
    for (int h = 0; h < w->schema->hierarchy_count; h++) {
        const MrtiForest *forest = &w->forests[h];
        if (forest->info->orphans || (after != MRTI_NONE && mrti_node(forest, after).parent != parent))
            continue;
        uint32_t child =
            after != MRTI_NONE ? forest->nodes[after].next : mrti_node(forest, parent).first_child;
        while (child != MRTI_NONE && mrti_bitset_has(&w->dying, child))
            child = forest->nodes[child].next;
        if (child != MRTI_NONE)
            return child;
        after = MRTI_NONE;
    }
    return MRTI_NONE;
}

// A depth-first search, whose stack grows down from the far end of the queue. No entity is in both, so they
// fit.
static void queue_children_first(MrtiWorld *w, uint32_t index)
{
    uint32_t *bottom = w->destroy_queue + w->entities.limit, *top = bottom;
    do {
        uint32_t finished = MRTI_NONE;
        if (index != MRTI_NONE) {
            mrti_bitset_add(&w->dying, index);
            *--top = index;
        } else {
            finished = *top++;
            w->destroy_queue[w->destroy_count++] = finished;
        }
        index = top != bottom ? next_to_cascade(w, *top, finished) : MRTI_NONE;
    } while (top != bottom);
}

// A breadth-first search over first children and next siblings, that needs no queue but the destroy queue. It
// writes each link to the end of the queue and counts only those that exist, because a branch on them would
// mispredict.
static void queue_tree(MrtiWorld *w, const MrtiForest *forest, uint32_t top)
{
    uint32_t *queue = w->destroy_queue, count = 1;
    queue[0] = top;
    queue[1] = mrti_node(forest, top).first_child;
    count += queue[1] != MRTI_NONE;
    mrti_bitset_add(&w->dying, top);
    for (uint32_t next = 1; next < count; next++) {
        uint32_t index = queue[next], child = forest->nodes[index].first_child,
                 sibling = forest->nodes[index].next;
        mrti_bitset_add(&w->dying, index);
        queue[count] = child;
        count += child != MRTI_NONE;
        queue[count] = sibling;
        count += sibling != MRTI_NONE;
    }
    w->destroy_count = count;
}

// The one hierarchy that cascades, or NULL if there is not exactly one.
static const MrtiForest *sole_cascade(const MrtiWorld *w)
{
    const MrtiForest *sole = NULL;
    int count = 0;
    for (int h = 0; h < w->schema->hierarchy_count; h++) {
        count += !w->forests[h].info->orphans;
        sole = w->forests[h].info->orphans ? sole : &w->forests[h];
    }
    return count == 1 ? sole : NULL;
}

// Only a hook can tell in which order entities go, and within one tree none can be met twice.
static void queue_cascade(MrtiWorld *w, uint32_t index)
{
    const MrtiForest *forest = w->any_hooks || w->destroy_count != 0 ? NULL : sole_cascade(w);
    if (forest)
        queue_tree(w, forest, index);
    else
        queue_children_first(w, index);
}

/* ---- Unlinking ---- */

static void cut_from_parent(MrtiWorld *w, MrtiForest *forest, uint32_t child)
{
    uint32_t relinked[] = {child, mrti_forest_cut(forest, child)};
    for (size_t i = 0; forest->on_relink && i < 2 && relinked[i] != MRTI_NONE; i++)
        forest->on_relink(w, forest, relinked[i], !mrti_dying(w, relinked[i]));
}

static void unlink_dying(MrtiWorld *w)
{
    MRTI_EACH_FOREST (forest, w) {
        // Where every child dies with its parent, the only link from the dying to the living is to a parent.
        bool spares_children = forest->info->orphans || forest->info->reports_loops;
        for (const uint32_t *dying = w->destroy_queue; dying < w->destroy_queue + w->destroy_count; dying++) {
            uint32_t parent = mrti_requested_parent(forest, *dying);
            if (parent != MRTI_NONE && (spares_children || !mrti_bitset_has(&w->dying, parent)))
                cut_from_parent(w, forest, *dying);
            while (spares_children && mrti_bitset_has(&forest->parents, *dying))
                cut_from_parent(w, forest, forest->nodes[*dying].first_child);
        }
    }
}

static void forget_nodes(MrtiWorld *w, uint32_t word, uint64_t bits)
{
    MRTI_EACH_FOREST (forest, w) {
        forest->version += (forest->parents.words[word] & bits) != 0;
        mrti_bitset_discard(&forest->members, word, bits);
        mrti_bitset_discard(&forest->parents, word, bits);
    }
}

/* ---- Memory ---- */

static void lay_out_forests(MrtiLayout *layout, MrtiWorld *w)
{
    w->forests = mrti_layout_array(layout, mrti_fixed_length((uint32_t)w->schema->hierarchy_count),
                                   sizeof *w->forests);
    for (int h = 0; !layout->failed && h < w->schema->hierarchy_count; h++) {
        MrtiForest unplaced, *forest = layout->base ? &w->forests[h] : &unplaced;
        forest->info = &w->schema->hierarchies[h];
        forest->members = mrti_layout_bitset(layout, layout->entities);
        forest->parents = mrti_layout_bitset(layout, layout->entities);
        forest->nodes = mrti_layout_array(layout, layout->entities, sizeof *forest->nodes);
        if (forest->info->reports_loops) {
            forest->on_cycle = mrti_layout_bitset(layout, layout->entities);
            forest->requested_parents = mrti_layout_array(layout, layout->entities, sizeof(uint32_t));
        }
    }
}

static void init_forests(MrtiWorld *w)
{
    w->queue_cascade = queue_cascade;
    MRTI_EACH_FOREST (forest, w) {
        forest->slow_destroy_entry = (MrtiSetList){&forest->members, w->slow_destroy_sets};
        w->slow_destroy_sets = &forest->slow_destroy_entry;
    }
}

MRTI_DEFINE_SUBSYSTEM(hierarchy, lay_out_forests, init_forests, unlink_dying, forget_nodes, NULL)
