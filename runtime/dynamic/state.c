/* A world of any schema as a value: copying, comparing, cloning from and saving it. */
#include "dynamic/parts.h"
#include "mortise/internal/extras.h"

const char *mrt_world_validate(const MrtWorld *w)
{
    return mrti_world_validate(mrti_const_inner(w), mrti_state_parts_of(w).parts);
}

MrtStatus mrt_world_copy(MrtWorld *dst, const MrtWorld *src)
{
    return mrti_world_copy(mrti_inner(dst), mrti_const_inner(src), mrti_state_parts_of(dst).parts);
}

uint64_t mrt_world_hash(const MrtWorld *w)
{
    return mrti_world_hash(mrti_const_inner(w), mrti_state_parts_of(w).parts);
}

bool mrt_world_differs(const MrtWorld *a, const MrtWorld *b, MrtDifference *difference)
{
    return mrti_world_differs(mrti_const_inner(a), mrti_const_inner(b), difference,
                              mrti_state_parts_of(a).parts);
}

MrtEntity mrt_entity_clone(MrtWorld *dst, const MrtWorld *src, MrtEntity e)
{
    return mrti_entity_clone(mrti_inner(dst), mrti_const_inner(src), e, mrti_state_parts_of(dst).parts);
}

MrtStatus mrt_entity_clone_with(MrtWorld *dst, const MrtWorld *src, const MrtCloneDesc *desc)
{
    return mrti_entity_clone_with(mrti_inner(dst), mrti_const_inner(src), desc,
                                  mrti_state_parts_of(dst).parts);
}

MrtStatus mrt_world_save(const MrtWorld *w, const char *path)
{
    return mrti_world_save(mrti_const_inner(w), path, mrti_state_parts_of(w).parts);
}

size_t mrt_world_save_size(const MrtWorld *w)
{
    return mrti_world_save_size(mrti_const_inner(w), mrti_state_parts_of(w).parts);
}

MrtStatus mrt_world_save_memory(const MrtWorld *w, void *data, size_t size)
{
    return mrti_world_save_memory(mrti_const_inner(w), data, size, mrti_state_parts_of(w).parts);
}
