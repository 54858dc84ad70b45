/* The memory of entities: their handles, and the queues of a spawn and a destroy. */
#include "base/subsystem.h"

#include "handles/handles.h"

static MRTI_COLD void lay_out_entities(MrtiLayout *layout, MrtiWorld *w)
{
    mrti_handles_layout(layout, &w->entities, w->desc.capacity, w->schema->id_count, MRTI_MAX_GROUPS);
    MrtiLength entities = layout->entities = layout->scratch = mrti_by_index(&w->entities);
    w->born = mrti_layout_array(layout, entities, sizeof *w->born);
    w->deferred = mrti_layout_bitset(layout, entities);
    w->unswept = mrti_layout_array(layout, mrti_one_per(entities, 64 * 64 * 64), sizeof *w->unswept);
    w->dying = mrti_layout_bitset(layout, entities);
    // A search for descendants writes one past those that it has found.
    w->destroy_queue = mrti_layout_array(layout, (MrtiLength){entities.capacity + 1, entities.committed + 1},
                                         sizeof *w->destroy_queue);
    w->pending_added = mrti_layout_array(layout, entities, sizeof *w->pending_added);
}

static MRTI_COLD void find_fast_types(MrtiWorld *w)
{
    for (MrtId id = 0; id < w->schema->id_count; id++) {
        const MrtType *type = &w->schema->types[id];
        if (type->transient)
            w->transient_mask[id / 64] |= mrti_bit((uint32_t)id);
        if (!type->hooks && !type->tracked && !type->transient && type->capacity == 0)
            w->fast_spawn_mask[id / 64] |= mrti_bit((uint32_t)id);
    }
}

MRTI_DEFINE_SUBSYSTEM(entity, lay_out_entities, find_fast_types, NULL, NULL, NULL)
