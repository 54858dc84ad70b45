/* The memory of indexes, and how they follow their stores. */
#include "base/subsystem.h"

#include "index/index.h"
#include "store/keys.h"

static void lay_out_index(MrtiLayout *layout, MrtiKeyIndex *index)
{
    MrtiLength entities = layout->entities;
    // The first call gives these two their capacity. They then grow and shrink with the entities.
    index->numbers.committed = index->table.committed = entities.committed;
    index->nodes = mrti_layout_array(layout, entities, sizeof *index->nodes);
    index->entry_of = mrti_layout_array(layout, entities, sizeof *index->entry_of);
    index->entries = mrti_layout_array(
        layout, mrti_numbers_layout(layout, &index->numbers, entities.capacity), sizeof *index->entries);
    mrti_table_layout(layout, &index->table, entities.capacity);
}

static void lay_out_indexes(MrtiLayout *layout, MrtiWorld *w)
{
    for (MrtId id = 0; id < w->schema->id_count; id++) {
        uint32_t count = (uint32_t)w->schema->types[id].key_count;
        if (count == 0)
            continue;
        MrtiKeyIndex *indexes = mrti_layout_array(layout, mrti_fixed_length(count), sizeof *indexes);
        for (uint32_t i = 0; !layout->failed && i < count; i++)
            lay_out_index(layout, indexes ? &indexes[i] : &(MrtiKeyIndex){0});
        if (layout->base)
            mrti_store(w, id)->key_indexes = indexes;
    }
}

// A copy leaves anything in the nodes of those that have no value.
static void start_unlinked(MrtiStore *store, uint32_t word, uint64_t bits)
{
    MRTI_EACH_KEY_INDEX (index, store)
        for (uint64_t rest = bits; rest != 0;)
            index->nodes[word * 64 + mrti_pop_bit(&rest)].stamp = 0;
}

static void link_values(MrtiStore *store, uint32_t word, uint64_t bits)
{
    MRTI_EACH_KEY_INDEX (index, store)
        for (uint64_t rest = bits; rest != 0;)
            mrti_key_link(index, word * 64 + mrti_pop_bit(&rest));
}

static void unlink_values(MrtiStore *store, uint32_t word, uint64_t bits)
{
    MRTI_EACH_KEY_INDEX (index, store)
        for (uint64_t rest = bits; rest != 0;)
            mrti_key_unlink(index, word * 64 + mrti_pop_bit(&rest));
}

static void init_indexes(MrtiWorld *w)
{
    static const MrtiStoreExtension extension = {
        .inserted = start_unlinked, .erasing = unlink_values, .set = mrti_indexed_set};
    static const MrtiKeyCalls calls = {mrti_check_new_values, link_values};
    w->key_calls = &calls;
    MRTI_EACH_ID_STORE (store, w) {
        if (!store->key_indexes)
            continue;
        store->extension = &extension;
        store->flags |= MRTI_EXTENDED;
        w->slow_destroy_mask[store->id / 64] |= mrti_bit(store->id);
        w->fast_spawn_mask[store->id / 64] &= ~mrti_bit(store->id);
        const MrtField *field = store->type->fields;
        MRTI_EACH_KEY_INDEX (index, store) {
            while (!field->unique && !field->indexed)
                field++;
            index->store = store;
            index->field = field++;
        }
    }
}

MRTI_DEFINE_SUBSYSTEM(index, lay_out_indexes, init_indexes, NULL, NULL, NULL)
