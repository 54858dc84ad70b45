/* Where each array lies in a world's block, and giving those arrays memory as the world grows. */
#ifndef MORTISE_LAYOUT_H
#define MORTISE_LAYOUT_H

#include "handles.h"

/// Each string takes a multiple of this from the table, which bounds how many there can be.
enum { MRTI_STRING_GRAIN = 8 };

/// Stores are in the order of the schema's types: those with ids, then singletons, then pools.
static inline MrtId mrti_first_pool(const MrtiSchema *schema)
{
    return schema->id_count + schema->singleton_count;
}

static inline MrtId mrti_store_count(const MrtiSchema *schema)
{
    return mrti_first_pool(schema) + schema->pool_count;
}

/// Whether a world of this description reserves address space, rather than taking its block up front.
bool mrti_layout_reserves(const MrtWorldDesc *desc);

/// The size of the block, which may have any alignment; or zero if size_t cannot hold it. Here and below
/// the description has its defaults filled in.
size_t mrti_layout_size(const MrtiSchema *schema, const MrtWorldDesc *desc);

/// Lays an empty world out in a zeroed block of that size. NULL if its first pages cannot be committed.
MrtiWorld *mrti_layout_place(const MrtiSchema *schema, const MrtWorldDesc *desc, void *block);

/// Raises `committed`, a member of the world's handles or strings, to at least `wanted`.
bool mrti_layout_commit(MrtiWorld *w, uint32_t *committed, uint32_t wanted);

/// Makes sure that `count` more handles can be claimed.
static inline MrtStatus mrti_make_room(MrtiWorld *w, MrtiHandles *handles, size_t count)
{
    if (count > mrti_handles_room(handles))
        return MRT_FULL;
    uint32_t reach = handles->limit + (uint32_t)count;
    if (reach > handles->committed && !mrti_layout_commit(w, &handles->committed, reach))
        return MRT_NO_MEMORY;
    return MRT_OK;
}

#endif
