#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/guard.h"
#include "base/utf8.h"
#include "mortise/internal/slotmap.h"

const char *mrt_status_text(MrtStatus status)
{
    switch (status) {
    case MRT_OK: return "no error";
    case MRT_DEAD: return "the handle is null or stale, or its entity is being destroyed";
    case MRT_MISSING: return "the entity does not have that type";
    case MRT_FULL: return "the capacity is used up";
    case MRT_LOOP: return "the link would make an entity its own ancestor";
    case MRT_SINGULAR: return "a transform has no inverse";
    case MRT_STALE: return "the world value has not been composed since the last write";
    case MRT_INVALID: return "a value is not valid";
    case MRT_BUSY: return "an each loop, a parallel loop, a comparison, a hook or a clear is running";
    case MRT_NO_MEMORY: return "there is not enough memory";
    case MRT_IO: return "a file could not be read or written";
    case MRT_DAMAGED: return "the data is cut short or damaged";
    case MRT_TOO_NEW: return "the data is in a later format than this program reads";
    case MRT_TAKEN: return "a unique key is taken";
    case MRT_MISMATCH: return "the schema, the release or the state is not the expected one";
    }
    return "not a Mortise status";
}

const char *mrti_cause(const MrtiWorld *w, MrtStatus status, MrtEntity entity)
{
    if (status == MRT_DEAD && mrt_is_null(entity))
        return "the handle is null";
    if (status == MRT_DEAD)
        return mrti_alive(&w->entities, entity) ? "the entity is being destroyed" : "the entity is not alive";
    if (status == MRT_BUSY && !mrti_may(w, MRTI_DEFER))
        return "the hooks of a sync or a patch may only write unsaved fields";
    if (status == MRT_BUSY && !mrti_may(w, MRTI_SEQUENTIAL))
        return "inside a parallel loop or a comparison only values may change";
    if (status == MRT_BUSY && !mrti_may(w, MRTI_RESTRUCTURE))
        return "inside an each loop only values may change";
    if (status == MRT_BUSY && !mrti_may(w, MRTI_WHOLE_WORLD))
        return mrti_may(w, MRTI_SET) ? "a hook is running" : "the world is being cleared or destroyed";
    return mrt_status_text(status);
}

MRTI_COLD void mrti_clean_line(char *text)
{
    while (*text != '\0') {
        uint32_t c;
        size_t size = mrti_utf8_decode(text, SIZE_MAX, &c);
        // The rest of a replaced character is not valid by itself, and so is replaced next.
        if (size == 0 || c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029)
            *text++ = '?';
        else
            text += size;
    }
}

MrtStatus mrti_report(const MrtWorldDesc *desc, MrtStatus status, MrtEntity entity, const char *format, ...)
{
    if (!desc->on_error)
        return status;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    mrti_clean_line(message);
    desc->on_error(&(MrtError){status, entity, message}, desc->context);
    return status;
}
