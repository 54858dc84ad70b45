/* Giving the entities their new handles. */
#include "handles/compact.h"

static void renumber_entities(MrtiCompaction *c)
{
    mrti_handles_renumber(c, &c->world->entities);
    mrti_compact_set(c, &c->world->deferred);
}

static void drop_free_indexes(MrtiCompaction *c)
{
    mrti_handles_drop_tail(&c->world->entities);
}

MRTI_DEFINE_COMPACT_PART(entity, NULL, renumber_entities, NULL, drop_free_indexes)
