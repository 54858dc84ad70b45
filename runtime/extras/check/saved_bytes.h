/* Comparing and copying only the saved parts of many values. Where those parts lie is worked out once for the
 * type, so that most values need no walk. */
#ifndef MORTISE_SAVED_BYTES_H
#define MORTISE_SAVED_BYTES_H

#include "store/store.h"

typedef struct MrtiSavedBytes {
    const MrtType *type;
    bool has_unsaved, has_strings;
    /// The ranges are just what a save holds. Otherwise they have more, such as parts that are not live.
    bool exact;
    size_t range_count;
    struct {
        size_t offset, size;
    } ranges[16];
} MrtiSavedBytes;

void mrti_find_saved_bytes(MrtiSavedBytes *saved, const MrtType *type);

/// Whether two values would be saved alike.
bool mrti_saved_equal(const MrtiSavedBytes *saved, const void *a, const void *b);

/// Of some indexes of a word, which have a value in both stores, those whose values would not.
uint64_t mrti_unequal_in_word(const MrtiSavedBytes *saved, const MrtiStore *a, const MrtiStore *b,
                              uint32_t word, uint64_t bits);

/// Overwrites the saved parts of a value. Its unsaved fields stay, but those that become live get defaults.
void mrti_copy_saved(const MrtiSavedBytes *saved, void *to, const void *from);

/// The same for a new value, whose unsaved fields all get defaults.
void mrti_init_from_saved(const MrtiSavedBytes *saved, void *to, const void *from);

#endif
