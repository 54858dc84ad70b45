/* The string table, beyond what generated code calls. */
#ifndef MORTISE_INTERN_H
#define MORTISE_INTERN_H

#include "mortise/internal/state.h"

/// mrti_string_intern, for callers that pass on why it failed.
MRTI_API MrtStatus mrti_strings_add(MrtiWorld *w, const char *text, MrtString *string);

/// Forgets all but the first `count` strings, to undo a call that failed.
void mrti_strings_truncate(MrtiStrings *strings, uint32_t count);

#endif
