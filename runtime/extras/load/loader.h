/* What the stages of a load share. A load reads into a world of its own, which replaces the user's only when
 * all has gone well. Nothing in a save is trusted, even under a good checksum.
 *
 * The first failure is kept, and from then on every read returns zero, so a stage checks only where a wrong
 * value would do harm or a loop would not end. */
#ifndef MORTISE_LOADER_H
#define MORTISE_LOADER_H

#include "base/bits.h"
#include "base/report.h"
#include "extras/save/format.h"
#include "mortise/internal/extras.h"

typedef struct MrtiSavedName {
    const char *name;
    int64_t value;
} MrtiSavedName;

typedef struct MrtiSavedField {
    const char *name; ///< First, here and in the structs around, so that one search serves them all.
    MrtKind kind;
    size_t size;   ///< Of one element.
    size_t offset; ///< In the full layout of the saved struct: see conversion.h.
    size_t count, rank;
    const unsigned char *dimensions;
    struct MrtiSavedType *type;
    MrtiSavedName *values; ///< Of an enum, in order of name.
    size_t value_count;
    struct MrtiRoute *routes; ///< The places that it goes to, latest first.
    unsigned flags;
    struct MrtiSavedField *member; ///< For a member of a union, its entry among the type's parts.
    size_t member_count;           ///< In the part that is a union's first member.
    struct MrtiSavedField *texts;  ///< For chars that go to strings, the same field as an array of texts.
} MrtiSavedField;

typedef struct MrtiSavedType {
    const char *name;
    MrtRole role;
    bool packed;
    bool now_transient;
    bool now_list;
    MrtiSavedField *fields; ///< In order of name, once the description has been read.
    size_t field_count;
    /// NULL if all its values have one size. Otherwise its fields in the order of the file, with each run of
    /// plain ones as one array of bytes. A member that is gone has a route, to report that by.
    MrtiSavedField *parts;
    size_t part_count;
    size_t size;      ///< Of its full layout.
    int nesting;      ///< How many levels of structs it has, itself included. Zero until it is known.
    MrtId type_index; ///< Of the type that takes its values, or -1. Not every type has a store.
} MrtiSavedType;

typedef struct MrtiSection {
    const char *name;
    char tag[MRTI_TAG_SIZE];
    const unsigned char *start, *end;
    bool opened;
} MrtiSection;

typedef struct MrtiDropped {
    struct MrtiDropped *next;
    MrtDrop drop;
    bool taken; ///< By a migration.
} MrtiDropped;

typedef struct MrtiLoader {
    MrtiWorld *world;
    const MrtiSchema *schema;
    MrtAllocator allocator;
    struct MrtiAllocation *allocations;
    MrtiDropped *drops, **last_drop;
    bool refuses_drops;
    uint32_t format;
    const unsigned char *next, *end; ///< Within the open section.

    MrtiSavedType *types;
    MrtiSection *sections; ///< In order of name and tag.
    MrtString *strings;    ///< The new number of each saved one.
    size_t type_count, section_count, string_count;
    size_t field_total, enum_value_total;
    bool sections_found;
    bool strings_moved; ///< Some number names another text than it did in the save.

    MrtStatus status;
    char cause[512];
} MrtiLoader;

static inline bool mrti_load_ok(const MrtiLoader *in)
{
    return in->status == MRT_OK;
}

/// The store that takes a saved type's values. NULL if the type is gone, or is a relation or an event.
static inline MrtiStore *mrti_store_for(const MrtiLoader *in, const MrtiSavedType *saved)
{
    bool stored = saved->type_index >= 0 && saved->type_index < mrti_store_count(in->schema);
    return stored ? mrti_store(in->world, saved->type_index) : NULL;
}

/// A component, a tag and a transform may become one another. The other roles stay what they are.
static inline MrtRole mrti_role_family(MrtRole role)
{
    return role <= MRT_ROLE_TRANSFORM ? MRT_ROLE_COMPONENT : role;
}

/// An allocator with no functions stands for the system's.
void mrti_load_begin(MrtiLoader *in, const MrtiSchema *schema, MrtAllocator allocator);

void mrti_load_fail(MrtiLoader *in, MrtStatus status, const char *format, ...) MRTI_PRINTF(3);

/// Fails as damaged unless the condition holds. Returns whether all is still well.
static inline bool mrti_load_require(MrtiLoader *in, bool condition, const char *part)
{
    if (!condition)
        mrti_load_fail(in, MRT_DAMAGED, "it is damaged: its %s make no sense", part);
    return condition && mrti_load_ok(in);
}

void mrti_load_fail_full(MrtiLoader *in, const char *what, uint64_t needed, uint32_t capacity);

