/* Parents have no hooks or marks of their own. Transforms and inherited tags follow them afterwards. */
#include "extras/sync/sync.h"

static void take_forests(MrtiSync *sync)
{
    mrti_hierarchy_state_part()->copy(&sync->copy);
    MRTI_EACH_ID_STORE (store, sync->copy.dst)
        if (store->type->transient) // Its values are not in the source's order.
            store->tree_order = NULL;
}

MRTI_DEFINE_SYNC_PART(hierarchy, NULL, NULL, NULL, take_forests, NULL)
