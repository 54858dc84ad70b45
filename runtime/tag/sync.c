/* A saved tag is inherited as in the source. A transient one stays where it is owned, and follows the new
 * parents. */
#include "store/sync.h"
#include "base/subsystem.h"
#include "tag/inherit.h"

static void mark_those_that_lose(const MrtiSync *sync, const MrtiStore *store)
{
    MrtiWorld *w = sync->copy.dst;
    const MrtiBitset *after = &mrti_sync_source(sync, store)->effective;
    MRTI_EACH_BIT (word, store->effective.summary, mrti_min(w->entities.limit, sync->copy.entities.src) / 64)
        for (uint64_t lost = store->effective.words[word] & ~after->words[word] & ~w->dying.words[word];
             lost;)
            mrti_mark_values_changed(w, word * 64 + mrti_pop_bit(&lost));
}

static void drop_tags(MrtiSync *sync)
{
    MrtiWorld *w = sync->copy.dst;
    for (const MrtiTag *tag = w->tags; tag; tag = tag->next)
        if (tag->store->type->tracked && !tag->store->type->transient)
            mark_those_that_lose(sync, tag->store);
    MRTI_EACH_BIT (word, w->dying.summary, w->entities.limit / 64)
        mrti_tag_subsystem()->forget(w, word, w->dying.words[word]);
}

static void take_tags(MrtiSync *sync)
{
    MrtiWorld *w = sync->copy.dst;
    MRTI_EACH_INHERITED_TAG (tag, w) {
        const MrtiStore *src = mrti_sync_source(sync, tag->store);
        if (!src->type->transient) {
            mrti_copy_bitset(&tag->store->effective, &src->effective, sync->copy.entities);
            tag->count = src->tag->count;
        } else if (tag->count != 0) {
            // From the top down, so that nothing loses the tag only to get it back.
            MRTI_EACH_IN_TREE_ORDER (index, tag->forest, w)
                mrti_tag_update(tag, index);
        }
    }
}

MRTI_DEFINE_SYNC_PART(tag, NULL, NULL, drop_tags, take_tags, NULL)
