/* The steps of a spawn, for the calls that put values in place before the hooks run. */
#ifndef MORTISE_SPAWN_H
#define MORTISE_SPAWN_H

#include "base/guard.h"
#include "handles/handles.h"

/// Reports why that many entities cannot be created, and returns the status.
MrtStatus mrti_refuse_entities(const MrtiWorld *w, MrtStatus status, size_t count);

/// Whether that many entities, or values of a type, may be created now. Each reports it if not.
MrtStatus mrti_check_entity_room(MrtiWorld *w, size_t count);
MrtStatus mrti_check_value_room(const MrtiWorld *w, const MrtiStore *store, size_t count);

/// mrti_check_entity_room, for hot paths.
MRTI_INLINE MrtStatus mrti_check_room(MrtiWorld *w, size_t count)
{
    MrtStatus status = mrti_may(w, MRTI_CREATE) ? mrti_make_room(w, &w->entities, count) : MRT_BUSY;
    return MRTI_UNLIKELY(status != MRT_OK) ? mrti_refuse_entities(w, status, count) : MRT_OK;
}

/// Creates one entity, for which there is room, with no types yet.
MRTI_INLINE MrtEntity mrti_create_in_group(MrtiWorld *w, uint32_t group)
{
    MrtEntity e = mrti_handles_claim_one(&w->entities, group);
    w->born[e.index] = ++w->births;
    return e;
}

/// A spawn of many entities that is under way.
typedef struct MrtiSpawning {
    uint32_t group, left;
    MrtEntity *out;  ///< Where the next handle goes, or NULL.
    bool with_hooks; ///< Whether the entities are pushed on w->pending_added.
} MrtiSpawning;

static inline MrtiSpawning mrti_spawn_begin(MrtiWorld *w, const uint64_t *mask, uint32_t count,
                                            MrtEntity *out, bool with_hooks)
{
    w->births++;
    return (MrtiSpawning){mrti_handles_group(&w->entities, mask, w->entities.mask_words), count, out,
                          with_hooks};
}

/// Issues the handles of as many of the remaining entities as fit in one word.
MRTI_INLINE MrtiIndexes mrti_spawn_claim(MrtiWorld *w, MrtiSpawning *spawning)
{
    MrtiIndexes claim = mrti_handles_claim(&w->entities, spawning->group, spawning->left);
    spawning->left -= claim.count;
    return claim;
}

/// Makes entities of those handles, with no types yet. `whole` is a constant that says that they fill their
/// word, which lets the loop be a vector loop.
MRTI_INLINE void mrti_spawn_record(MrtiWorld *w, MrtiSpawning *spawning, MrtiIndexes claim, bool whole)
{
    const uint32_t *generations = w->entities.generations;
    uint64_t *born = w->born, births = w->births;
    for (size_t i = 0; i < (whole ? 64 : claim.count); i++) {
        size_t index = (size_t)claim.word * 64 + (whole ? i : mrti_pop_bit(&claim.bits));
        born[index] = births;
        if (spawning->out)
            *spawning->out++ = (MrtEntity){(uint32_t)index, generations[index]};
        if (spawning->with_hooks)
            w->pending_added[w->pending_count++] = (uint32_t)index;
    }
}

/// Creates entities for which there is room, with default values whose hooks are pending. `with_hooks` pushes
/// them on w->pending_added.
void mrti_place_entities(MrtiWorld *w, const uint64_t *mask, uint32_t count, MrtEntity *out, bool with_hooks);

/// Runs the `added` hooks of the entities in w->pending_added from `first` on, and pops them.
void mrti_run_pending_added(MrtiWorld *w, uint32_t first);

#endif
