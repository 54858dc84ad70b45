/* Reads how a save describes its schema, and matches that to today's by name. */
#include <stdlib.h>

#include "extras/load/format1.h"

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_by_name(MrtiLoader *in, void *items, size_t count, size_t size)
{
    if (!items || !mrti_load_ok(in))
        return;
    mrti_load_sort(items, count, size, by_name);
    for (size_t i = 1; i < count; i++)
        mrti_load_require(in, by_name((char *)items + (i - 1) * size, (char *)items + i * size) != 0,
                          "names");
}

void *mrti_find_saved(void *items, size_t count, size_t size, const char *name, const char *was)
{
    void *found = count != 0 ? bsearch(&name, items, count, size, by_name) : NULL;
    return found || !was || count == 0 ? found : bsearch(&was, items, count, size, by_name);
}

static bool is_possible(MrtKind kind, size_t size)
{
    switch (kind) {
    case MRT_KIND_BOOL:
    case MRT_KIND_CHAR: return size == 1;
    case MRT_KIND_INT:
    case MRT_KIND_UINT: return size == 1 || size == 2 || size == 4 || size == 8;
    case MRT_KIND_FLOAT: return size == 4 || size == 8;
    case MRT_KIND_ENUM:
    case MRT_KIND_STRING: return size == 4;
    case MRT_KIND_ENTITY:
    case MRT_KIND_KEY: return size == 8;
    case MRT_KIND_STRUCT: return size == 0;
    case MRT_KIND_POINTER:
    case MRT_KIND_EXTERN: break;
    }
    return false;
}

static bool flags_fit(const MrtiSavedField *field)
{
    bool is_text = field->flags & MRTI_SAVED_TEXT, is_counted = field->flags & MRTI_SAVED_COUNTED;
    return (!is_text || field->kind == MRT_KIND_CHAR) && field->rank >= (size_t)is_text + is_counted &&
           !((field->flags & MRTI_SAVED_FIRST_MEMBER) && (field->flags & MRTI_SAVED_LATER_MEMBER));
}

static void read_enum(MrtiLoader *in, MrtiSavedField *field)
{
    field->value_count = mrti_read_count(in, 5);
    in->enum_value_total += field->value_count;
    mrti_load_within(in, in->enum_value_total, MRTI_MAX_SAVED_ENUM_VALUES, "enum values");
    field->values = mrti_load_allocate(in, field->value_count, sizeof *field->values);
    for (size_t i = 0; mrti_load_ok(in) && i < field->value_count; i++) {
        field->values[i].name = mrti_read_name(in);
        field->values[i].value = (int64_t)mrti_number_of(MRT_KIND_ENUM, 4, mrti_read_number(in, 4)).bits;
    }
}

static void read_field(MrtiLoader *in, MrtiSavedField *field)
{
    field->name = mrti_read_name(in);
    field->kind = (MrtKind)mrti_read_number(in, 1);
    field->size = (size_t)mrti_read_number(in, 1);
    field->flags = in->format != 1 ? field->size & MRTI_SAVED_FIELD_FLAGS : 0;
    field->size -= field->flags;
    field->rank = (size_t)mrti_read_number(in, 1);
    field->dimensions = mrti_read_items(in, field->rank, 4);
    field->count = 1;
    mrti_load_require(in, is_possible(field->kind, field->size) && flags_fit(field), "fields");
    for (size_t i = 0; mrti_load_ok(in) && i < field->rank; i++) {
        uint64_t length = mrti_decode(field->dimensions + 4 * i, 4);
        if (mrti_load_require(in, length != 0, "arrays") &&
            mrti_load_within(in, length * field->count, MRTI_MAX_SAVED_VALUE_BYTES, "elements in an array"))
            field->count *= (size_t)length;
    }
    if (field->kind == MRT_KIND_STRUCT || field->kind == MRT_KIND_KEY) {
        size_t type_index = (size_t)mrti_read_number(in, 4);
        if (mrti_load_require(in, type_index < in->type_count, "fields"))
            field->type = &in->types[type_index];
    }
    if (field->kind == MRT_KIND_ENUM)
        read_enum(in, field);
}

static void read_type(MrtiLoader *in, MrtiSavedType *type)
{
    type->name = mrti_read_name(in);
    uint64_t role = mrti_read_number(in, 1), flags = mrti_read_number(in, 1);
    bool may_pack = role == MRT_ROLE_COMPONENT || role == MRT_ROLE_POOL;
    mrti_load_require(in, role <= MRT_ROLE_EVENT && flags <= (may_pack ? MRTI_SAVED_PACKED : 0), "types");
    type->role = (MrtRole)role;
    type->packed = flags != 0;
    type->type_index = -1;
    type->field_count = mrti_read_count(in, 4);
    in->field_total += type->field_count;
    mrti_load_within(in, in->field_total, MRTI_MAX_SAVED_FIELDS, "fields");
    type->fields = mrti_load_allocate(in, type->field_count, sizeof *type->fields);
    for (size_t i = 0; mrti_load_ok(in) && i < type->field_count; i++)
        read_field(in, &type->fields[i]);
}

