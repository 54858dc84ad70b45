/* One element of a field, read and written whatever its C type. */
#ifndef MORTISE_SCALAR_H
#define MORTISE_SCALAR_H

#include "mortise/reflect.h"

/// Holds any integer or floating value of a field without loss, a long double as a double.
typedef struct MrtiNumber {
    enum { MRTI_NATURAL, MRTI_NEGATIVE, MRTI_REAL } form;
    uint64_t bits; ///< Of an integer, in two's complement.
    double real;
} MrtiNumber;

static inline bool mrti_is_number(MrtKind kind)
{
    return kind <= MRT_KIND_ENUM;
}

/// The bytes that an element takes in a save, which are the same on every platform.
static inline size_t mrti_saved_size(const MrtField *field)
{
    if (field->kind == MRT_KIND_ENUM)
        return 4;
    return field->varies ? 8 : field->size;
}

/// An element in its portable form: an integer extended to 64 bits, the bits of a float or of a double, or a
/// handle with its generation above its index.
MRTI_API uint64_t mrti_scalar_bits(const MrtField *field, const void *element);

/// The number that such bits stand for, in an element of this kind and saved size.
MRTI_API MrtiNumber mrti_number_of(MrtKind kind, size_t saved_size, uint64_t bits);

static inline MrtiNumber mrti_number_at(const MrtField *field, const void *element)
{
    return mrti_number_of(field->kind, mrti_saved_size(field), mrti_scalar_bits(field, element));
}

/// Stores a number, rounded if the field is floating. False if it is out of range, or not whole for an
/// integer.
MRTI_API bool mrti_number_store(const MrtField *field, void *element, MrtiNumber number);

enum { MRTI_NUMBER_TEXT = 40 };

/// The shortest text that reads back the same, as a float if `single` is set. The locale has no say in it.
MRTI_API void mrti_number_text(MrtiNumber number, bool single, char text[MRTI_NUMBER_TEXT]);

/// The first name of an enum's value, or NULL.
const char *mrti_enum_name(const MrtEnum *enumeration, MrtiNumber number);

#endif
