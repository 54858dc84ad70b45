/* The string table, beyond what generated code calls. */
#ifndef MORTISE_INTERN_H
#define MORTISE_INTERN_H

#include "mortise/internal/state.h"

/// Forgets all but the first `count` strings, to undo a call that failed.
void mrti_strings_truncate(MrtiStrings *strings, uint32_t count);

#endif
