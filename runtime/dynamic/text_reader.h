/* Follows a path into a value, and reads text into that part. The text is in the notation that a dump writes:
 * see mortise/dynamic.h. */
#ifndef MORTISE_DYNAMIC_TEXT_READER_H
#define MORTISE_DYNAMIC_TEXT_READER_H

#include "base/report.h"
#include "extras/fields/walk.h"

/// One call that gets or sets text.
typedef struct MrtiTextCall {
    MrtiWorld *world; ///< A get only reads it.
    MrtEntity entity; ///< For reports, as are the next three.
    const char *verb, *name, *path;
    MrtStatus status;

    unsigned char *value; ///< The whole value, or one element of a list. A set is given a draft.
    const char *next;     ///< What is left of the text to read.
    char *unquoted;       ///< Room for any string in that text.
} MrtiTextCall;

/// Reports why the call fails, and returns false.
bool mrti_text_fail(MrtiTextCall *call, MrtStatus status, const char *format, ...) MRTI_PRINTF(3);

/// Reports "expected <what>, found <the text at call->next>", and returns false.
bool mrti_text_expected(MrtiTextCall *call, const char *what);

/* ---- text_path.c ---- */

typedef bool MrtiPlaceAction(MrtiTextCall *call, const MrtiPlace *place, void *context);

/// Calls `action` for the live part of `call->value` that the path names, and returns what it does. `type`
/// may be that of a list's element.
bool mrti_text_follow(MrtiTextCall *call, const MrtType *type, const char *path, MrtiPlaceAction *action,
                      void *context);

/// Reads a name and moves past it. Returns the position of that field, or reports and returns SIZE_MAX.
size_t mrti_text_field(MrtiTextCall *call, const MrtType *record, const char **text);

/// Reads "[3]" and moves past it. Returns the index, or reports one that is not below `length` and returns
/// SIZE_MAX.
size_t mrti_text_index(MrtiTextCall *call, const char **text, size_t length);

/// Whether a field of a struct is live. Reports it if not.
bool mrti_text_check_live(MrtiTextCall *call, const MrtiPlace *record, const MrtField *field);

/* ---- text_scalar.c ---- */

/// Moves past any spaces, and then past `c` if that is next.
static inline bool mrti_text_accept(MrtiTextCall *call, char c)
{
    call->next += strspn(call->next, " \t\r\n");
    bool found = *call->next == c;
    call->next += found && c != '\0';
    return found;
}

/// Whether only spaces are left. Reports it if not.
static inline bool mrti_text_read_end(MrtiTextCall *call)
{
    return mrti_text_accept(call, '\0') || mrti_text_expected(call, "the end of the text");
}

/// Reads one element that is neither a struct nor a string.
bool mrti_text_read_scalar(MrtiTextCall *call, const MrtField *field, void *element);

/// Reads a quoted string, and returns `call->unquoted` or NULL.
const char *mrti_text_read_quoted(MrtiTextCall *call);

/* ---- text_value.c ---- */

/// Reads the next value of the text into a place.
bool mrti_text_read(MrtiTextCall *call, const MrtiPlace *place, void *unused);

/// Reads all the text into a place. That of a string or a row of chars has no quotes.
bool mrti_text_read_all(MrtiTextCall *call, const MrtiPlace *place, void *unused);

/// The number of values between the braces that come next, if they are well formed.
size_t mrti_text_count_items(const char *text);

/// Moves past the '{' or the ',' before an item, and returns true; or else past the '}'. It may report.
bool mrti_text_next_item(MrtiTextCall *call, size_t position);

#endif
