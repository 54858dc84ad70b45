#include "extras/fields/walk.h"

#include <stdio.h>
#include <string.h>

// Each of these takes the whole value, or NULL to visit every part.
static bool walk_parts(const MrtiPlace *place, const unsigned char *value, const MrtiVisitor *visitor);

MRTI_INLINE bool walk_place(MrtiPlace *place, const unsigned char *value, const MrtiVisitor *visitor)
{
    MrtiStep step = visitor->visit(place, visitor->context);
    if (step != MRTI_ENTER || (!place->record && place->rank == 0))
        return step != MRTI_STOP;
    return walk_parts(place, value, visitor);
}

MRTI_INLINE bool walk_field(const MrtiPlace *outer, size_t position, const unsigned char *value,
                            const MrtiVisitor *visitor)
{
    const MrtField *field = &outer->record->fields[position];
    if (value && !mrti_is_selected(field, value + outer->offset))
        return true;
    MrtiPlace part = mrti_field_place(outer, position, value);
    return walk_place(&part, value, visitor);
}

static bool walk_plain_fields(const MrtiPlace *place, const MrtiVisitor *visitor)
{
    for (size_t i = 0; i < place->record->field_count; i++)
        if (!walk_field(place, i, NULL, visitor))
            return false;
    return true;
}

static MRTI_NOINLINE bool walk_live_fields(const MrtiPlace *place, const unsigned char *value,
                                           const MrtiVisitor *visitor)
{
    const MrtType *record = place->record;
    for (int pass = 0; pass <= visitor->selectors_first; pass++)
        for (size_t i = 0; i < record->field_count; i++)
            if (pass == (visitor->selectors_first && mrti_is_dependent(&record->fields[i])) &&
                !walk_field(place, i, value, visitor))
                return false;
    return true;
}

static bool walk_elements(const MrtiPlace *place, const unsigned char *value, const MrtiVisitor *visitor)
{
    size_t each = mrti_row_size(place);
    for (size_t position = 0; position * each < place->count; position++) {
        MrtiPlace part = mrti_element_place(place, position, each);
        if (!walk_place(&part, value, visitor))
            return false;
    }
    return true;
}

static bool walk_parts(const MrtiPlace *place, const unsigned char *value, const MrtiVisitor *visitor)
{
    bool finished = !place->record               ? walk_elements(place, value, visitor)
                    : place->record->partly_live ? walk_live_fields(place, value, visitor)
                                                 : walk_plain_fields(place, visitor);
    if (finished && visitor->leave)
        visitor->leave(place, visitor->context);
    return finished;
}

bool mrti_walk_place(MrtiPlace *place, const void *value, const MrtiVisitor *visitor)
{
    return walk_place(place, value, visitor);
}

bool mrti_walk_value(const MrtType *type, const void *value, const MrtiVisitor *visitor)
{
    return walk_place(&(MrtiPlace){.record = type, .count = 1}, value, visitor);
}

const void *mrti_place_default(const MrtiPlace *place, const void *whole)
{
    if (!place->outer)
        return whole;
    const unsigned char *outer = mrti_place_default(place->outer, whole);
    if (!outer || (mrti_is_field(place) && !mrti_is_selected(place->field, outer)))
        return place->field->defaults;
    return outer + (place->offset - place->outer->offset);
}

size_t mrti_live_count_in(const MrtiPlace *place, const void *whole)
{
    if (!place->outer)
        return 1;
    size_t outer = mrti_live_count_in(place->outer, whole);
    if (mrti_is_element(place))
        return place->position * place->count < outer ? place->count : 0;
    return outer != 0 ? mrt_field_live_count(place->field, (const char *)whole + place->outer->offset) : 0;
}

void mrti_place_path(const MrtiPlace *place, bool indexes, char *text, size_t size)
{
    if (!place->outer) {
        text[0] = '\0';
        return;
    }
    mrti_place_path(place->outer, indexes, text, size);
    size_t used = strlen(text);
    if (!mrti_is_element(place))
        (void)snprintf(text + used, size - used, "%s%s", used ? "." : "", place->field->name);
    else if (indexes)
        (void)snprintf(text + used, size - used, "[%zu]", place->position);
    else
        (void)snprintf(text + used, size - used, "[]");
}
