/* The string table as a value. */
#ifndef MORTISE_STRINGS_STATE_H
#define MORTISE_STRINGS_STATE_H

#include "strings/table.h"

/// How many strings, from the first on, have the same texts in two worlds.
uint32_t mrti_shared_strings(const MrtiWorld *a, const MrtiWorld *b);

#endif
