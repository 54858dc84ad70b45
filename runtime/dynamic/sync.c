/* Sync and patches for a world of any schema. */
#include "dynamic/parts.h"
#include "mortise/internal/extras.h"

typedef struct SyncList {
    MrtiGetSyncPart *parts[MRTI_MAX_SUBSYSTEMS + 1];
} SyncList;

typedef struct PatchList {
    MrtiGetPatchPart *parts[MRTI_MAX_SUBSYSTEMS + 1];
} PatchList;

static SyncList sync_parts_of(const MrtWorld *w)
{
    MrtiFeatures has = mrti_features_of(w);
    SyncList list = {{NULL}};
    MrtiGetSyncPart **next = list.parts;
    MRTI_ADD_COMMON_PARTS(next, has, sync);
    return list;
}

static PatchList patch_parts_of(const MrtWorld *w)
{
    MrtiFeatures has = mrti_features_of(w);
    PatchList list = {{NULL}};
    MrtiGetPatchPart **next = list.parts;
    MRTI_ADD_COMMON_PARTS(next, has, patch);
    MRTI_ADD_PART(next, has, group, patch);
    return list;
}

MrtStatus mrt_world_sync(MrtWorld *dst, const MrtWorld *src)
{
    return mrti_world_sync(mrti_inner(dst), mrti_const_inner(src), mrti_state_parts_of(dst).parts,
                           sync_parts_of(dst).parts);
}

MrtStatus mrt_world_make_patch(const MrtWorld *from, const MrtWorld *to, void *data, size_t room,
                               size_t *size)
{
    return mrti_world_make_patch(mrti_const_inner(from), mrti_const_inner(to), data, room, size,
                                 mrti_state_parts_of(from).parts, patch_parts_of(from).parts);
}

MrtStatus mrt_world_apply_patch(MrtWorld *w, const void *data, size_t size)
{
    return mrti_world_apply_patch(mrti_inner(w), data, size, mrti_state_parts_of(w).parts,
                                  patch_parts_of(w).parts, sync_parts_of(w).parts);
}

bool mrt_world_restoring(const MrtWorld *w)
{
    return mrti_const_inner(w)->restoring;
}