static bool size_varies(const MrtiSavedField *field)
{
    return field->flags != 0 || (field->kind == MRT_KIND_STRUCT && field->type->parts);
}

static void list_parts(MrtiLoader *in, MrtiSavedType *type)
{
    size_t plain = 0;
    while (plain < type->field_count && !size_varies(&type->fields[plain]))
        plain++;
    if (plain < type->field_count)
        type->parts = mrti_load_allocate(in, type->field_count, sizeof *type->parts);
    MrtiSavedField *run = NULL, *first_member = NULL;
    for (size_t i = 0; type->parts && i < type->field_count; i++) {
        MrtiSavedField *field = &type->fields[i], *part = &type->parts[type->part_count];
        if (size_varies(field)) {
            type->parts[type->part_count++] = *field;
            run = NULL;
        } else if (!run) {
            run = part;
            type->parts[type->part_count++] =
                (MrtiSavedField){.kind = MRT_KIND_UINT, .size = 1, .offset = field->offset};
        }
        if (run)
            run->count += field->count * field->size;
        if (!(field->flags & MRTI_SAVED_LATER_MEMBER))
            first_member = field->flags & MRTI_SAVED_FIRST_MEMBER ? part : NULL;
        if (first_member) {
            first_member->member_count++;
            field->member = part;
        }
        mrti_load_require(in, first_member || !(field->flags & MRTI_SAVED_LATER_MEMBER), "unions");
    }
}

// A struct that holds itself runs into the limit on nesting.
static void measure(MrtiLoader *in, MrtiSavedType *type, int outer_levels)
{
    int nesting = type->nesting != 0 ? type->nesting : 1;
    if (!mrti_load_within(in, (uint64_t)outer_levels + nesting, MRTI_MAX_SAVED_NESTING,
                          "levels of structs") ||
        type->nesting != 0)
        return;
    uint64_t size = 0;
    for (size_t i = 0; mrti_load_ok(in) && i < type->field_count; i++) {
        MrtiSavedField *field = &type->fields[i];
        if (field->kind == MRT_KIND_STRUCT) {
            measure(in, field->type, outer_levels + 1);
            field->size = field->type->size;
            nesting = field->type->nesting < nesting ? nesting : field->type->nesting + 1;
        }
        field->offset = (size_t)size;
        size += (uint64_t)field->size * field->count;
        mrti_load_within(in, size, MRTI_MAX_SAVED_VALUE_BYTES, "bytes in a value");
    }
    type->size = (size_t)size;
    type->nesting = nesting;
    list_parts(in, type);
}

static void sort_members(MrtiLoader *in, MrtiSavedType *type)
{
    for (MrtiSavedField *field = type->fields; field != type->fields + type->field_count; field++)
        sort_by_name(in, field->values, field->value_count, sizeof *field->values);
    sort_by_name(in, type->fields, type->field_count, sizeof *type->fields);
}

// Names in order, each with the place of its owner in the save.
static MrtiSavedName *index_names(MrtiLoader *in, const void *items, size_t count, size_t size)
{
    MrtiSavedName *names = mrti_load_allocate(in, count, sizeof *names);
    for (size_t i = 0; names && i < count; i++)
        names[i] =
            (MrtiSavedName){*(const char *const *)(const void *)((const char *)items + i * size), (int64_t)i};
    sort_by_name(in, names, count, sizeof *names);
    return names;
}

// A namesake of another family, such as a struct whose name a component has taken over, does not count.
static MrtiSavedType *find_type(const MrtiLoader *in, MrtiSavedName *names, const char *name, MrtRole role)
{
    const MrtiSavedName *found = mrti_find_saved(names, in->type_count, sizeof *names, name, NULL);
    return found && mrti_role_family(in->types[found->value].role) == mrti_role_family(role)
               ? &in->types[found->value]
               : NULL;
}

static void match(MrtiLoader *in)
{
    const MrtiSchema *schema = in->schema;
    MrtiSavedName *names = index_names(in, in->types, in->type_count, sizeof *in->types);
    for (MrtId type_index = 0; mrti_load_ok(in) && type_index < mrti_reflected_count(schema); type_index++) {
        const MrtType *type = &schema->types[type_index];
        MrtiSavedType *saved = find_type(in, names, type->name, type->role);
        if (!saved && type->was)
            saved = find_type(in, names, type->was, type->role);
        if (saved && type->transient)
            saved->now_transient = true;
        else if (saved)
            saved->type_index = type_index;
        else if (type->role == MRT_ROLE_LIST &&
                 (saved = find_type(in, names, type->name, MRT_ROLE_COMPONENT)))
            saved->now_list = true;
    }
}

void mrti_read_description(MrtiLoader *in)
{
    in->type_count = mrti_read_count(in, 7);
    mrti_load_within(in, in->type_count, MRTI_MAX_SAVED_TYPES, "types");
    in->types = mrti_load_allocate(in, in->type_count, sizeof *in->types);
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++)
        read_type(in, &in->types[i]);
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++)
        measure(in, &in->types[i], 0);
    if (in->format == 1)
        mrti_format1_read_hierarchy_names(in);
    // Sorting is the slow part, so it waits until every limit has been checked.
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++)
        sort_members(in, &in->types[i]);
    match(in);
}
