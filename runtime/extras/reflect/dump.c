#include "extras/reflect/dump.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/report.h"
#include "extras/fields/scalar_text.h"
#include "extras/reflect/reflect.h"
#include "mortise/internal/list.h"
#include "mortise/internal/tag.h"
#include "mortise/internal/transform.h"
#include "relation/relation.h"
#include "store/store.h"

// Past this depth lines are not indented further, so that the dump of a chain grows no faster than the chain.
enum { MAX_INDENT = 32 };

static void print(MrtiDump *d, const char *format, ...) MRTI_PRINTF(2);

static void print(MrtiDump *d, const char *format, ...)
{
    size_t room = d->length < d->size ? d->size - d->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room ? d->text + d->length : NULL, room, format, arguments);
    va_end(arguments);
    d->length += length > 0 ? (size_t)length : 0;
}

static void print_quoted(MrtiDump *d, const char *text, size_t most)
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

static void print_handle(MrtiDump *d, const char *what, uint64_t bits)
{
    if (bits == 0)
        print(d, "null");
    else
        print(d, "%s %lu:%lu", what, (unsigned long)(uint32_t)bits, (unsigned long)(bits >> 32));
}

static void print_number(MrtiDump *d, const MrtField *field, const void *element)
{
    MrtiNumber number = mrti_number_at(field, element);
    char digits[MRTI_NUMBER_TEXT];
    mrti_element_text(field, element, digits);
    const char *names[32];
    size_t name_count = field->enumeration ? mrti_enum_names(field->enumeration, number, names) : 0;
    for (size_t i = 0; i < name_count; i++)
        print(d, "%s%s", i != 0 ? "|" : "", names[i]);
    if (field->kind == MRT_KIND_STRING && number.bits <= d->world->strings.count)
        print_quoted(d, mrti_string_text(d->world, (MrtString)number.bits), SIZE_MAX);
    else if (field->kind == MRT_KIND_BOOL)
        print(d, number.bits ? "true" : "false");
    else if (name_count == 0)
        print(d, "%s", digits);
}

static void print_element(MrtiDump *d, const MrtField *field, const void *element)
{
    switch (field->kind) {
    case MRTI_NUMBER_KINDS:
    case MRT_KIND_STRING: print_number(d, field, element); break;
    case MRT_KIND_ENTITY: print_handle(d, "entity", mrti_scalar_bits(field, element)); break;
    case MRT_KIND_KEY: print_handle(d, field->type->name, mrti_scalar_bits(field, element)); break;
    case MRT_KIND_POINTER: print(d, "<pointer>"); break;
    case MRT_KIND_EXTERN: print(d, "<extern>"); break;
    case MRT_KIND_STRUCT: break; // The walker enters it.
    }
}

void mrti_dump_element(const MrtiWorld *w, const MrtField *field, const void *element, char *text,
                       size_t size)
{
    MrtiDump d = {.world = w, .text = text, .size = size};
    if (field->text)
        print_quoted(&d, element, field->dimensions[field->rank - 1]);
    else
        print_element(&d, field, element);
}

static MrtiStep open_place(MrtiPlace *place, void *context)
{
    MrtiDump *d = context;
    if (mrti_is_list_element(place))
        return MRTI_ENTER;
    if (place->outer && d->after_item)
        print(d, ", ");
    d->after_item = true;
    if (place != d->top && mrti_is_field(place) && place->outer->record->role != MRT_ROLE_BUILTIN &&
        !mrti_is_list_element(place->outer))
        print(d, ".%s = ", place->field->name);
    if (place->rank == 1 && place->field->kind == MRT_KIND_CHAR) {
        print_quoted(d, (const char *)d->value + place->offset, place->count);
        return MRTI_SKIP;
    }
    d->after_item = !place->record && place->rank == 0;
    if (d->after_item)
        print_element(d, place->field, d->value + place->offset);
    else
        print(d, "{");
    return MRTI_ENTER;
}

static void close_place(const MrtiPlace *place, void *context)
{
    MrtiDump *d = context;
    if (!mrti_is_list_element(place))
        print(d, "}");
    d->after_item = true;
}

