#include "destroy.h"

#include "handles.h"
#include "hooks.h"
#include "links.h"
#include "mortise/internal/calls.h"
#include "propagate.h"
#include "report.h"

// With `plain` set, the entity is known to have only plain types, and no links.
MRTI_INLINE void free_as(MrtiWorld *w, uint32_t index, uint32_t words, bool plain)
{
    const uint64_t *types = w->entities.occupancy + (size_t)(index / 64) * words;
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t ids = types[word]; ids != 0;) {
            MrtiStore *store = mrti_store(w, (MrtId)(word * 64 + mrti_pop_bit(&ids)));
            if (!mrti_bitset_has(&store->present, index))
                continue;
            if (!plain && store->transform)
                mrti_propagate_remove(store->transform, index);
            if (!plain && (store->flags & MRTI_HOOKED))
                store->phases[index] = MRTI_SETTLED;
            mrti_slotmap_erase(store, index, store->flags);
        }
    }
    if (!plain)
        mrti_link_leave(w, index);
    if (MRTI_UNLIKELY(w->any_doomed) && mrti_bitset_has(&w->doomed, index))
        mrti_bitset_remove(&w->doomed, index);
    mrti_handles_release(&w->entities, index);
}

static void free_entity(MrtiWorld *w, uint32_t index)
{
    free_as(w, index, w->entities.mask_words, false);
}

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
void mrti_condemn(MrtiWorld *w, uint32_t index)
{
    if (mrti_dying(w, index))
        return;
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

void mrti_finish_destroys(MrtiWorld *w)
{
    if (w->callbacks != 0)
        return;
    for (uint32_t i = 0; w->any_hooks && i < w->victim_count; i++)
        dismiss_values(w, w->victims[i]);
    for (uint32_t i = 0; i < w->victim_count; i++) {
        mrti_bitset_remove(&w->dying, w->victims[i]);
        free_entity(w, w->victims[i]);
    }
    w->victim_count = 0;
}

static MRTI_APART MrtStatus destroy_any(MrtiWorld *w, MrtEntity e)
{
    if (!mrti_alive(&w->entities, e))
        return mrti_refuse(w, MRT_DEAD, e, "destroy", "an entity");
    if (w->frozen)
        return mrti_refuse(w, MRT_BUSY, e, "destroy", "an entity");
    if (w->callbacks == 0 && !w->any_hooks && next_victim(w, e.index, MRTI_NONE) == MRTI_NONE) {
        free_entity(w, e.index);
    } else {
        mrti_condemn(w, e.index);
        mrti_finish_destroys(w);
    }
    return MRT_OK;
}

MrtStatus mrti_entity_destroy(MrtiWorld *w, MrtEntity e)
{
    if (w->callbacks != 0 || w->entities.mask_words != 1 || !mrti_alive(&w->entities, e) ||
        (w->entities.occupancy[e.index / 64] & ~w->plain_ids[0]) != 0)
        return destroy_any(w, e);
    for (int h = 0; h < w->schema->hierarchy_count; h++)
        if (mrti_bitset_has(&w->forests[h].members, e.index))
            return destroy_any(w, e);
    free_as(w, e.index, 1, true);
    return MRT_OK;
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
