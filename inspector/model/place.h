/* The live parts of a value, as a tree. Each leaf is one row of the editor, and of the list of changes. */
#ifndef MORTISE_INSPECTOR_PLACE_H
#define MORTISE_INSPECTOR_PLACE_H

#include "target.h"

namespace mrti_inspector
{

/// A field, a row of an array field, or one element.
struct Place {
    const MrtField *field;
    const unsigned char *data;
    size_t rank;  ///< The dimensions that are left: zero for one element.
    size_t count; ///< Its live elements, over all those dimensions.
};

/// `holder` is the struct or the union that has the field.
Place field_place(const MrtField *field, const void *holder);
Place list_element_place(const MrtType *list, MrtListView view, size_t i);

/// The live length of an array's first dimension, and what is at an index of it.
size_t place_length(Place array);
Place element_place(Place array, size_t i);

/// Whether a field is there to be shown: it is not a union's member that its tag does not select.
bool is_selected(const MrtField *field, const void *holder);

/// Whether a field is the count or the tag of another, so that writing it changes what is live.
bool is_selector(const MrtType *record, const MrtField *field);

bool is_saved(const MrtField *field);
/// A `string`, or one row of chars.
bool is_text(Place place);
/// Two to four floats with names such as x and y.
bool is_vector(Place place);
bool is_leaf(Place place);

struct TextView {
    const char *chars;
    size_t length;
};
TextView place_text(const MrtWorld *w, Place text);

/// Whether two leaves, each of its own world, hold the same.
bool same_leaf(const MrtWorld *w, Place leaf, const MrtWorld *other_world, Place other);

/// A copy of what a place holds, which need not be aligned.
template <typename T> T read_as(const void *data)
{
    T value;
    memcpy(&value, data, sizeof value);
    return value;
}

/// The bits of an integer, a bool or an enum, with no sign extended.
uint64_t read_bits(const void *data, size_t size);

/// Extends a path by a field's name.
void add_to_path(Line &path, const MrtField *field);

} // namespace mrti_inspector

#endif
