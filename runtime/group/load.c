/* A save may be older than a group. An entity then keeps the tag that is declared first. */
#include <stdio.h>

#include "extras/load/loader.h"
#include "group/group.h"

// `taken` has the entities with an earlier tag of the group, and gains those with this one.
static void drop_where_taken(MrtiLoader *in, MrtiStore *tag, uint64_t *taken)
{
    uint32_t before = tag->count;
    for (uint32_t word = 0; word < in->world->entities.limit / 64; word++) {
        uint64_t lost = taken[word] & tag->present.words[word];
        taken[word] |= tag->present.words[word];
        if (lost != 0)
            mrti_store_erase_any(tag, mrti_indexes(word, lost));
    }
    if (tag->count == before)
        return;
    char why[256];
    (void)snprintf(why, sizeof why, "%lu %s an earlier tag of the group %s",
                   (unsigned long)(before - tag->count),
                   before - tag->count == 1 ? "entity has" : "entities have", tag->type->group);
    mrti_load_drop(in, tag->type->name, "", why);
}

static void enforce_groups(MrtiLoader *in)
{
    size_t words = in->world->entities.limit / 64;
    uint64_t *taken = mrti_load_allocate(in, words, sizeof *taken);
    MRTI_EACH_ID_STORE (store, in->world) {
        if (!taken || !mrti_group_ended_by(store))
            continue;
        memset(taken, 0, words * sizeof *taken);
        for (MrtiStore *tag = mrti_group_ended_by(store); tag; tag = mrti_later_in_group(tag))
            drop_where_taken(in, tag, taken);
    }
}

MRTI_DEFINE_LOAD_PART(group, enforce_groups)
