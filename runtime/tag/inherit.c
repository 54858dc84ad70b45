#include "tag/inherit.h"

#include "mortise/internal/transform.h"
#include "store/store.h"

void mrti_mark_values_changed(MrtiWorld *w, uint32_t index)
{
    MRTI_EACH_STORE_OF (store, w, index) {
        if (store->transform)
            store->transform->stamp(store->transform, index, w->tick);
        else if (store->flags & MRTI_TRACKED)
            mrti_stamp(&store->ticks, index, w->tick);
    }
}

static void set_effective(MrtiTag *tag, uint32_t index, bool has)
{
    if (has) {
        mrti_bitset_add(&tag->store->effective, index);
        tag->count++;
        return;
    }
    mrti_bitset_remove(&tag->store->effective, index);
    tag->count--;
    if (tag->store->type->tracked)
        mrti_mark_values_changed(tag->world, index);
}

static void set_subtree(MrtiTag *tag, uint32_t top, bool has)
{
    const MrtiStore *store = tag->store;
    for (uint32_t index = top; index != MRTI_NONE;) {
        if (mrti_bitset_has(&store->effective, index) == has ||
            (!has && index != top && mrti_bitset_has(&store->present, index))) {
            index = mrti_after_subtree(tag->forest, index, top);
        } else {
            set_effective(tag, index, has);
            index = mrti_next_in_tree(tag->forest, index, top);
        }
    }
}

void mrti_tag_update(MrtiTag *tag, uint32_t index)
{
    set_subtree(tag, index, mrti_bitset_has(&tag->store->present, index) || mrti_parent_has_tag(tag, index));
}

void mrti_tag_inserted(MrtiStore *store, uint32_t word, uint64_t bits)
{
    while (store->tag->forest && bits != 0)
        set_subtree(store->tag, word * 64 + mrti_pop_bit(&bits), true);
}

// The dying are left out: they are erased only as they are freed, when their links are gone.
void mrti_tag_erasing(MrtiStore *store, uint32_t word, uint64_t bits)
{
    MrtiTag *tag = store->tag;
    for (bits &= ~tag->world->dying.words[word]; bits != 0;) {
        uint32_t index = word * 64 + mrti_pop_bit(&bits);
        if (!tag->forest)
            mrti_mark_values_changed(tag->world, index);
        else if (!mrti_parent_has_tag(tag, index))
            set_subtree(tag, index, false);
    }
}
