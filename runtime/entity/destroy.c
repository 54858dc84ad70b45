#include "destroy.h"

#include "handles.h"
#include "hooks.h"
#include "links.h"
#include "mortise/internal/calls.h"
#include "propagate.h"
#include "report.h"

/* ---- Freeing, a word of entities at a time ---- */

static void erase_values(MrtiStore *store, uint32_t word, uint64_t bits)
{
    if (store->transform)
        mrti_propagate_remove(store->transform, word, bits);
    mrti_mark_absent(store, word, bits);
    store->count -= mrti_count_bits(bits);
    while ((store->flags & (MRTI_PACKED | MRTI_HOOKED)) && bits != 0) {
        uint32_t index = word * 64 + mrti_pop_bit(&bits);
        if (store->flags & MRTI_PACKED)
            mrti_free_slot(store, index);
        if (store->flags & MRTI_HOOKED)
            store->phases[index] = MRTI_SETTLED;
    }
}

// The entities must have no links left.
static void free_entities(MrtiWorld *w, uint32_t word, uint64_t bits)
{
    MRTI_EACH_BIT (id, mrti_candidate_types(&w->entities, word * 64), (uint32_t)w->schema->id_count) {
        MrtiStore *store = mrti_store(w, (MrtId)id);
        if (store->present.words[word] & bits)
            erase_values(store, word, store->present.words[word] & bits);
    }
    if (w->any_doomed)
        mrti_bitset_discard(&w->doomed, word, bits);
    mrti_handles_release_word(&w->entities, word, bits);
}

// The same for one entity that has no hooks or transforms. `types` is a mask that holds all of its own.
MRTI_INLINE void free_plain_entity(MrtiWorld *w, uint32_t index, const uint64_t *types, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t ids = types[word]; ids != 0;) {
            MrtiStore *store = mrti_store(w, (MrtId)(word * 64 + mrti_pop_bit(&ids)));
            if (mrti_bitset_has(&store->present, index))
                mrti_slotmap_erase(store, index, store->flags);
        }
    }
    if (MRTI_UNLIKELY(w->any_doomed))
        mrti_bitset_discard(&w->doomed, index / 64, mrti_bit(index));
    mrti_handles_release(&w->entities, index);
}

/* ---- Finding the victims, and running their hooks ---- */

static void dismiss_values(MrtiWorld *w, uint32_t index)
{
    MRTI_EACH_BIT (id, mrti_candidate_types(&w->entities, index), (uint32_t)w->schema->id_count) {
        MrtiStore *store = mrti_store(w, (MrtId)id);
        if ((store->flags & MRTI_HOOKED) && mrti_bitset_has(&store->present, index))
            mrti_hooks_dismiss(w, store, index);
    }
}

// The next child that cascades from `parent` and is not dying yet, over all hierarchies: the first, or the
// one after the child `after`.
static uint32_t next_victim(const MrtiWorld *w, uint32_t parent, uint32_t after)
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

// A search in depth, whose stack grows down from the far end of the list. No entity is in both, so they fit.
static void condemn_children_first(MrtiWorld *w, uint32_t index)
{
    uint32_t *bottom = w->victims + w->entities.limit, *top = bottom;
    do {
        uint32_t finished = MRTI_NONE;
        if (index != MRTI_NONE) {
            mrti_bitset_add(&w->dying, index);
            *--top = index;
        } else {
            finished = *top++;
            w->victims[w->victim_count++] = finished;
        }
        index = top != bottom ? next_victim(w, *top, finished) : MRTI_NONE;
    } while (top != bottom);
}

