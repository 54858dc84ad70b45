#include "dump.h"

#include <stdarg.h>
#include <stdio.h>

#include "../forest.h"
#include "../report.h"
#include "mortise/internal/access.h"
#include "mortise/internal/extras.h"
#include "mortise/internal/hierarchy.h"
#include "scalar.h"
#include "walk.h"

// Past this depth lines are not indented further, so that the dump of a chain grows no faster than the chain.
enum { MAX_INDENT = 32 };

typedef struct Dump {
    const MrtiWorld *world;
    char *text;
    size_t size, length; // The length goes on counting once the text is full.
    const unsigned char *value;
} Dump;

static void print(Dump *d, const char *format, ...) MRTI_PRINTF(2);

static void print(Dump *d, const char *format, ...)
{
    size_t room = d->length < d->size ? d->size - d->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room ? d->text + d->length : NULL, room, format, arguments);
    va_end(arguments);
    d->length += length > 0 ? (size_t)length : 0;
}

static void print_quoted(Dump *d, const char *text, size_t most)
{
    print(d, "\"");
    for (size_t i = 0; i < most && text[i] != '\0'; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c == '"' || c == '\\' || c == '\n')
            print(d, "\\%c", c == '\n' ? 'n' : c);
        else
            print(d, c < ' ' || c == 127 ? "\\%03o" : "%c", c);
    }
    print(d, "\"");
}

static void print_handle(Dump *d, const char *what, uint64_t bits)
{
    if (bits == 0)
        print(d, "null");
    else
        print(d, "%s %lu:%lu", what, (unsigned long)(uint32_t)bits, (unsigned long)(bits >> 32));
}

static void print_element(Dump *d, const MrtField *field, const void *element)
{
    if (field->kind == MRT_KIND_POINTER || field->kind == MRT_KIND_EXTERN) {
        print(d, field->kind == MRT_KIND_POINTER ? "<pointer>" : "<extern>");
        return;
    }
    uint64_t bits = mrti_scalar_bits(field, element);
    MrtiNumber number = mrti_number_at(field, element);
    char digits[MRTI_NUMBER_TEXT];
    mrti_number_text(number, field->size == sizeof(float), digits);
    const char *name = field->enumeration ? mrti_enum_name(field->enumeration, number) : NULL;
    if (field->kind == MRT_KIND_ENTITY || field->kind == MRT_KIND_KEY)
        print_handle(d, field->type ? field->type->name : "entity", bits);
    else if (field->kind == MRT_KIND_STRING && bits <= d->world->strings.count)
        print_quoted(d, mrti_string_text(d->world, (MrtString)bits), SIZE_MAX);
    else if (field->kind == MRT_KIND_BOOL)
        print(d, bits ? "true" : "false");
    else
        print(d, "%s", name ? name : digits);
}

void mrti_dump_element(const MrtiWorld *w, const MrtField *field, const void *element, char *text,
                       size_t size)
{
    print_element(&(Dump){.world = w, .text = text, .size = size}, field, element);
}

static MrtiStep open_place(MrtiPlace *place, void *context)
{
    Dump *d = context;
    if (place->position != 0)
        print(d, ", ");
    if (place->outer && place->outer->record && place->outer->record->role != MRT_ROLE_BUILTIN)
        print(d, ".%s = ", place->field->name);
    if (place->rank == 1 && place->field->kind == MRT_KIND_CHAR) {
        print_quoted(d, (const char *)d->value + place->offset, place->count);
        return MRTI_SKIP;
    }
    if (place->record || place->rank != 0)
        print(d, "{");
    else
        print_element(d, place->field, d->value + place->offset);
    return MRTI_ENTER;
}

static void close_place(const MrtiPlace *place, void *context)
{
    (void)place;
    print(context, "}");
}

static void print_entity(Dump *d, MrtEntity e, size_t depth)
{
    int indent = 4 * (int)(depth < MAX_INDENT ? depth : MAX_INDENT);
    print(d, "%*sentity %lu:%lu\n", indent, "", (unsigned long)e.index, (unsigned long)e.generation);
    for (MrtId id = 0; id < d->world->schema->id_count; id++) {
        if (!mrti_has(d->world, id, e))
            continue;
        const MrtType *type = mrti_reflect_type(d->world, id);
        d->value = mrti_reflect_get(d->world, e, id);
        print(d, "%*s  %s%s", indent, "", type->name, d->value ? " " : "");
        if (d->value)
            mrti_walk(type, &(MrtiVisitor){open_place, close_place, d});
        print(d, "\n");
    }
}

size_t mrti_dump(const MrtiWorld *w, int h, MrtEntity e, char *text, size_t size)
{
    Dump d = {.world = w, .text = text, .size = text ? size : 0};
    if (!mrti_alive(&w->entities, e)) {
        print_handle(&d, "dead entity", (uint64_t)e.generation << 32 | e.index);
        print(&d, "\n");
    } else if (h < 0) {
        print_entity(&d, e, 0);
    } else {
        for (MrtiTreeCursor walk = mrti_tree_begin(w, h, e); !mrt_is_null(mrti_next_in_walk(&walk));)
            print_entity(&d, walk.current, walk.depth);
    }
    return d.length;
}
