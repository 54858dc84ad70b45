/* How saved values become values of today's types. plan.c walks a type once and lists the steps, and
 * convert.c runs them for each value, on top of the defaults.
 *
 * A step finds its input by an offset in the saved type's full layout: every array at its whole length, and
 * the members of a union side by side. A plain value is saved in just that layout. Of any other, the file
 * holds only the live parts, and extents.c finds where each of them lies. */
#ifndef MORTISE_CONVERSION_H
#define MORTISE_CONVERSION_H

#include "extras/fields/walk.h"
#include "extras/load/loader.h"

/// What became of one value of a saved enum.
typedef struct MrtiRenumbering {
    int64_t from;
    const MrtEnumValue *to; ///< NULL if it is gone.
    const char *name;
    bool reported;
} MrtiRenumbering;

/// A saved field and the path that it goes to. The steps for the elements of an array of structs share one,
/// so that its enum is matched once and its drops are reported once.
typedef struct MrtiRoute {
    struct MrtiRoute *next;
    const MrtiConversion *conversion;
    const MrtField *field;
    const char *path;
    MrtiRenumbering *renumberings; ///< In order of `from`. NULL if every value has kept its number.
    bool reported;
} MrtiRoute;

/// The steps of a counted array or a union's member. Those for parts that are not live are skipped.
typedef struct MrtiBranch {
    struct MrtiBranch *outer;
    const MrtiPlace *place; ///< Only while it is being planned.
    const struct MrtiLoadStep *last;
    const void *defaults; ///< Of a member.
    bool tag_was_saved, count_was_saved;
    size_t live_length; ///< Of the array, in the value that is being converted.
} MrtiBranch;

typedef struct MrtiLoadStep {
    struct MrtiLoadStep *next;
    enum {
        MRTI_COPY_BYTES,       ///< `count` bytes.
        MRTI_CONVERT_ELEMENTS, ///< `count` elements, or as many as are live.
        MRTI_CONVERT_TEXT,     ///< A string or an array of char, of `count` saved bytes.
        MRTI_REPORT_TAIL,      ///< `count` bytes of a counted array have no place, if they are live.
        MRTI_BEGIN_BRANCH,     ///< `saved` is NULL if the field is new.
        MRTI_BEGIN_ELEMENT     ///< Of a counted array, at the position `count`.
    } action;
    size_t from, to, count;
    const MrtiSavedField *saved;
    const MrtField *field;
    MrtiRoute *route;   ///< MRTI_COPY_BYTES and MRTI_BEGIN_ELEMENT need none.
    MrtiBranch *branch; ///< The one whose live length bears on this step.
} MrtiLoadStep;

/// Live bytes of a saved value, and their offset in the full layout.
typedef struct MrtiExtent {
    size_t offset, size;
    const unsigned char *bytes;
} MrtiExtent;

struct MrtiConversion {
    MrtiLoader *in;
    const MrtType *type;
    MrtiSavedField whole; ///< The saved value, as if it were a field.
    MrtiLoadStep *first, *last;
    MrtiBranch *branch;  ///< The innermost one that is being planned.
    bool last_is_closed; ///< The last step ends a branch, and so must not grow.

    MrtiExtent *extents; ///< Of the value that is being converted, ascending.
    size_t extent_count, extent_room;
    char *text; ///< Working memory in which to terminate a text.
    size_t text_room;
};

/// How many of the field's elements a place in the save holds, after some dimensions were indexed.
static inline size_t mrti_saved_count(const MrtiSavedField *saved, size_t indexed)
{
    size_t count = 1;
    for (size_t i = indexed; i < saved->rank; i++)
        count *= (size_t)mrti_decode(saved->dimensions + 4 * i, 4);
    return count;
}

static inline size_t mrti_saved_length(const MrtiSavedField *saved, size_t indexed)
{
    return indexed < saved->rank ? (size_t)mrti_decode(saved->dimensions + 4 * indexed, 4) : 1;
}

static inline bool mrti_is_same_pool(const MrtiLoader *in, const MrtiLoadStep *step)
{
    return step->saved->type->type_index == step->field->type - in->schema->types;
}

static inline void mrti_drop_once(MrtiRoute *route, const char *why)
{
    if (!route->reported)
        mrti_load_drop(route->conversion->in, route->conversion->type->name, route->path, why);
    route->reported = true;
}

/// Lists the extents of a value that mrti_read_values has checked, and returns where it ends.
const unsigned char *mrti_find_extents(MrtiConversion *c, const unsigned char *saved);
/// The live bytes that follow one another from an offset on, at most `size`. Its size is zero if there are
/// none.
MrtiExtent mrti_extent_at(const MrtiConversion *c, size_t offset, size_t size);
/// How far into a range its last live byte lies. Zero if it has none.
size_t mrti_live_reach(const MrtiConversion *c, size_t offset, size_t size);

#endif