// A search in breadth over first children and next siblings, whose queue is the list itself. It writes each
// link to the end of the list and counts only those that exist, because a branch on them would be a guess.
static void condemn_tree(MrtiWorld *w, const MrtiForest *forest, uint32_t top)
{
    uint32_t *victims = w->victims, count = 1;
    victims[0] = top;
    victims[1] = mrti_node(forest, top).first_child;
    count += victims[1] != MRTI_NONE;
    mrti_bitset_add(&w->dying, top);
    for (uint32_t next = 1; next < count; next++) {
        uint32_t index = victims[next], child = forest->nodes[index].first_child,
                 sibling = forest->nodes[index].next;
        mrti_bitset_add(&w->dying, index);
        victims[count] = child;
        count += child != MRTI_NONE;
        victims[count] = sibling;
        count += sibling != MRTI_NONE;
    }
    w->victim_count = count;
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

// Only a hook can tell in which order the victims go, and within one tree none can be met twice.
void mrti_condemn(MrtiWorld *w, uint32_t index)
{
    const MrtiForest *forest = w->any_hooks || w->victim_count != 0 ? NULL : sole_cascade(w);
    if (forest)
        condemn_tree(w, forest, index);
    else if (!mrti_dying(w, index))
        condemn_children_first(w, index);
}

void mrti_finish_destroys(MrtiWorld *w)
{
    if (w->callbacks != 0)
        return;
    for (uint32_t i = 0; w->any_hooks && i < w->victim_count; i++)
        dismiss_values(w, w->victims[i]);
    mrti_unlink_victims(w);
    for (uint32_t i = 0; i < w->victim_count; i++) {
        uint32_t word = w->victims[i] / 64;
        uint64_t bits = w->dying.words[word];
        if (bits == 0)
            continue;
        for (int h = 0; h < w->schema->hierarchy_count; h++)
            mrti_forest_forget(&w->forests[h], word, bits);
        free_entities(w, word, bits);
        mrti_bitset_remove_word(&w->dying, word, bits);
    }
    w->victim_count = 0;
}

/* ---- The calls ---- */

static MRTI_APART MrtStatus destroy_any(MrtiWorld *w, MrtEntity e)
{
    if (!mrti_alive(&w->entities, e))
        return mrti_refuse(w, MRT_DEAD, e, "destroy", "an entity");
    if (w->frozen)
        return mrti_refuse(w, MRT_BUSY, e, "destroy", "an entity");
    mrti_condemn(w, e.index);
    mrti_finish_destroys(w);
    return MRT_OK;
}

// Most entities have no hooks, transforms or links, and need no list of victims.
MRTI_INLINE MrtStatus destroy(MrtiWorld *w, MrtEntity e, uint32_t words)
{
    if (w->callbacks != 0 || !mrti_alive(&w->entities, e))
        return destroy_any(w, e);
    const uint64_t *types = w->entities.occupancy + (size_t)(e.index / 64) * words;
    for (uint32_t word = 0; word < words; word++)
        if (types[word] & w->watched_ids[word])
            return destroy_any(w, e);
    for (int h = 0; h < w->schema->hierarchy_count; h++)
        if (mrti_bitset_has(&w->forests[h].members, e.index))
            return destroy_any(w, e);
    free_plain_entity(w, e.index, types, words);
    return MRT_OK;
}

static MRTI_APART MrtStatus destroy_with_wide_masks(MrtiWorld *w, MrtEntity e)
{
    return destroy(w, e, w->entities.mask_words);
}

MrtStatus mrti_entity_destroy(MrtiWorld *w, MrtEntity e)
{
    return w->entities.mask_words == 1 ? destroy(w, e, 1) : destroy_with_wide_masks(w, e);
}

MrtStatus mrti_entity_destroy_later(MrtiWorld *w, MrtEntity e)
{
    if (!mrti_alive(&w->entities, e))
        return mrti_refuse(w, MRT_DEAD, e, "mark", "an entity for the sweep");
    mrti_or_shared(&w->doomed.words[e.index / 64], mrti_bit(e.index));
    mrti_or_shared(&w->doomed.summary[e.index / 64 / 64], mrti_bit(e.index / 64));
    mrti_store_shared(&w->any_doomed, true);
    return MRT_OK;
}

MrtStatus mrti_world_sweep(MrtiWorld *w)
{
    if (w->frozen)
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "sweep", "the world");
    // A hook may mark an entity that the pass has gone by, so passes go on until none is left.
    while (w->any_doomed) {
        MRTI_EACH_MEMBER (index, &w->doomed, w->entities.limit) {
            mrti_bitset_remove(&w->doomed, index);
            mrti_entity_destroy(w, mrti_handle_at(&w->entities, index));
        }
        w->any_doomed = mrti_bitset_next(&w->doomed, 0, w->entities.limit) != MRTI_NONE;
    }
    return MRT_OK;
}
