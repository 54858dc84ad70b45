#include "extras/load/loader.h"
#include "handles/state.h"

static void read_entities(MrtiLoader *in)
{
    MrtiWorld *w = in->world;
    mrti_open_core_section(in, MRTI_SECTION_ENTITIES);
    mrti_handles_read(in, &w->entities, "the world");
    w->any_deferred = mrti_read_set(in, &w->deferred, &w->entities.alive, w->entities.limit) != 0;
}

MRTI_DEFINE_LOAD_PART(entity, read_entities)
