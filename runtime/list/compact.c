/* Lists in a compaction. Their stores move each MrtiList, and make the references in the elements follow. */
#include "extras/compact/compact.h"

#include "list/arena.h"

static void move_lists(MrtiCompaction *c)
{
    MRTI_EACH_LIST (store, c->world) {
        mrti_arena_forget_blocks(store->arena, c->limit);
        mrti_arena_adopt(c->world, store, true);
        mrti_arena_trim(c->world, store->arena, store->arena->top);
    }
}

MRTI_DEFINE_COMPACT_PART(list, NULL, move_lists, NULL, NULL)
