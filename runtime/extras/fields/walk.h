/* The field walker. It visits the live parts of a value, or else all the parts of a type, so that one walk
 * can serve many values. It recurses as deep as structs and arrays nest, which the generator limits. */
#ifndef MORTISE_WALK_H
#define MORTISE_WALK_H

#include "extras/fields/live.h"
#include "mortise/internal/compiler.h"

/// A part of a value: the whole, a field, a row of an array, or an element.
typedef struct MrtiPlace {
    const struct MrtiPlace *outer; ///< NULL for the whole value.
    const MrtField *field;         ///< NULL for the whole value.
    const MrtType *record;         ///< If this is one struct, its type.
    size_t rank;                   ///< If this is an array, how many dimensions it has left.
    size_t position;               ///< Among the fields or the elements of `outer`.
    size_t offset;                 ///< From the start of the whole value.
    size_t count;                  ///< Of the field's elements within it. In a value, of the live ones.
                                   ///< A visitor may lower a field's, to leave out its last elements.

    // For the visitor to keep what corresponds to this place elsewhere. Both start as copies of the outer's.
    const void *note;
    size_t note_offset;
} MrtiPlace;

typedef enum MrtiStep { MRTI_ENTER, MRTI_SKIP, MRTI_STOP } MrtiStep;

typedef struct MrtiVisitor {
    MrtiStep (*visit)(MrtiPlace *place, void *context);
    /// Optional: called after the parts of a struct or an array that was entered.
    void (*leave)(const MrtiPlace *place, void *context);
    void *context;
    /// Counted arrays and unions come after the other fields of their struct, and so after counts and tags.
    bool selectors_first;
} MrtiVisitor;

/// Visits the live parts of a value. A [text] is visited whole, as is an array with no live element. False if
/// the visitor stopped it.
MRTI_API bool mrti_walk_value(const MrtType *type, const void *value, const MrtiVisitor *visitor);

/// The same, for one part of a value.
bool mrti_walk_place(MrtiPlace *place, const void *value, const MrtiVisitor *visitor);

/// Visits every part of a type.
static inline bool mrti_walk(const MrtType *type, const MrtiVisitor *visitor)
{
    return mrti_walk_value(type, NULL, visitor);
}

/// What a place starts as, in a value that starts as `whole`: the same part of that, or of the member's own
/// default where `whole` has another member of a union live. NULL for a named union that is not live there.
MRTI_API const void *mrti_place_default(const MrtiPlace *place, const void *whole);

/// How many of a place's elements are live in a value, which need not be the one that is being walked.
size_t mrti_live_count_in(const MrtiPlace *place, const void *whole);

/// Writes a path such as "slots[2].count", or "slots[].count" without `indexes`. A long one is cut short.
MRTI_API void mrti_place_path(const MrtiPlace *place, bool indexes, char *text, size_t size);

// For switches on a field's kind. They have no default, so that a new kind is a warning in each.
// clang-format off
#define MRTI_NUMBER_KINDS MRT_KIND_BOOL: case MRT_KIND_CHAR: case MRT_KIND_INT: case MRT_KIND_UINT: \
    case MRT_KIND_FLOAT: case MRT_KIND_ENUM
#define MRTI_UNSAVED_KINDS MRT_KIND_POINTER: case MRT_KIND_EXTERN
// clang-format on

static inline bool mrti_is_saved(const MrtField *field)
{
    return !field->transient && field->kind != MRT_KIND_POINTER && field->kind != MRT_KIND_EXTERN;
}

/// Whether the place is a field, or part of one, whose elements have no fields of their own.
static inline bool mrti_is_leaf(const MrtiPlace *place)
{
    return place->field && place->field->kind != MRT_KIND_STRUCT;
}

static inline bool mrti_is_element(const MrtiPlace *place)
{
    return place->outer && place->outer->rank != 0;
}

/// Whether the place is a whole field, rather than the whole value or a part of an array.
static inline bool mrti_is_field(const MrtiPlace *place)
{
    return place->outer && place->outer->record;
}

/// Whether the place is the struct around an element of a list, which text and scenes do not show.
static inline bool mrti_is_list_element(const MrtiPlace *place)
{
    return place->record && place->record->role == MRT_ROLE_LIST;
}

static inline bool mrti_is_counted(const MrtiPlace *place)
{
    return mrti_is_field(place) && place->field->counter;
}

/// Whether the place is one row of a [text] field.
static inline bool mrti_is_text(const MrtiPlace *place)
{
    return place->rank == 1 && place->field->text;
}

/// The declared length of a place that is an array.
static inline size_t mrti_length(const MrtiPlace *place)
{
    return place->field->dimensions[place->field->rank - place->rank];
}

/// Whether the place is shown as a text: a string, or a row of chars.
static inline bool mrti_is_string_like(const MrtiPlace *place)
{
    return place->field && place->field->kind == (place->rank == 1 ? MRT_KIND_CHAR : MRT_KIND_STRING) &&
           place->rank <= 1;
}

/// How many of the field's elements each part of an array has.
static inline size_t mrti_row_size(const MrtiPlace *array)
{
    return (mrti_is_field(array) ? array->field->count : array->count) / mrti_length(array);
}

/// The place of a struct's field. `value` is the whole value, or NULL to count every element.
MRTI_INLINE MrtiPlace mrti_field_place(const MrtiPlace *outer, size_t position, const unsigned char *value)
{
    const MrtField *field = &outer->record->fields[position];
    MrtiPlace part = *outer;
    part.outer = outer;
    part.position = position;
    part.field = field;
    part.rank = field->rank;
    part.record = part.rank == 0 && field->kind == MRT_KIND_STRUCT ? field->type : NULL;
    part.count = value && field->counter ? mrt_field_live_count(field, value + outer->offset) : field->count;
    part.offset += field->offset;
    return part;
}

/// The place of a part of an array, whose mrti_row_size is `each`.
MRTI_INLINE MrtiPlace mrti_element_place(const MrtiPlace *array, size_t position, size_t each)
{
    MrtiPlace part = *array;
    part.outer = array;
    part.position = position;
    part.rank--;
    part.record = part.rank == 0 && part.field->kind == MRT_KIND_STRUCT ? part.field->type : NULL;
    part.count = each;
    part.offset += position * each * part.field->size;
    return part;
}

#endif
