/* Transforms in a compaction. Their stores move the local values. Of the rest only the pins are state, so all
 * else is worked out again, as after a load. */
#include "extras/compact/compact.h"

#include "transform/dirty.h"

static void move_transforms(MrtiCompaction *c)
{
    MRTI_EACH_TRANSFORM (t, c->world) {
        mrti_compact_set(c, &t->pinned);
        for (uint32_t word = 0; word < c->limit / 64; word++) {
            uint64_t present = t->store->present.words[word], pins = t->pinned.words[word];
            mrti_transform_erasing(t->store, word, UINT64_MAX);
            if (present != 0)
                mrti_transform_inserted(t->store, word, present);
            if (pins != 0)
                mrti_bitset_add_word(&t->pinned, word, pins);
        }
    }
}

// All are dirty, but only those that moved are stamped. Marking relies on the two agreeing, hence the flush.
static void compose_afresh(MrtiCompaction *c)
{
    MRTI_EACH_TRANSFORM (t, c->world) {
        MRTI_EACH_MEMBER (index, &t->store->present, c->world->entities.limit)
            mrti_transform_update_source(t, index);
        mrti_transform_flush(t);
    }
}

MRTI_DEFINE_COMPACT_PART(transform, NULL, move_transforms, NULL, compose_afresh)
