#include "extras/reflect/dump.h"

#include "mortise/dynamic.h"
#include "mortise/internal/access.h"
#include "mortise/internal/extras.h"
#include "mortise/internal/hierarchy.h"

size_t mrti_dump_tree(const MrtiWorld *w, int h, MrtEntity top, char *text, size_t size)
{
    if (!mrti_alive(&w->entities, top))
        return mrt_entity_dump((const MrtWorld *)w, top, text, size);
    MrtiDump d = {.world = w, .text = text, .size = text ? size : 0};
    for (MrtiTreeCursor walk = mrti_tree_begin(w, h, top); !mrt_is_null(mrti_next_in_walk(&walk));)
        mrti_dump_append(&d, walk.current, walk.depth);
    return d.length;
}
