#include "extras/load/loader.h"
#include "transform/dirty.h"

// The local values, the pins and the links have been read.
static void finish_transforms(MrtiLoader *in)
{
    MRTI_EACH_TRANSFORM (t, in->world) {
        MRTI_EACH_MEMBER (index, &t->store->present, in->world->entities.limit) {
            if (t->kind->accept && !t->kind->accept(mrti_local_at(t, index)))
                mrti_load_fail(in, MRT_INVALID, "a value of %s holds a NaN, an infinity or a zero rotation",
                               t->store->type->name);
            mrti_transform_update_source(t, index);
        }
    }
}

MRTI_DEFINE_LOAD_PART(transform, finish_transforms)
