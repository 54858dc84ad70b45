/* Indented JSON text in a growing buffer. After a failure it takes no more, so callers check only at the end.
 */
#ifndef MORTISE_JSON_OUTPUT_H
#define MORTISE_JSON_OUTPUT_H

#include "mortise/base.h"

/// More than the nesting of entities and that of a schema's types can add up to.
enum { MRTI_OUTPUT_DEPTH = 192 };

typedef struct MrtiOutput {
    char *text; ///< From malloc, and not terminated.
    size_t length, capacity;
    MrtStatus status;
    const char *cause;

    size_t depth;
    struct {
        size_t items;
        char closer;
        bool flat;
    } levels[MRTI_OUTPUT_DEPTH];
} MrtiOutput;

/// A place between the items of an object or an array.
typedef struct MrtiMark {
    size_t length, items;
} MrtiMark;

void mrti_output_fail(MrtiOutput *out, MrtStatus status, const char *cause);
void mrti_output_raw(MrtiOutput *out, const char *text);
/// A string. The text must be UTF-8.
void mrti_output_name(MrtiOutput *out, const char *text);
/// A string, if the bytes are UTF-8 and `as_list` is not set. Otherwise a list of strings and byte values.
void mrti_output_text(MrtiOutput *out, const char *bytes, size_t length, bool as_list);

/// Opens an object or an array. The items of a flat one share lines.
void mrti_output_open(MrtiOutput *out, char bracket, bool flat);
/// Begins the next item. The key is NULL in an array.
void mrti_output_item(MrtiOutput *out, const char *key);
void mrti_output_close(MrtiOutput *out);

MrtiMark mrti_output_mark(const MrtiOutput *out);
/// Takes back the items that followed a mark at this depth.
void mrti_output_rewind(MrtiOutput *out, MrtiMark mark);

/// Opens an object or an array as the next item. When it is closed with nothing in it, it is taken back.
MrtiMark mrti_output_open_section(MrtiOutput *out, const char *key, char bracket, bool flat);
void mrti_output_close_section(MrtiOutput *out, MrtiMark start);
/// A string as the next item.
void mrti_output_named(MrtiOutput *out, const char *key, const char *name);

/// How many of the first bytes are whole, valid UTF-8 characters.
size_t mrti_utf8_prefix(const char *bytes, size_t length);

#endif
