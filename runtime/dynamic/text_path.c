/* Follows a path such as "items[3].count", and says why a call by path fails. */
#include <stdarg.h>
#include <stdio.h>

#include "dynamic/text_reader.h"

bool mrti_text_fail(MrtiTextCall *call, MrtStatus status, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *dot = *call->path == '\0' || *call->path == '[' ? "" : ".";
    call->status = mrti_report(&call->world->desc, status, call->entity, "cannot %s %s%s%.160s: %s",
                               call->verb, call->name, dot, call->path, cause);
    return false;
}

static bool expected_at(MrtiTextCall *call, const char *what, const char *text)
{
    char found[41];
    bool whole = mrt_text_copy(found, sizeof found, text);
    if (*text == '\0')
        return mrti_text_fail(call, MRT_INVALID, "expected %s, found nothing", what);
    return mrti_text_fail(call, MRT_INVALID, "expected %s, found \"%s%s\"", what, found, whole ? "" : "...");
}

bool mrti_text_expected(MrtiTextCall *call, const char *what)
{
    return expected_at(call, what, call->next);
}

size_t mrti_text_field(MrtiTextCall *call, const MrtType *record, const char **text)
{
    size_t length = strcspn(*text, ".[=,{} \t\r\n");
    for (size_t i = 0; i < record->field_count; i++) {
        if (strncmp(record->fields[i].name, *text, length) == 0 && record->fields[i].name[length] == '\0') {
            *text += length;
            return i;
        }
    }
    mrti_text_fail(call, MRT_INVALID, "%s has no field \"%.*s\"", record->name,
                   length < 160 ? (int)length : 160, *text);
    return SIZE_MAX;
}

size_t mrti_text_index(MrtiTextCall *call, const char **text, size_t length)
{
    size_t digits = **text == '[' ? strspn(*text + 1, "0123456789") : 0;
    if (digits == 0 || (*text)[digits + 1] != ']') {
        expected_at(call, "an index such as [0]", *text);
        return SIZE_MAX;
    }
    uint64_t index = 0;
    for (size_t i = 1; i <= digits && index < length; i++)
        index = 10 * index + (uint64_t)((*text)[i] - '0');
    if (index >= length) {
        mrti_text_fail(call, MRT_INVALID, "the index is past the end, as there %s %zu element%s",
                       length == 1 ? "is" : "are", length, mrti_plural(length));
        return SIZE_MAX;
    }
    *text += digits + 2;
    return (size_t)index;
}

bool mrti_text_check_live(MrtiTextCall *call, const MrtiPlace *record, const MrtField *field)
{
    return mrti_is_selected(field, call->value + record->offset) ||
           mrti_text_fail(call, MRT_INVALID, "%s is not live, as %s selects another member", field->name,
                          field->tag->name);
}

// It recurses, because each place points to the one around it.
static bool follow_from(MrtiTextCall *call, const MrtiPlace *place, const char *path, MrtiPlaceAction *action,
                        void *context)
{
    MrtiPlace part;
    if (mrti_is_list_element(place)) {
        part = mrti_field_place(place, 0, call->value);
    } else if (*path == '\0') {
        return action(call, place, context);
    } else if (place->record) {
        if (place->outer && *path != '.')
            return expected_at(call, "'.' and the name of a field", path);
        path += place->outer != NULL;
        size_t position = mrti_text_field(call, place->record, &path);
        if (position == SIZE_MAX || !mrti_text_check_live(call, place, &place->record->fields[position]))
            return false;
        part = mrti_field_place(place, position, call->value);
    } else if (place->rank != 0) {
        size_t position = mrti_text_index(call, &path, place->count / mrti_row_size(place));
        if (position == SIZE_MAX)
            return false;
        part = mrti_element_place(place, position, mrti_row_size(place));
    } else {
        return expected_at(call, "the end of the path", path);
    }
    return follow_from(call, &part, path, action, context);
}

bool mrti_text_follow(MrtiTextCall *call, const MrtType *type, const char *path, MrtiPlaceAction *action,
                      void *context)
{
    return follow_from(call, &(MrtiPlace){.record = type, .count = 1}, path, action, context);
}
