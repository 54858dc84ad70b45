/* An index has nothing unsaved, and the hooks and marks are its component's. */
#include "extras/sync/sync.h"

static void take_indexes(MrtiSync *sync)
{
    mrti_index_state_part()->copy(&sync->copy);
}

MRTI_DEFINE_SYNC_PART(index, NULL, NULL, NULL, take_indexes, NULL)
