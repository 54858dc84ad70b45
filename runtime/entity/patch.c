#include "handles/patch.h"

static MrtiSetChange change_of_deferred(const MrtiWorld *from, const MrtiWorld *to)
{
    return (MrtiSetChange){&from->deferred, from->entities.limit, to->entities.limit, &to->entities.alive};
}

static void put_entity_changes(MrtiPatchWriter *out)
{
    mrti_put_handles(out, &out->from->entities, &out->to->entities);
    mrti_put_set(out, change_of_deferred(out->from, out->to), &out->to->deferred);
}

static void take_entity_changes(MrtiPatchReader *reader)
{
    MrtiWorld *w = reader->in.world;
    mrti_take_handles(reader, &reader->from->entities, &w->entities, "the world");
    w->any_deferred = mrti_take_set(reader, change_of_deferred(reader->from, w), &w->deferred) != 0;
}

MRTI_DEFINE_PATCH_PART(entity, put_entity_changes, take_entity_changes)
