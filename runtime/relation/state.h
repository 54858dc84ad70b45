/* Relations as a value. */
#ifndef MORTISE_RELATION_STATE_H
#define MORTISE_RELATION_STATE_H

#include "extras/copy/copy.h"
#include "relation/relation.h"

/// Whether a copy keeps each link's number. Otherwise it numbers them from zero by age, so that it neither
/// fails nor is slow for having gaps.
static inline bool mrti_copy_keeps_numbers(const MrtiRelation *dst, const MrtiRelation *src)
{
    return src->numbers.limit <= dst->numbers.capacity && src->numbers.limit / 8 <= src->numbers.count;
}

/// Copies the links, and leaves the array of values as it is.
void mrti_copy_links(MrtiRelation *dst, const MrtiRelation *src, MrtiLimits limits);
/// Copies their values too.
void mrti_copy_relation(MrtiRelation *dst, const MrtiRelation *src, MrtiLimits limits);

#endif
