/* Internal. An enum's values as text. These are inline, so that a schema with no enum links nothing. */
#ifndef MORTISE_INTERNAL_ENUMS_H
#define MORTISE_INTERNAL_ENUMS_H

#include <string.h>

#include "../reflect.h"

static inline const char *mrti_enum_to_text(const MrtEnum *enumeration, int value)
{
    for (size_t i = 0; i < enumeration->value_count; i++)
        if (enumeration->values[i].value == value)
            return enumeration->values[i].name;
    return NULL;
}

/// The value that has or had this name, or NULL.
static inline const MrtEnumValue *mrti_enum_from_text(const MrtEnum *enumeration, const char *text)
{
    for (size_t i = 0; text && i < enumeration->value_count; i++) {
        const MrtEnumValue *value = &enumeration->values[i];
        if (strcmp(value->name, text) == 0 || (value->was && strcmp(value->was, text) == 0))
            return value;
    }
    return NULL;
}

#endif
