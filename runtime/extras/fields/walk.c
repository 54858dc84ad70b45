#include "extras/fields/walk.h"

#include <stdio.h>
#include <string.h>

static bool walk_place(MrtiPlace *place, const MrtiVisitor *visitor)
{
    if (place->field)
        place->record = place->rank == 0 && place->field->kind == MRT_KIND_STRUCT ? place->field->type : NULL;
    MrtiStep step = visitor->visit(place, visitor->context);
    if (step != MRTI_ENTER || (!place->record && place->rank == 0))
        return step != MRTI_STOP;

    size_t parts = place->record ? place->record->field_count : mrti_length(place);
    for (size_t position = 0; position < parts; position++) {
        MrtiPlace part = *place;
        part.outer = place;
        part.position = position;
        if (place->record) {
            part.field = &place->record->fields[position];
            part.rank = part.field->rank;
            part.count = part.field->count;
            part.offset += part.field->offset;
        } else {
            part.rank--;
            part.count /= parts;
            part.offset += position * part.count * part.field->size;
        }
        if (!walk_place(&part, visitor))
            return false;
    }
    if (visitor->leave)
        visitor->leave(place, visitor->context);
    return true;
}

bool mrti_walk(const MrtType *type, const MrtiVisitor *visitor)
{
    return walk_place(&(MrtiPlace){.record = type, .count = 1}, visitor);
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
