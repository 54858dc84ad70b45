/* Compacting a world of any schema. */
#include "dynamic/parts.h"
#include "mortise/internal/extras.h"

MrtStatus mrt_world_compact(MrtWorld *w, const MrtCompactDesc *desc)
{
    MrtiFeatures has = mrti_features_of(w);
    MrtiGetCompactPart *parts[MRTI_MAX_SUBSYSTEMS + 1] = {NULL}, **next = parts;
    MRTI_ADD_COMMON_PARTS(next, has, compact);
    return mrti_world_compact(mrti_inner(w), desc, parts);
}
