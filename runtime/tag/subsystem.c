/* The memory of inherited and tracked tags, and how they follow their stores and hierarchies. */
#include "base/subsystem.h"

#include "store/store.h"
#include "tag/inherit.h"

static bool is_inherited_or_tracked(const MrtType *type)
{
    return type->role == MRT_ROLE_TAG && (type->inherited || type->tracked);
}

static void lay_out_tags(MrtiLayout *layout, MrtiWorld *w)
{
    for (MrtId id = 0; !layout->failed && id < w->schema->id_count; id++) {
        const MrtType *type = &w->schema->types[id];
        if (!is_inherited_or_tracked(type))
            continue;
        MrtiStore unplaced, *store = layout->base ? mrti_store(w, id) : &unplaced;
        store->tag = mrti_layout_array(layout, mrti_fixed_length(1), sizeof *store->tag);
        if (type->inherited)
            store->effective = mrti_layout_bitset(layout, layout->entities);
    }
}

static void tags_follow_relink(MrtiWorld *w, const MrtiForest *forest, uint32_t index, bool stays)
{
    for (MrtiTag *tag = w->tags; tag; tag = tag->next) {
        if (tag->forest != forest)
            continue;
        if (tag->on_relink)
            tag->on_relink(w, forest, index, stays);
        if (stays)
            mrti_tag_update(tag, index);
    }
}

static void follow_forest(MrtiWorld *w, MrtiTag *tag)
{
    tag->forest = w->forests;
    while (strcmp(tag->forest->info->name, tag->store->type->inherited) != 0)
        tag->forest++;
    if (tag->forest->on_relink != tags_follow_relink)
        tag->on_relink = tag->forest->on_relink;
    tag->forest->on_relink = tags_follow_relink;
}

static MrtStatus add_tag_by_id(MrtiWorld *w, MrtId id, MrtEntity e, const void *value)
{
    (void)value;
    return mrti_store_add_tag(w, mrti_store(w, id), e);
}

static void init_tags(MrtiWorld *w)
{
    static const MrtiStoreExtension extension = {mrti_tag_inserted, mrti_tag_erasing, add_tag_by_id, NULL};
    MrtiTag **last = &w->tags;
    MRTI_EACH_ID_STORE (store, w) {
        if (!store->tag)
            continue;
        *last = store->tag;
        last = &store->tag->next;
        *store->tag = (MrtiTag){.world = w, .store = store};
        if (store->type->inherited)
            follow_forest(w, store->tag);
        store->extension = &extension;
        store->flags |= MRTI_EXTENDED;
        w->slow_destroy_mask[store->id / 64] |= mrti_bit(store->id);
        w->fast_spawn_mask[store->id / 64] &= ~mrti_bit(store->id);
    }
}

static void forget_tags(MrtiWorld *w, uint32_t word, uint64_t bits)
{
    MRTI_EACH_INHERITED_TAG (tag, w) {
        tag->count -= mrti_count_bits(tag->store->effective.words[word] & bits);
        mrti_bitset_discard(&tag->store->effective, word, bits);
    }
}

MRTI_DEFINE_SUBSYSTEM(tag, lay_out_tags, init_tags, NULL, forget_tags, NULL)