void mrti_dump_line(MrtiDump *d, const MrtType *type, const void *value)
{
    d->value = value;
    print(d, "%s%s", type->name, type->size != 0 ? " " : "");
    if (type->size != 0)
        mrti_walk_value(type, value, &(MrtiVisitor){open_place, close_place, d, false});
    print(d, "\n");
}

void mrti_dump_place(MrtiDump *d, const MrtiPlace *place, const void *value)
{
    const char *start = (const char *)value + place->offset;
    MrtiPlace top = *place;
    d->value = value;
    d->top = &top;
    d->after_item = false;
    if (!mrti_is_string_like(place))
        mrti_walk_place(&top, value, &(MrtiVisitor){open_place, close_place, d, false});
    else if (place->field->kind == MRT_KIND_CHAR)
        print(d, "%.*s", (int)mrti_text_length(start, place->count), start);
    else
        print(d, "%s", mrti_string_text(d->world, (MrtString)mrti_scalar_bits(place->field, start)));
    d->top = NULL;
}

void mrti_dump_list(MrtiDump *d, const MrtType *element, MrtListView list)
{
    print(d, "{");
    d->after_item = false;
    for (size_t i = 0; i < list.count; i++) {
        d->value = (const unsigned char *)list.values + i * element->size;
        mrti_walk_value(element, d->value, &(MrtiVisitor){open_place, close_place, d, false});
    }
    print(d, "}");
}

static MrtListView view_of(const MrtiList *list)
{
    return (MrtListView){list->values, list->count};
}

static void print_links(MrtiDump *d, const MrtiRelation *r, uint32_t index, int indent)
{
    const MrtiChainNode *nodes = mrti_link_nodes(&r->links);
    MRTI_EACH_IN_CHAIN (node, nodes, &r->links.chains[MRTI_FROM][index]) {
        MrtEntity other = mrti_other_end(nodes, node);
        d->value = mrti_link_value(r, mrti_link_of(node));
        d->after_item = false;
        print(d, "%*s  %s -> entity %lu:%lu%s", indent, "", r->store->type->name, (unsigned long)other.index,
              (unsigned long)other.generation, d->value ? " " : "");
        if (d->value)
            mrti_walk_value(r->store->type, d->value, &(MrtiVisitor){open_place, close_place, d, false});
        print(d, "\n");
    }
}

void mrti_dump_append(MrtiDump *d, MrtEntity e, size_t depth)
{
    if (!mrti_alive(&d->world->entities, e)) {
        print_handle(d, "dead entity", (uint64_t)e.generation << 32 | e.index);
        print(d, "\n");
        return;
    }
    int indent = 4 * (int)(depth < MAX_INDENT ? depth : MAX_INDENT);
    print(d, "%*sentity %lu:%lu\n", indent, "", (unsigned long)e.index, (unsigned long)e.generation);
    MRTI_EACH_STORE_OF (store, d->world, e.index) {
        d->value = mrti_has_values(store) ? mrti_store_value(store, e.index) : NULL;
        print(d, "%*s  %s%s", indent, "", store->type->name, d->value ? " " : "");
        if (store->arena)
            mrti_dump_list(d, store->type->element, view_of(mrti_store_value(store, e.index)));
        else if (d->value)
            mrti_walk_value(store->type, d->value, &(MrtiVisitor){open_place, close_place, d, false});
        if (store->transform && mrti_bitset_has(&store->transform->pinned, e.index))
            print(d, " pinned");
        print(d, "\n");
    }
    for (const MrtiTag *tag = d->world->tags; tag; tag = tag->next)
        if (mrti_bitset_has(&tag->store->effective, e.index) &&
            !mrti_bitset_has(&tag->store->present, e.index))
            print(d, "%*s  %s inherited\n", indent, "", tag->store->type->name);
    for (MrtId id = mrti_first_relation(d->world->schema); id < mrti_end_of_relations(d->world->schema); id++)
        print_links(d, mrti_relation(d->world, id), e.index, indent);
}

size_t mrt_entity_dump(const MrtWorld *w, MrtEntity e, char *text, size_t size)
{
    MrtiDump d = {.world = mrti_const_inner(w), .text = text, .size = text ? size : 0};
    mrti_dump_append(&d, e, 0);
    return d.length;
}
