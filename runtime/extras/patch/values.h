/* Values in a patch, and sequences of them. Each is written as its changes from an old one, and a new value
 * as its changes from the defaults. */
#ifndef MORTISE_PATCH_VALUES_H
#define MORTISE_PATCH_VALUES_H

#include "extras/check/saved_bytes.h"
#include "extras/patch/stream.h"

/// Lists the live elements of saved fields that differ, or were not live before. A row of text is one
/// element.
void mrti_put_value(MrtiPatchWriter *out, const MrtType *type, const void *before, const void *after);
void mrti_take_value(MrtiPatchReader *reader, const MrtType *type, const void *before, void *after);

/// The elements of a list, or the events of a queue.
typedef struct MrtiSequence {
    const void *source;
    size_t count;
    const void *(*at)(const void *source, size_t position, size_t size);
} MrtiSequence;

/// Runs of values that were inserted, erased or changed cost only their own size, wherever they are.
void mrti_put_sequence(MrtiPatchWriter *out, const MrtiSavedBytes *saved, MrtiSequence before,
                       MrtiSequence after);

/// `append` returns room for one more value, or fails the reader.
void mrti_take_sequence(MrtiPatchReader *reader, const MrtType *type, MrtiSequence before,
                        void *(*append)(MrtiPatchReader *reader, void *target), void *target);

#endif
