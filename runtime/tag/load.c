/* Passes the own tags of a save down its links. */
#include "extras/load/loader.h"
#include "tag/inherit.h"

static void pass_tags_down(MrtiLoader *in)
{
    MRTI_EACH_INHERITED_TAG (tag, in->world)
        MRTI_EACH_MEMBER (index, &tag->forest->members, in->world->entities.limit)
            mrti_tag_update(tag, index);
}

MRTI_DEFINE_LOAD_PART(tag, pass_tags_down)
