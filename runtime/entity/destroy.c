#include "entity/destroy.h"

#include <string.h>

#include "base/guard.h"
#include "base/report.h"
#include "base/subsystem.h"
#include "handles/handles.h"
#include "store/hooks.h"

enum { PER_SUMMARY_WORD = 64 * 64 };

// Frees entities whose hooks have run and that no subsystem has linked. `plain` is for one entity whose
// types have no hooks or extension.
MRTI_INLINE void free_entities(MrtiWorld *w, MrtiIndexes dead, uint32_t mask_words, bool plain)
{
    const uint64_t *types = w->entities.occupancy + (size_t)dead.word * mask_words;
    for (uint32_t word = 0; word < mask_words; word++) {
        for (uint64_t ids = types[word]; ids != 0;) {
            MrtiStore *store = mrti_store(w, (MrtId)(word * 64 + mrti_pop_bit(&ids)));
            uint64_t owners = store->present.words[dead.word] & dead.bits;
            if (owners != 0 && plain)
                mrti_store_erase(store, dead, store->flags & MRTI_PACKED);
            else if (owners != 0)
                mrti_store_erase_any(store, mrti_indexes(dead.word, owners));
        }
    }
    if (MRTI_UNLIKELY(w->any_deferred))
        mrti_bitset_discard(&w->deferred, dead.word, dead.bits);
    mrti_handles_release_word(&w->entities, dead.word, dead.bits);
}

void mrti_queue_destroy(MrtiWorld *w, uint32_t index)
{
    if (mrti_dying(w, index))
        return;
    if (w->queue_cascade) {
        w->queue_cascade(w, index);
    } else {
        mrti_bitset_add(&w->dying, index);
        w->destroy_queue[w->destroy_count++] = index;
    }
}

void mrti_finish_destroys(MrtiWorld *w)
{
    if (w->destroy_count == 0 || !mrti_may(w, MRTI_WHOLE_WORLD))
        return;
    for (uint32_t i = 0; w->any_hooks && i < w->destroy_count; i++)
        w->hooks->run_entity_removed(w, w->destroy_queue[i]);
    MRTI_CALL_SUBSYSTEMS(w, unlink_dying, w);
    for (uint32_t i = 0; i < w->destroy_count; i++) {
        uint32_t word = w->destroy_queue[i] / 64;
        if (w->dying.words[word] == 0)
            continue;
        MRTI_CALL_SUBSYSTEMS(w, forget, w, word, w->dying.words[word]);
        free_entities(w, mrti_indexes(word, w->dying.words[word]), w->entities.mask_words, false);
        mrti_bitset_remove_word(&w->dying, word, UINT64_MAX);
    }
    w->destroy_count = 0;
}

static MRTI_NOINLINE MrtStatus destroy_any(MrtiWorld *w, MrtEntity e)
{
    if (!mrti_alive(&w->entities, e))
        return mrti_refuse(w, MRT_DEAD, e, "destroy", "an entity");
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_refuse(w, MRT_BUSY, e, "destroy", "an entity");
    mrti_queue_destroy(w, e.index);
    mrti_finish_destroys(w);
    return MRT_OK;
}

// Most entities have no hooks, transforms or links, and need not be queued.
MrtStatus mrti_entity_destroy(MrtiWorld *w, MrtEntity e)
{
    uint32_t words = w->entities.mask_words;
    if (w->forbidden || !mrti_alive(&w->entities, e))
        return destroy_any(w, e);
    const uint64_t *types = w->entities.occupancy + (size_t)(e.index / 64) * words;
    for (uint32_t word = 0; word < words; word++)
        if (types[word] & w->slow_destroy_mask[word])
            return destroy_any(w, e);
    for (const MrtiSetList *linked = w->slow_destroy_sets; linked; linked = linked->next)
        if (mrti_bitset_has(linked->set, e.index))
            return destroy_any(w, e);
    free_entities(w, mrti_one_index(e.index), words, true);
    return MRT_OK;
}

MrtStatus mrti_entity_destroy_later(MrtiWorld *w, MrtEntity e)
{
    if (!mrti_alive(&w->entities, e) || !mrti_may(w, MRTI_DEFER))
        return mrti_refuse(w, mrti_may(w, MRTI_DEFER) ? MRT_DEAD : MRT_BUSY, e, "mark",
                           "an entity for the sweep");
    mrti_or_shared(&w->deferred.words[e.index / 64], mrti_bit(e.index));
    mrti_or_shared(&w->deferred.summary[e.index / 64 / 64], mrti_bit(e.index / 64));
    uint32_t word = e.index / PER_SUMMARY_WORD;
    if (!(mrti_load_shared(&w->unswept[word / 64]) & mrti_bit(word))) // An atomic write costs far more.
        mrti_or_shared(&w->unswept[word / 64], mrti_bit(word));
    mrti_store_shared(&w->any_deferred, true);
    return MRT_OK;
}

static uint32_t summary_words(const MrtiWorld *w)
{
    return mrti_words_for(mrti_words_for(w->entities.limit));
}

static void sweep_summary_word(MrtiWorld *w, uint32_t word)
{
    w->unswept[word / 64] &= ~mrti_bit(word);
    uint32_t index = word * PER_SUMMARY_WORD, end = index + PER_SUMMARY_WORD;
    for (; (index = mrti_bitset_next(&w->deferred, index, mrti_min(end, w->entities.limit))) != MRTI_NONE;
         index++) {
        mrti_bitset_remove(&w->deferred, index);
        mrti_entity_destroy(w, mrti_handle_at(&w->entities, index));
    }
}

MrtStatus mrti_world_sweep(MrtiWorld *w)
{
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "sweep", "the world");
    if (!w->any_deferred)
        return MRT_OK;
    memset(w->unswept, 0xff, mrti_words_for(summary_words(w)) * sizeof *w->unswept);
    // A hook may mark an entity that the pass has gone by, so passes go on until none is left. Each looks
    // only where something was marked since, or a chain of such hooks would take quadratic time.
    for (bool found = true; found;) {
        found = false;
        MRTI_EACH_BIT (word, w->unswept, summary_words(w)) {
            found = true;
            sweep_summary_word(w, word);
        }
    }
    w->any_deferred = false;
    return MRT_OK;
}