/// Zeroed memory that lasts until the load ends, or NULL after a failure.
void *mrti_load_allocate(MrtiLoader *in, size_t count, size_t size);
/// A copy of the text in such memory, or "" after a failure.
const char *mrti_load_keep(MrtiLoader *in, const char *text);
/// As qsort, which is not used because some C libraries allocate in it.
void mrti_load_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
/// Notes something that was dropped, to report if the load succeeds.
void mrti_load_drop(MrtiLoader *in, const char *type, const char *field, const char *why);
/// As mrt_migration_take.
bool mrti_take_drop(MrtiLoader *in, const char *type, const char *field);
/// Fails if any drop has not been taken.
void mrti_refuse_drops(MrtiLoader *in);
/// Reports the drops if there is a callback, and releases the memory.
void mrti_load_end(MrtiLoader *in, void (*on_drop)(const MrtDrop *, void *), void *context);

/// The next `count` items of `size` bytes, or NULL.
const unsigned char *mrti_read_items(MrtiLoader *in, size_t count, size_t size);
const char *mrti_read_text(MrtiLoader *in);
/// A count of items that take at least `least` bytes each, so that a small file cannot claim many.
size_t mrti_read_count(MrtiLoader *in, size_t least);

/// Reads a subset of `within` into `set`, and returns its size. With no set it is only counted.
uint32_t mrti_read_set(MrtiLoader *in, MrtiBitset *set, const MrtiBitset *within, uint32_t limit);
/// A name that is safe to quote in a message.
const char *mrti_read_name(MrtiLoader *in);
/// Fails with MRT_FULL if the amount is past the limit. Returns whether all is still well.
bool mrti_load_within(MrtiLoader *in, uint64_t amount, int limit, const char *what);

/// Goes on to the section of this name, or else of the former name, which may be NULL. Returns it, or NULL if
/// it is absent or empty. It must then be read to its end. Sections that nobody opens are reported as
/// dropped.
const MrtiSection *mrti_open_section(MrtiLoader *in, const char *tag, const char *name, const char *was);
/// The same for a section that every save has.
void mrti_open_core_section(MrtiLoader *in, const char *tag);

static inline uint64_t mrti_read_number(MrtiLoader *in, size_t size)
{
    if ((size_t)(in->end - in->next) < size)
        return mrti_load_require(in, false, "lengths");
    in->next += size;
    return mrti_decode(in->next - size, size);
}

/// The next index of a list, or MRTI_NONE at its end and after a failure.
static inline uint32_t mrti_read_index(MrtiLoader *in)
{
    uint32_t index = (uint32_t)mrti_read_number(in, 4);
    return mrti_load_ok(in) ? index : MRTI_NONE;
}

// The stages, in order.

void mrti_read_description(MrtiLoader *in);
void mrti_drop_unopened_sections(MrtiLoader *in);
/// Of items sorted by name, the one of this name or else of the former name; or NULL.
void *mrti_find_saved(void *items, size_t count, size_t size, const char *name, const char *was);

/// How the saved values of one type become values of today's.
typedef struct MrtiConversion MrtiConversion;
MrtiConversion *mrti_plan_conversion(MrtiLoader *in, const MrtiSavedType *saved, const MrtType *type);
/// Checks and passes the next `count` values, whose sizes may vary. Returns where they start, or NULL.
const unsigned char *mrti_read_values(MrtiLoader *in, const MrtiSavedType *saved, size_t count);
/// Converts `count` of the values that were read into an array, and returns where the next one starts.
const unsigned char *mrti_convert(MrtiConversion *c, const unsigned char *saved, void *values, size_t count);

/// What a subsystem does in a load. Each defines this part in its load.c.
typedef struct MrtiLoadPart {
    /// Reads what MrtiStatePart.write wrote, into the loader's empty world.
    void (*read)(MrtiLoader *in);
} MrtiLoadPart;

void mrti_read_state(MrtiLoader *in, MrtiLoadParts parts);
/// Reads a whole save into the loader's world, which it creates from `desc` unless there is one.
void mrti_read_save(MrtiLoader *in, const unsigned char *data, size_t size, const MrtWorldDesc *desc,
                    MrtiLoadParts parts);
/// Passes the loader's world, which is to replace `w`, to the user's callback.
void mrti_run_migration(MrtiLoader *in, const MrtiWorld *w, const MrtLoadDesc *desc, MrtLoadDesc save,
                        MrtiMigrator migrator);

#define MRTI_DEFINE_LOAD_PART(name, read)                                                                    \
    const MrtiLoadPart *mrti_##name##_load_part(void)                                                        \
    {                                                                                                        \
        static const MrtiLoadPart part = {read};                                                             \
        return &part;                                                                                        \
    }

#endif
