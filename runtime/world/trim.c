#include "world/trim.h"

#include "base/layout.h"
#include "store/store.h"

enum { LEAST_SPARE = 8192 };

// A word's tick sums up those of its indexes, which would not hold if only some of their pages were reset.
static void forget_ticks(MrtiTicks *ticks, uint32_t first, uint32_t end)
{
    for (size_t word = first / 64; word < end / 64; word++) {
        if (ticks->of_word[word] != 0) {
            ticks->of_word[word] = 0;
            memset(ticks->of_index + word * 64, 0, 64 * sizeof *ticks->of_index);
        }
    }
}

static MRTI_COLD void trim_table(MrtiWorld *w, MrtiHandles *handles, bool keeps_spare)
{
    uint32_t kept = keeps_spare ? mrti_max(2 * handles->limit, LEAST_SPARE) : handles->limit;
    if (handles->touched <= kept)
        return;
    MRTI_EACH_STORE (store, w)
        if (store->handles == handles && (store->flags & MRTI_TRACKED))
            forget_ticks(&store->ticks, kept, handles->touched);
    mrti_layout_discard(w, &handles->committed, kept);
    handles->touched = kept;
}

MRTI_COLD void mrti_world_trim(MrtiWorld *w, bool keeps_spare)
{
    trim_table(w, &w->entities, keeps_spare);
    MRTI_EACH_POOL (pool, w)
        trim_table(w, pool->handles, keeps_spare);
}
