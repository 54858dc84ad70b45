/* The string table. Texts are appended to one array and only a compaction frees them. A string is a
 * text's number, from 1, and a hash table of those numbers finds a text again. */
#ifndef MORTISE_STRINGS_TABLE_H
#define MORTISE_STRINGS_TABLE_H

#include "mortise/internal/state.h"

/// Each string takes a multiple of this from the table, which bounds how many there can be.
enum { MRTI_STRING_GRAIN = 8 };

static inline size_t mrti_string_bytes(size_t length)
{
    return (length / MRTI_STRING_GRAIN + 1) * MRTI_STRING_GRAIN;
}

/// As mrti_string_text, but it does not report a number that the world did not issue.
static inline const char *mrti_text_or_empty(const MrtiWorld *w, MrtString string)
{
    return string != 0 && string <= w->strings.count ? w->strings.text + w->strings.starts[string - 1] : "";
}

/// mrti_string_intern, for callers that pass on why it failed.
MRTI_API MrtStatus mrti_strings_add(MrtiWorld *w, const char *text, MrtString *string);

/// Builds the lookup table again, after some strings have gone.
void mrti_strings_reindex(MrtiStrings *strings);

/// Forgets all but the first `count` strings, to undo a call that failed.
void mrti_strings_truncate(MrtiStrings *strings, uint32_t count);

#endif
