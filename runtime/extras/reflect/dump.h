/* Values as text, in the notation of the schema's defaults. */
#ifndef MORTISE_DUMP_H
#define MORTISE_DUMP_H

#include "extras/fields/walk.h"
#include "mortise/internal/state.h"

typedef struct MrtiDump {
    const MrtiWorld *world;
    char *text;
    size_t size, length; ///< The length goes on counting once the text is full.
    const unsigned char *value;
    const MrtiPlace *top; ///< If only a part of the value is written, that part. Its name is left out.
    bool after_item;      ///< The next part of the value needs a comma before it.
} MrtiDump;

/// Appends an entity and its values, indented for its depth in a tree.
void mrti_dump_append(MrtiDump *d, MrtEntity e, size_t depth);

/// Appends a line with a type's name and, if it has fields, a value of it.
void mrti_dump_line(MrtiDump *d, const MrtType *type, const void *value);

/// Appends one part of a value. If that is a string or a row of chars, it has no quotes.
void mrti_dump_place(MrtiDump *d, const MrtiPlace *place, const void *value);

/// Appends a list's elements, in braces.
void mrti_dump_list(MrtiDump *d, const MrtType *element, MrtListView list);

/// Writes one element of a field that is not a struct, or one row of a [text]. A long text is cut short.
void mrti_dump_element(const MrtiWorld *w, const MrtField *field, const void *element, char *text,
                       size_t size);

#endif
