/* The memory of relations, and their part in a destroy. */
#include "base/subsystem.h"

#include "relation/relation.h"

// A link that is replaced keeps its number while its hooks run, and those may replace another.
enum { SPARE_FOR_HOOKS = 64 };

static uint32_t link_capacity(const MrtiWorld *w, const MrtType *type)
{
    uint64_t capacity =
        type->capacity != 0 ? type->capacity : (uint64_t)w->desc.capacity * MRTI_LINKS_PER_ENTITY;
    uint32_t most = MRT_MAX_CAPACITY - SPARE_FOR_HOOKS;
    if (type->single)
        most = mrti_min(most, (uint32_t)w->desc.capacity);
    return capacity < most ? (uint32_t)capacity : most;
}

static void lay_out_relation(MrtiLayout *layout, MrtiRelation *r)
{
    const MrtType *type = r->store->type;
    MrtiLinks *links = &r->links;
    r->single = type->single;
    r->symmetric = type->symmetric;
    r->size = type->size;
    r->store->links = links;
    r->store->present = r->store->effective = mrti_layout_bitset(layout, layout->entities);
    r->linked = mrti_layout_bitset(layout, layout->entities);
    links->chains[MRTI_FROM] = links->chains[MRTI_TO] =
        mrti_layout_array(layout, layout->entities, sizeof(MrtiChain));
    if (!r->symmetric)
        links->chains[MRTI_TO] = mrti_layout_array(layout, layout->entities, sizeof(MrtiChain));

    MrtiLength length =
        mrti_numbers_layout(layout, &r->numbers, r->capacity + (type->hooks ? SPARE_FOR_HOOKS : 0));
    links->records = mrti_layout_array(layout, length, sizeof *links->records);
    links->successors = mrti_layout_array(layout, length, 2 * sizeof *links->successors);
    links->values = mrti_layout_aligned(layout, length, type->size, type->align);
    r->sorting = mrti_layout_array(layout, length, 2 * sizeof *r->sorting);
    if (type->hooks)
        r->phases = mrti_layout_array(layout, length, 1);
    if (!r->single)
        mrti_table_layout(layout, &r->table, r->capacity);
}

static void lay_out_relations(MrtiLayout *layout, MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    MrtiRelation *relations =
        mrti_layout_array(layout, mrti_fixed_length((uint32_t)schema->relation_count), sizeof *relations);
    for (MrtId i = 0; !layout->failed && i < schema->relation_count; i++) {
        MrtId type_index = mrti_first_relation(schema) + i;
        MrtiStore unplaced_store = {0};
        MrtiRelation unplaced = {0}, *r = relations ? &relations[i] : &unplaced;
        r->store = relations ? mrti_store(w, type_index) : &unplaced_store;
        r->store->type = &schema->types[type_index];
        r->capacity = link_capacity(w, r->store->type);
        lay_out_relation(layout, r);
    }
}

static void init_relations(MrtiWorld *w)
{
    MRTI_EACH_RELATION (r, w) {
        r->slow_destroy_entry = (MrtiSetList){&r->linked, w->slow_destroy_sets};
        w->slow_destroy_sets = &r->slow_destroy_entry;
    }
}

static void erase_chain(MrtiRelation *r, const MrtiChain *chain)
{
    while (chain->count != 0) {
        uint32_t link = mrti_link_of(chain->first);
        mrti_link_detach(r, link);
        mrti_link_release(r, link);
    }
}

static void erase_links_of_dying(MrtiWorld *w)
{
    MRTI_EACH_RELATION (r, w) {
        for (uint32_t i = 0; r->links.by_age.count != 0 && i < w->destroy_count; i++) {
            uint32_t index = w->destroy_queue[i];
            if (mrti_bitset_has(&r->linked, index)) {
                erase_chain(r, &r->links.chains[MRTI_FROM][index]);
                erase_chain(r, &r->links.chains[MRTI_TO][index]);
            }
        }
    }
}

MRTI_DEFINE_SUBSYSTEM(relation, lay_out_relations, init_relations, erase_links_of_dying, NULL, NULL)
