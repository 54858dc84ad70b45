/* Giving the entities their new handles. */
#include "extras/compact/compact.h"

#include "handles/handles.h"

// An entity that moves is released at its old index and issued at its new one, so both generations rise.
static void renumber_entities(MrtiCompaction *c)
{
    MrtiHandles *handles = &c->world->entities;
    mrti_handles_unindex(handles);
    MRTI_EACH_MEMBER (index, &handles->alive, c->limit)
        handles->generations[index] += c->new_indexes[index] != index;
    MRTI_EACH_MEMBER (index, &handles->alive, c->limit)
        handles->generations[c->new_indexes[index]] |= 1;
    mrti_compact_set(c, &handles->alive);
    mrti_handles_reindex(handles);
    mrti_compact_set(c, &c->world->deferred);
}

MRTI_DEFINE_COMPACT_PART(entity, NULL, renumber_entities, NULL, NULL)
