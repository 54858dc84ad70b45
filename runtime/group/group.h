/* Groups of tags, of which an entity has at most one. The stores of a group form a ring, through
 * `next_in_group`, in the order of their ids. Nothing else is kept: an add searches the ring for the tag that
 * it replaces. */
#ifndef MORTISE_GROUP_H
#define MORTISE_GROUP_H

#include "store/store.h"

/// The other tag of this one's group that an entity has, or NULL.
static inline MrtiStore *mrti_other_in_group(const MrtiStore *tag, uint32_t index)
{
    for (MrtiStore *other = tag->next_in_group; other && other != tag; other = other->next_in_group)
        if (mrti_bitset_has(&other->present, index))
            return other;
    return NULL;
}

/// The first tag of a group if this is its last, or else NULL. So a loop over the stores meets each group
/// once.
static inline MrtiStore *mrti_group_ended_by(const MrtiStore *tag)
{
    return tag->next_in_group && tag->next_in_group <= tag ? tag->next_in_group : NULL;
}

/// The next tag of the group by id, or NULL after the last.
static inline MrtiStore *mrti_later_in_group(const MrtiStore *tag)
{
    return mrti_group_ended_by(tag) ? NULL : tag->next_in_group;
}

#endif
