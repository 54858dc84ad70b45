#include "place.h"

namespace mrti_inspector
{

Place field_place(const MrtField *field, const void *holder)
{
    return {field, static_cast<const unsigned char *>(holder) + field->offset, field->rank,
            mrt_field_live_count(field, holder)};
}

Place list_element_place(const MrtType *list, MrtListView view, size_t i)
{
    const MrtType *element = list->element;
    return field_place(element->fields, static_cast<const char *>(view.values) + i * element->size);
}

static size_t row_size(Place array)
{
    size_t size = 1;
    for (size_t i = array.field->rank - array.rank + 1; i < array.field->rank; i++)
        size *= array.field->dimensions[i];
    return size;
}

size_t place_length(Place array)
{
    return array.count / row_size(array);
}

Place element_place(Place array, size_t i)
{
    size_t row = row_size(array);
    return {array.field, array.data + i * row * array.field->size, array.rank - 1, row};
}

bool is_selected(const MrtField *field, const void *holder)
{
    // A counted array that is empty has no live elements either, so ask as if it had no count.
    MrtField uncounted = *field;
    uncounted.counter = nullptr;
    return !field->tag || mrt_field_live_count(&uncounted, holder) != 0;
}

bool is_selector(const MrtType *record, const MrtField *field)
{
    for (size_t i = 0; i < record->field_count; i++) {
        const MrtField &other = record->fields[i];
        if (other.counter == field || other.tag == field ||
            (other.kind == MRT_KIND_STRUCT && other.type->is_union && is_selector(other.type, field)))
            return true;
    }
    return false;
}

bool is_saved(const MrtField *field)
{
    return !field->transient && field->kind != MRT_KIND_POINTER && field->kind != MRT_KIND_EXTERN;
}

bool is_text(Place place)
{
    return place.rank <= 1 && place.field->kind == (place.rank == 1 ? MRT_KIND_CHAR : MRT_KIND_STRING);
}

bool is_vector(Place place)
{
    const MrtType *type = place.field->type;
    if (place.rank != 0 || place.field->kind != MRT_KIND_STRUCT || type->field_count < 2 ||
        type->field_count > 4)
        return false;
    for (size_t i = 0; i < type->field_count; i++) {
        const MrtField &part = type->fields[i];
        if (part.kind != MRT_KIND_FLOAT || part.size > sizeof(double) || part.rank != 0 || part.tag ||
            part.transient || part.name[1] != '\0')
            return false;
    }
    return true;
}

bool is_leaf(Place place)
{
    return is_text(place) || is_vector(place) || (place.rank == 0 && place.field->kind != MRT_KIND_STRUCT);
}

TextView place_text(const MrtWorld *w, Place text)
{
    if (text.rank == 1) {
        const char *chars = reinterpret_cast<const char *>(text.data);
        return {chars, bounded_length(chars, text.count)};
    }
    const char *chars = mrt_string_text(w, read_as<MrtString>(text.data));
    return {chars, strlen(chars)};
}

bool same_leaf(const MrtWorld *w, Place leaf, const MrtWorld *other_world, Place other)
{
    if (is_text(leaf)) {
        TextView a = place_text(w, leaf), b = place_text(other_world, other);
        return a.length == b.length && memcmp(a.chars, b.chars, a.length) == 0;
    }
    if (memcmp(leaf.data, other.data, leaf.field->size) == 0)
        return true;
    // A long double has padding, and so may a vector.
    if (leaf.field->kind == MRT_KIND_FLOAT && leaf.field->size > sizeof(double))
        return read_as<long double>(leaf.data) == read_as<long double>(other.data);
    bool same = is_vector(leaf);
    for (size_t i = 0; same && i < leaf.field->type->field_count; i++) {
        const MrtField &part = leaf.field->type->fields[i];
        same = memcmp(leaf.data + part.offset, other.data + part.offset, part.size) == 0;
    }
    return same;
}

uint64_t read_bits(const void *data, size_t size)
{
    switch (size) {
    case 1: return read_as<uint8_t>(data);
    case 2: return read_as<uint16_t>(data);
    case 4: return read_as<uint32_t>(data);
    default: return read_as<uint64_t>(data);
    }
}

void add_to_path(Line &path, const MrtField *field)
{
    path.add(path.length != 0 ? "." : "").add(field->name);
}

} // namespace mrti_inspector
