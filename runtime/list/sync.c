/* Lists shrink first and grow afterwards, so that together they never pass their capacity. An element keeps
 * its unsaved fields by its position. */
#include "store/sync.h"
#include "list/arena.h"

static void mark_list(MrtiStore *store, uint32_t index, MrtTick now)
{
    if (store->flags & MRTI_TRACKED)
        mrti_stamp(&store->ticks, index, now);
}

static void resize_keeping(const MrtiWorld *w, MrtiStore *store, uint32_t index, size_t count)
{
    const MrtiList *list = mrti_list_at(store, index);
    mrti_arena_assign(w, store, index, (uint32_t)count,
                      (MrtListView){list->values, list->count < count ? list->count : count});
}

static void shrink_lists(MrtiSync *sync)
{
    MrtiWorld *w = sync->copy.dst;
    MRTI_EACH_LIST (store, w) {
        const MrtiStore *src = mrti_sync_source(sync, store);
        MRTI_EACH_BIT (word, store->present.summary, store->type->transient ? 0 : w->entities.limit / 64) {
            uint64_t leaving = mrti_sync_leaving(sync, store, word);
            for (uint64_t bits = store->present.words[word]; bits != 0;) {
                uint32_t index = word * 64 + mrti_pop_bit(&bits);
                if (leaving & mrti_bit(index)) {
                    mrti_arena_release(store, index);
                } else if (mrti_list_at(src, index)->count < mrti_list_at(store, index)->count) {
                    resize_keeping(w, store, index, mrti_list_at(src, index)->count);
                    mark_list(store, index, w->tick);
                }
            }
        }
    }
}

static void take_list(const MrtiSync *sync, const MrtiSavedBytes *saved, MrtiStore *store, uint32_t index)
{
    const MrtiStore *src = mrti_sync_source(sync, store);
    size_t kept = mrti_list_at(store, index)->count, count = mrti_list_at(src, index)->count;
    resize_keeping(sync->copy.dst, store, index, count);
    for (size_t i = 0; i < count; i++)
        (i < kept ? mrti_copy_saved : mrti_init_from_saved)(saved, mrti_element_at(store, index, i),
                                                            mrti_element_at(src, index, i));
    mark_list(store, index, sync->now);
}

static void take_lists(MrtiSync *sync)
{
    MrtiWorld *w = sync->copy.dst;
    MRTI_EACH_LIST (store, w) {
        if (store->type->transient)
            continue;
        MrtiSavedBytes saved;
        mrti_find_saved_bytes(&saved, store->type->element);
        MRTI_EACH_MEMBER (index, &store->present, w->entities.limit)
            if (mrti_sync_contents_differ(sync, &saved, store, index))
                take_list(sync, &saved, store, index);
    }
}

MRTI_DEFINE_SYNC_PART(list, NULL, NULL, shrink_lists, take_lists, NULL)
