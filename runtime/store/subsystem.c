/* The memory of components, tags, singletons and pools. */
#include "base/subsystem.h"

#include "handles/handles.h"
#include "store/store.h"

static void lay_out_values(MrtiLayout *layout, MrtiStore *store)
{
    const MrtType *type = store->type;
    MrtiLength indexes = mrti_by_index(store->handles);
    if (type->role != MRT_ROLE_TAG)
        store->flags |= (type->direct ? MRTI_DIRECT : MRTI_PACKED) | (type->tracked ? MRTI_TRACKED : 0u);
    store->flags |= type->hooks ? MRTI_HOOKED : 0u;
    store->capacity =
        mrti_min(type->capacity ? (uint32_t)type->capacity : UINT32_MAX, store->handles->capacity);

    store->effective = store->present = mrti_layout_bitset(layout, indexes);
    if (store->flags & MRTI_DIRECT)
        store->values = mrti_layout_aligned(layout, indexes, type->size, type->align);
    if (store->flags & MRTI_PACKED) {
        store->slot_capacity =
            mrti_may_have_runs(type) ? mrti_words_for(store->capacity) * 64 : store->capacity;
        MrtiLength slots = {store->slot_capacity, mrti_min(store->slot_capacity, indexes.committed)};
        store->reserved = mrti_layout_bitset(layout, indexes);
        store->offsets = mrti_layout_array(layout, mrti_one_per(indexes, 64), sizeof(uint32_t));
        store->values = mrti_layout_aligned(layout, slots, type->size, type->align);
        store->owners = mrti_layout_array(layout, slots, sizeof(MrtEntity));
        store->slots = mrti_layout_array(layout, indexes, sizeof(uint32_t));
        layout->scratch = (MrtiLength){mrti_max(layout->scratch.capacity, slots.capacity),
                                       mrti_max(layout->scratch.committed, slots.committed)};
    }
    if (store->flags & MRTI_TRACKED) {
        store->ticks.of_summary = mrti_layout_array(layout, mrti_one_per(indexes, 64 * 64), sizeof(MrtTick));
        store->ticks.of_word = mrti_layout_array(layout, mrti_one_per(indexes, 64), sizeof(MrtTick));
        store->ticks.of_index = mrti_layout_array(layout, indexes, sizeof(MrtTick));
    }
    if (store->flags & MRTI_HOOKED)
        store->phases = mrti_layout_array(layout, indexes, 1);
}

static MRTI_COLD void lay_out_stores(MrtiLayout *layout, MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    MrtiHandles *keys =
        mrti_layout_array(layout, mrti_fixed_length((uint32_t)schema->pool_count), sizeof *keys);
    for (MrtId i = 0; !layout->failed && i < mrti_store_count(schema); i++) {
        const MrtType *type = &schema->types[i];
        MrtiStore unplaced = {0}, *store = layout->base ? mrti_store(w, i) : &unplaced;
        MrtiHandles unplaced_keys = {0};
        store->type = type;
        store->size = type->size;
        store->defaults = type->defaults;
        if (type->role == MRT_ROLE_SINGLETON) {
            store->values = mrti_layout_aligned(layout, mrti_fixed_length(1), type->size, type->align);
            continue;
        }
        if (type->role == MRT_ROLE_POOL) {
            store->handles = keys ? keys++ : &unplaced_keys;
            mrti_handles_layout(layout, store->handles, type->capacity ? type->capacity : w->desc.capacity, 0,
                                1);
        } else {
            store->handles = &w->entities;
            store->id = (uint32_t)i;
        }
        lay_out_values(layout, store);
    }
}

void mrti_reset_singletons(MrtiWorld *w)
{
    MRTI_EACH_SINGLETON (store, w)
        memcpy(store->values, store->defaults, store->size);
}

MRTI_DEFINE_SUBSYSTEM(store, lay_out_stores, mrti_reset_singletons, NULL, NULL, NULL)
