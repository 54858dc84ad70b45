/* A table of handles in a compaction. */
#ifndef MORTISE_HANDLES_COMPACT_H
#define MORTISE_HANDLES_COMPACT_H

#include "extras/compact/compact.h"

/// Gives the entities the handles of their new indexes.
void mrti_handles_renumber(const MrtiCompaction *c, MrtiHandles *handles);
/// Forgets the indexes after the last that is alive.
void mrti_handles_drop_tail(MrtiHandles *handles);

#endif
