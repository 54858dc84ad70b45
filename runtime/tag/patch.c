/* A patch holds own tags alone, which are then passed down the new links. */
#include "extras/patch/stream.h"
#include "tag/inherit.h"

static void inherit_patched_tags(MrtiPatchReader *reader)
{
    MRTI_EACH_INHERITED_TAG (tag, reader->in.world)
        MRTI_EACH_MEMBER (index, &tag->store->present, reader->in.world->entities.limit)
            mrti_tag_update(tag, index);
}

MRTI_DEFINE_PATCH_PART(tag, NULL, inherit_patched_tags)
