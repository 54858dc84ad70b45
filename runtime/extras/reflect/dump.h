/* Values as text, in the notation of the schema's defaults. */
#ifndef MORTISE_DUMP_H
#define MORTISE_DUMP_H

#include "mortise/internal/state.h"

/// Writes one element of a field that is not a struct. A long text is cut short.
void mrti_dump_element(const MrtiWorld *w, const MrtField *field, const void *element, char *text,
                       size_t size);

#endif
