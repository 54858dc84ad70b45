#include "extras/sync/sync.h"

// The other parts find them in `dying`, and to a hook they look as they do in a destroy.
static void queue_ending_entities(MrtiSync *sync)
{
    MrtiWorld *w = sync->copy.dst;
    MRTI_EACH_BIT (word, w->entities.alive.summary, w->entities.limit / 64) {
        uint64_t ending = mrti_ending_handles(&w->entities, &sync->copy.src->entities, word);
        if (ending != 0)
            mrti_bitset_add_word(&w->dying, word, ending);
        while (ending != 0)
            w->destroy_queue[w->destroy_count++] = word * 64 + mrti_pop_bit(&ending);
    }
}

static void take_entities(MrtiSync *sync)
{
    mrti_entity_state_part()->copy(&sync->copy);
}

MRTI_DEFINE_SYNC_PART(entity, queue_ending_entities, NULL, NULL, take_entities, NULL)
