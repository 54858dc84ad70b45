/* The pins of transforms. Their local values are in a store, and a sync works out the rest. */
#include "extras/patch/stream.h"
#include "transform/dirty.h"

static MrtiSetChange change_of_pins(const MrtiWorld *from, const MrtiWorld *to, const MrtiTransform *t)
{
    return (MrtiSetChange){&from->transforms[t - to->transforms].pinned, from->entities.limit,
                           to->entities.limit, &t->store->present};
}

static void put_pins(MrtiPatchWriter *out)
{
    MRTI_EACH_TRANSFORM (t, out->to)
        mrti_put_set(out, change_of_pins(out->from, out->to, t), &t->pinned);
}

static void take_pins(MrtiPatchReader *reader)
{
    MRTI_EACH_TRANSFORM (t, reader->in.world)
        mrti_take_set(reader, change_of_pins(reader->from, reader->in.world, t), &t->pinned);
}

MRTI_DEFINE_PATCH_PART(transform, put_pins, take_pins)
