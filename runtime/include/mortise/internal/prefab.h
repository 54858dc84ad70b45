/* Internal. Spawning from prefabs.
 *
 * The runtime can spawn any prefab from its entry in the schema's table. One whose types need no check and
 * no hook also gets generated code, which inserts each type with constant flags and size. */
#ifndef MORTISE_INTERNAL_PREFAB_H
#define MORTISE_INTERNAL_PREFAB_H

#include "slotmap.h"

#ifdef __cplusplus
extern "C" {
#endif

MRTI_API MrtEntity mrti_prefab_spawn(MrtiWorld *w, const MrtPrefab *prefab, const void *values);
MRTI_API MrtStatus mrti_prefab_spawn_many(MrtiWorld *w, const MrtPrefab *prefab, const void *values,
                                          size_t count, MrtEntity *out);

/// Creates an entity among those of the prefab, or reports why it cannot. The caller inserts every type.
MRTI_API MrtEntity mrti_prefab_create_entity(MrtiWorld *w, const MrtPrefab *prefab);

static inline const MrtPrefab *mrti_prefab(const void *world, int number)
{
    return &((const MrtiWorld *)world)->schema->prefabs[number];
}

/// Returns the new entity's value, which the caller writes.
MRTI_INLINE void *mrti_prefab_insert(void *world, MrtId id, MrtEntity e, unsigned flags, size_t size)
{
    MrtiStore *store = mrti_store(world, id);
    mrti_store_insert((MrtiWorld *)world, store, mrti_one_index(e.index), e.generation, flags | MRTI_IN_RUN);
    return mrti_value_at(store, e.index, flags, size);
}

MRTI_INLINE void mrti_prefab_insert_tag(void *world, MrtId id, MrtEntity e)
{
    mrti_store_insert((MrtiWorld *)world, mrti_store(world, id), mrti_one_index(e.index), e.generation,
                      MRTI_TAG);
}

#ifdef __cplusplus
}
#endif

#endif
