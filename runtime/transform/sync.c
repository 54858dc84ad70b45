/* The destination keeps its own world values. A new local value or a new source marks a subtree, as a write
 * does. */
#include "store/sync.h"
#include "transform/dirty.h"

static void drop_transforms(MrtiSync *sync)
{
    MRTI_EACH_TRANSFORM (t, sync->copy.dst) {
        MrtiStore *store = t->store;
        const MrtiBitset *wanted = &mrti_sync_source(sync, store)->present;
        MRTI_EACH_BIT (word, store->present.summary, sync->copy.entities.dst / 64) {
            uint64_t leaving = mrti_sync_leaving(sync, store, word);
            for (uint64_t rest = leaving; rest != 0;)
                mrti_transform_clear_source(t, word * 64 + mrti_pop_bit(&rest));
            if (leaving != 0)
                mrti_transform_erasing(store, word, leaving);
        }
        // Only until the stores take their values is it known which ones are new.
        MRTI_EACH_BIT (word, wanted->summary, sync->copy.entities.src / 64) {
            uint64_t kept = store->present.words[word] & ~mrti_sync_leaving(sync, store, word);
            if (wanted->words[word] != kept)
                mrti_transform_inserted(store, word, wanted->words[word] & ~kept);
        }
    }
}

// Marking follows sources, so it waits until all are right. Until then a change is only stamped.
static void take_transform(const MrtiSync *sync, MrtiTransform *t, MrtTick later)
{
    MrtiStore *store = t->store;
    uint32_t words = sync->copy.entities.src / 64;
    mrti_copy_bitset(&t->pinned, &mrti_sync_source(sync, store)->transform->pinned, sync->copy.entities);
    MRTI_EACH_BIT (word, store->present.summary, words) {
        for (uint64_t bits = store->present.words[word]; bits != 0;) {
            uint32_t index = word * 64 + mrti_pop_bit(&bits);
            if (mrti_transform_update_source(t, index))
                mrti_stamp(&store->ticks, index, sync->now);
        }
    }
    MRTI_EACH_BIT (word, store->present.summary, words) {
        for (uint64_t bits = store->ticks.of_word[word] >= sync->now ? store->present.words[word] : 0;
             bits;) {
            uint32_t index = word * 64 + mrti_pop_bit(&bits);
            if (store->ticks.of_index[index] == sync->now)
                mrti_transform_mark(t, index, later);
        }
    }
}

// Marking stops at what has its tick already, so it needs a new one.
static void take_transforms(MrtiSync *sync)
{
    MrtTick later = ++sync->copy.dst->tick;
    MRTI_EACH_TRANSFORM (t, sync->copy.dst)
        take_transform(sync, t, later);
}

MRTI_DEFINE_SYNC_PART(transform, NULL, NULL, drop_transforms, take_transforms, NULL)
