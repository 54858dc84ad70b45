/* Moving inherited tags to their entities' new indexes. */
#include "extras/compact/compact.h"

#include "tag/inherit.h"

static void move_tags(MrtiCompaction *c)
{
    MRTI_EACH_INHERITED_TAG (tag, c->world)
        mrti_compact_set(c, &tag->store->effective);
}

MRTI_DEFINE_COMPACT_PART(tag, NULL, move_tags, NULL, NULL)
