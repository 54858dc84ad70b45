/* A hierarchy in a patch: the entities whose parent or next sibling differs, and the types that are sorted by
 * it. So a change among many siblings names at most three of them. */
#include "extras/patch/stream.h"
#include "hierarchy/load.h"
#include "hierarchy/state.h"
#include "store/packed_state.h"

/// As a next sibling: the link to the parent is suspended.
#define SUSPENDED (MRTI_NONE - 1)

typedef struct TreePosition {
    uint32_t parent, next;
} TreePosition;

static TreePosition position_in(const MrtiWorld *w, const MrtiForest *forest, uint32_t index)
{
    if (index >= w->entities.limit)
        return (TreePosition){MRTI_NONE, MRTI_NONE};
    MrtiNode node = mrti_node(forest, index);
    uint32_t requested = mrti_requested_parent(forest, index);
    return (TreePosition){requested, requested != node.parent ? SUSPENDED : node.next};
}

/* ---- Writing ---- */

static void put_forest(MrtiPatchWriter *out, const MrtiForest *before, const MrtiForest *after)
{
    const MrtiHandles *entities = &out->to->entities;
    uint32_t next = 0;
    MRTI_EACH_BIT (word, entities->alive.summary, entities->limit / 64) {
        uint64_t members =
            mrti_word_below(&before->members, word, out->from->entities.limit) | after->members.words[word];
        for (uint64_t bits = members & entities->alive.words[word]; bits != 0;) {
            uint32_t index = word * 64 + mrti_pop_bit(&bits);
            TreePosition old = position_in(out->from, before, index),
                         new = position_in(out->to, after, index);
            if (old.parent == new.parent && old.next == new.next)
                continue;
            // Adding two makes the numbers that are no index the shortest.
            mrti_put_index(out, &next, index);
            mrti_put_number(out, (uint32_t)(new.parent + 2));
            mrti_put_number(out, (uint32_t)(new.next + 2));
        }
    }
    mrti_put_end(out);
    next = 0;
    MRTI_EACH_ID_STORE (store, out->to)
        if (!store->type->transient && mrti_in_tree_order(store, after))
            mrti_put_index(out, &next, store->id);
    mrti_put_end(out);
}

static void put_forests(MrtiPatchWriter *out)
{
    for (int h = 0; h < out->to->schema->hierarchy_count; h++)
        put_forest(out, &out->from->forests[h], &out->to->forests[h]);
}

/* ---- Reading ---- */

// Each family is linked from its first child, which is the one that follows no other.
static void link_families(MrtiPatchReader *reader, MrtiForest *forest, const TreePosition *positions)
{
    const MrtiHandles *entities = &reader->in.world->entities;
    unsigned char *follows = memset(reader->in.world->scratch_list, 0, entities->limit);
    uint32_t wanted = 0, made = 0;
    MRTI_EACH_MEMBER (index, &entities->alive, entities->limit) {
        wanted += positions[index].parent != MRTI_NONE && positions[index].next != SUSPENDED;
        if (positions[index].next < entities->limit)
            follows[positions[index].next] = true;
    }
    MRTI_EACH_MEMBER (first, &entities->alive, entities->limit) {
        uint32_t parent = positions[first].parent;
        if (parent == MRTI_NONE || positions[first].next == SUSPENDED || follows[first])
            continue;
        for (uint32_t child = first; child != MRTI_NONE; child = positions[child].next, made++)
            if (!mrti_load_child(&reader->in, forest, child, parent))
                return;
    }
    if (mrti_patch_require(reader, made == wanted, "links"))
        mrti_refuse_cycles(&reader->in, forest, made);
}

static void take_positions(MrtiPatchReader *reader, const MrtiForest *before, MrtiForest *after)
{
    MrtiWorld *w = reader->in.world;
    TreePosition *positions = (void *)w->scratch_table;
    MRTI_EACH_MEMBER (index, &w->entities.alive, w->entities.limit)
        positions[index] = position_in(reader->from, before, index);
    MRTI_EACH_LISTED (index, reader, w->entities.limit) {
        positions[index].parent = mrti_take_number(reader, UINT32_MAX) - 2;
        positions[index].next = mrti_take_number(reader, UINT32_MAX) - 2;
    }
    link_families(reader, after, positions);
    MRTI_EACH_MEMBER (index, &w->entities.alive, after->requested_parents ? w->entities.limit : 0)
        if (positions[index].next == SUSPENDED && mrti_load_ok(&reader->in))
            mrti_load_suspended(&reader->in, after, index, positions[index].parent);
}

static bool all_members_live(const MrtiForest *forest, uint32_t limit, const MrtiHandles *entities)
{
    MRTI_EACH_BIT (word, forest->members.summary, limit / 64)
        if (forest->members.words[word] & ~mrti_word_below(&entities->alive, word, entities->limit))
            return false;
    return true;
}

static void take_forest(MrtiPatchReader *reader, const MrtiForest *before, MrtiForest *after)
{
    MrtiWorld *w = reader->in.world;
    MrtiLimits limits = {0, mrti_min(reader->from->entities.limit, w->entities.limit)};
    if (all_members_live(before, reader->from->entities.limit, &w->entities) &&
        mrti_skip_empty_lists(reader, 1))
        mrti_copy_forest(after, before, limits);
    else
        take_positions(reader, before, after);
    MRTI_EACH_LISTED (id, reader, (uint32_t)w->schema->id_count) {
        MrtiStore *store = mrti_store(w, (MrtId)id);
        if (mrti_has_bit(reader->untouched, id) && (store->flags & MRTI_PACKED)) {
            mrti_copy_slots(store, mrti_store(reader->from, (MrtId)id), limits);
            store->keeps_owners = false; // They did not come along.
        }
        mrti_patch_require(reader, !store->type->transient && mrti_load_tree_order(w, store, after),
                           "tree orders");
    }
}

static void take_forest_changes(MrtiPatchReader *reader)
{
    for (int h = 0; h < reader->in.schema->hierarchy_count; h++)
        take_forest(reader, &reader->from->forests[h], &reader->in.world->forests[h]);
}

MRTI_DEFINE_PATCH_PART(hierarchy, put_forests, take_forest_changes)
