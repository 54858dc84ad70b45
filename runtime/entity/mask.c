/* An entity's types as a mask. */
#include "base/report.h"
#include "store/store.h"

void mrti_refuse_mask(const MrtiWorld *w)
{
    mrti_report(&w->desc, MRT_INVALID, MRT_NULL,
                "cannot use a mask: it was given an id that is not that of a component, tag or transform");
}

void mrti_entity_mask(const MrtiWorld *w, MrtEntity e, uint64_t *mask)
{
    if (mrti_alive(&w->entities, e))
        MRTI_EACH_STORE_OF (store, w, e.index)
            mask[store->id / 64] |= mrti_bit(store->id);
}
