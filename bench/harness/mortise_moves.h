/* Keeps a contender's handles up to date through a compaction, which gives entities new ones. */
#ifndef BENCH_MORTISE_MOVES_H
#define BENCH_MORTISE_MOVES_H

#include "family.h"

#include <mortise/world.h>

/// The `on_move` of a compaction. Its context has, at each live entity's index, where that handle is kept.
static inline void update_handle(MrtEntity from, MrtEntity to, void *context)
{
    MrtEntity **kept_at = context;
    *kept_at[from.index] = to;
}

#endif
