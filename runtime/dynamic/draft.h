/* Working memory for one call: a value that is built beside the one it will replace. */
#ifndef MORTISE_DYNAMIC_DRAFT_H
#define MORTISE_DYNAMIC_DRAFT_H

#include "mortise/internal/state.h"

/// It belongs to the caller rather than the world, because tasks and hooks may make such calls too.
typedef struct MrtiDraft {
    const MrtiWorld *world;
    void *block; ///< NULL while `local` is enough.
    size_t block_size;
    unsigned char local[2048];
} MrtiDraft;

/// Returns room for `count` values of a type and then `extra` bytes, which a large draft takes from the
/// world's allocator or else from the C library. It reports MRT_NO_MEMORY and returns NULL, and then needs no
/// end.
void *mrti_draft_begin(MrtiDraft *draft, const MrtiWorld *w, const MrtType *type, size_t count, size_t extra);
void mrti_draft_end(MrtiDraft *draft);

#endif
