/* A save: a header, a description of the schema, the sections of the world's state, and a checksum. */
#include "base/guard.h"
#include "extras/fields/contents.h"
#include "extras/fields/walk.h"
#include "extras/save/file.h"
#include "extras/save/writer.h"
#include "mortise/internal/extras.h"

// `previous` is the saved field before it, or NULL.
static unsigned flags_of_field(const MrtField *field, const MrtField *previous)
{
    unsigned flags = (field->text ? MRTI_SAVED_TEXT : 0) | (field->counter ? MRTI_SAVED_COUNTED : 0);
    if (field->tag)
        flags |= previous && mrti_in_same_union(field, previous) ? MRTI_SAVED_LATER_MEMBER
                                                                 : MRTI_SAVED_FIRST_MEMBER;
    return flags;
}

static void describe_field(MrtiWriter *out, const MrtiSchema *schema, const MrtField *field, unsigned flags)
{
    mrti_write_text(out, field->name);
    mrti_write_number(out, field->kind, 1);
    mrti_write_number(out, flags | (field->kind == MRT_KIND_STRUCT ? 0 : mrti_saved_size(field)), 1);
    mrti_write_number(out, field->rank, 1);
    for (size_t i = 0; i < field->rank; i++)
        mrti_write_number(out, field->dimensions[i], 4);
    if (field->type)
        mrti_write_number(out, (uint64_t)(field->type - schema->types), 4);
    if (field->enumeration) {
        mrti_write_number(out, field->enumeration->value_count, 4);
        for (size_t i = 0; i < field->enumeration->value_count; i++) {
            mrti_write_text(out, field->enumeration->values[i].name);
            mrti_write_number(out, (uint32_t)field->enumeration->values[i].value, 4);
        }
    }
}

static void describe(MrtiWriter *out, const MrtiSchema *schema)
{
    mrti_write_number(out, (uint64_t)schema->type_count, 4);
    for (const MrtType *type = schema->types; type != schema->types + schema->type_count; type++) {
        // A transient type keeps its number, but as a struct it has no values in the save.
        MrtRole role = type->transient ? MRT_ROLE_STRUCT : type->role;
        bool packed = role == MRT_ROLE_POOL || (role == MRT_ROLE_COMPONENT && !type->direct);
        const MrtType *record = mrti_content_type(type);
        size_t saved_fields = 0;
        for (size_t i = 0; i < record->field_count; i++)
            saved_fields += mrti_is_saved(&record->fields[i]);
        mrti_write_text(out, type->name);
        mrti_write_number(out, role, 1);
        mrti_write_number(out, packed ? MRTI_SAVED_PACKED : 0, 1);
        mrti_write_number(out, saved_fields, 4);
        const MrtField *previous = NULL;
        for (size_t i = 0; i < record->field_count; i++) {
            const MrtField *field = &record->fields[i];
            if (mrti_is_saved(field)) {
                describe_field(out, schema, field, flags_of_field(field, previous));
                previous = field;
            }
        }
    }
}

static void write_save(MrtiWriter *out, const MrtiWorld *w, uint64_t size, MrtiStateParts parts)
{
    mrti_write_bytes(out, MRTI_MAGIC, MRTI_MAGIC_SIZE);
    mrti_write_number(out, MRT_SAVE_FORMAT, 4);
    mrti_write_number(out, size, 8);
    describe(out, w->schema);
    mrti_write_state(out, w, parts);
    mrti_write_number(out, mrti_writer_digest(out), MRTI_CHECKSUM_SIZE);
    mrti_writer_end(out);
}

size_t mrti_world_save_size(const MrtiWorld *w, MrtiStateParts parts)
{
    MrtiWriter out;
    mrti_writer_begin(&out, NULL, NULL);
    out.only_counts = true;
    write_save(&out, w, 0, parts);
    return out.counted <= SIZE_MAX ? (size_t)out.counted : SIZE_MAX;
}

// Why a load would refuse this save, or NULL. The generator keeps a schema within the other limits.
static const char *exceeded_limit(const MrtiSchema *schema, size_t size)
{
    uint64_t fields = 0, enum_values = 0, bytes = size;
    for (const MrtType *type = schema->types; type != schema->types + schema->type_count; type++) {
        for (size_t i = 0; i < mrti_content_type(type)->field_count; i++) {
            const MrtField *field = &mrti_content_type(type)->fields[i];
            fields += mrti_is_saved(field);
            enum_values += mrti_is_saved(field) && field->enumeration ? field->enumeration->value_count : 0;
        }
    }
    if (fields > MRTI_MAX_SAVED_FIELDS || enum_values > MRTI_MAX_SAVED_ENUM_VALUES)
        return "its schema has more fields or enum values than a save may describe";
    return bytes > MRTI_MAX_SAVE_BYTES ? "it would be larger than the 16 GiB that a save may be" : NULL;
}

static MrtStatus check_save_limits(const MrtiWorld *w, size_t size)
{
    const char *why = exceeded_limit(w->schema, size);
    return why ? mrti_report(&w->desc, MRT_FULL, MRT_NULL, "cannot save the world: %s", why) : MRT_OK;
}

static void to_memory(const void *bytes, size_t size, void *context)
{
    unsigned char **next = context;
    memcpy(*next, bytes, size);
    *next += size;
}

MrtStatus mrti_world_save_memory(const MrtiWorld *w, void *data, size_t size, MrtiStateParts parts)
{
    if (!mrti_may(w, MRTI_WHOLE_WORLD))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "save", "the world");
    size_t needed = mrti_world_save_size(w, parts);
    if (check_save_limits(w, needed) != MRT_OK)
        return MRT_FULL;
    if (!data || size < needed)
        return mrti_report(&w->desc, MRT_FULL, MRT_NULL,
                           "cannot save: it takes %zu bytes, and there is room for %zu", needed,
                           data ? size : 0);
    unsigned char *next = data;
    MrtiWriter out;
    mrti_writer_begin(&out, to_memory, &next);
    write_save(&out, w, needed, parts);
    return MRT_OK;
}

static void to_file(const void *bytes, size_t size, void *file)
{
    mrti_file_write(file, bytes, size);
}

typedef struct SizedWorld {
    const MrtiWorld *world;
    size_t save_size;
    MrtiStateParts parts;
} SizedWorld;

static void write_file(MrtiFile *file, void *context)
{
    const SizedWorld *sized = context;
    MrtiWriter out;
    mrti_writer_begin(&out, to_file, file);
    write_save(&out, sized->world, sized->save_size, sized->parts);
}

MrtStatus mrti_world_save(const MrtiWorld *w, const char *path, MrtiStateParts parts)
{
    if (!mrti_may(w, MRTI_WHOLE_WORLD) || !path)
        return mrti_refuse(w, path ? MRT_BUSY : MRT_INVALID, MRT_NULL, "save", "the world");
    SizedWorld sized = {w, mrti_world_save_size(w, parts), parts};
    if (check_save_limits(w, sized.save_size) != MRT_OK)
        return MRT_FULL;
    int error = mrti_file_replace(path, write_file, &sized);
    return error == 0 ? MRT_OK : mrti_report_file(w, MRT_IO, MRT_NULL, "save", path, NULL, strerror(error));
}
