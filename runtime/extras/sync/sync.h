/* Sync: a copy that touches only what differs. It keeps unsaved fields and transient types, runs hooks, and
 * marks just what changed.
 *
 * A value is *kept* if both worlds have it under one handle. With hooks it must be equal too, so that one
 * which differs is dropped and then taken as new. All subsystems finish each step before the next begins:
 *
 *     compare       forwards    Nothing changes. The entities that go are queued, as for a destroy
 *     run_removed   backwards   Hooks see the old world. What they ran for stays in MRTI_HOOK_REMOVING
 *     drop          backwards   What is not kept is forgotten, while the old handles still hold
 *     take          forwards    As a copy. What is new is left in MRTI_HOOK_ADDED_PENDING
 *     finish        forwards    The strings are taken, which comes first. Then hooks see the new world */
#ifndef MORTISE_SYNC_H
#define MORTISE_SYNC_H

#include "extras/check/saved_bytes.h"
#include "extras/copy/copy.h"

typedef struct MrtiSync {
    MrtiCopy copy;
    uint32_t shared_strings; ///< How many, from the first on, have the same texts in both worlds.
    bool strings_diverge;    ///< Both have more than those.
    /// NULL, or a mask of the types that are known to be equal. The source has only their owners.
    const uint64_t *untouched;
    MrtTick now; ///< For `take`. Nothing else has this stamp.
} MrtiSync;

typedef void MrtiSyncStep(MrtiSync *sync);

/// What a subsystem does in a sync. Each defines this part in its sync.c, and any member may be NULL.
typedef struct MrtiSyncPart {
    MrtiSyncStep *compare, *run_removed, *drop, *take, *finish;
} MrtiSyncPart;

#define MRTI_DEFINE_SYNC_PART(name, compare, run_removed, drop, take, finish)                                \
    const MrtiSyncPart *mrti_##name##_sync_part(void)                                                        \
    {                                                                                                        \
        static const MrtiSyncPart part = {compare, run_removed, drop, take, finish};                         \
        return &part;                                                                                        \
    }

/// The work of a sync, for two different worlds that have passed mrti_prepare_copy. It cannot fail.
void mrti_sync_state(MrtiWorld *dst, const MrtiWorld *src, const uint64_t *untouched, MrtiSyncParts parts);

/// Whether a value of the destination differs from one of the source, if only in the text of a string.
bool mrti_sync_differs(const MrtiSync *sync, const MrtiSavedBytes *saved, const void *dst, const void *src);

/// Whether equal bytes may yet be different values.
static inline bool mrti_sync_compares_texts(const MrtiSync *sync, const MrtiSavedBytes *saved)
{
    return sync->strings_diverge && saved->has_strings;
}

/// Whether the type has unsaved strings, and their numbers may be about to name other texts.
bool mrti_sync_renumbers_strings(const MrtiSync *sync, const MrtType *type, bool transient);
/// Gives each of those the number of its text in the source, or zero if that has no such text.
void mrti_sync_renumber_strings(const MrtiSync *sync, const MrtType *type, bool transient, void *value);

/// The handles of a word that are alive in `dst`, but not in `src`.
uint64_t mrti_ending_handles(const MrtiHandles *dst, const MrtiHandles *src, uint32_t word);

/// Moves each of `count` values to the place that `targets` gives for it, unless that is MRTI_NONE. No two
/// have one target. It overwrites `targets`.
void mrti_permute_values(unsigned char *values, size_t size, uint32_t *targets, uint32_t count);

#endif
