/* Reporting a failure to the user's on_error callback. */
#ifndef MORTISE_REPORT_H
#define MORTISE_REPORT_H

#include "mortise/internal/state.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define MRTI_PRINTF(position) __attribute__((cold, format(gnu_printf, position, (position) + 1)))
#elif defined(__GNUC__)
#define MRTI_PRINTF(position) __attribute__((cold, format(printf, position, (position) + 1)))
#else
#define MRTI_PRINTF(position)
#endif

/// Makes a message that quotes a user's text one line of UTF-8: each byte of a control character, a line
/// separator or an invalid sequence becomes '?'.
MRTI_API void mrti_clean_line(char *text);

/// Reports the message as one clean line, and returns the status.
MRTI_API MrtStatus mrti_report(const MrtWorldDesc *desc, MrtStatus status, MrtEntity entity,
                               const char *format, ...) MRTI_PRINTF(4);

/// As mrt_status_text, but it says which cause applies where the world can tell.
const char *mrti_cause(const MrtiWorld *w, MrtStatus status, MrtEntity entity);

/// The ending of a regular noun after a count: "%zu value%s".
static inline const char *mrti_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/// Reports "cannot <verb> <object>: <the cause>", and returns the status.
static inline MrtStatus mrti_refuse(const MrtiWorld *w, MrtStatus status, MrtEntity entity, const char *verb,
                                    const char *object)
{
    mrti_report(&w->desc, status, entity, "cannot %s %s: %s", verb, object, mrti_cause(w, status, entity));
    return status;
}

#endif
