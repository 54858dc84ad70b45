/* Numbers and flags from text and to it, whatever the locale. Scenes and the calls by path share these. */
#ifndef MORTISE_SCALAR_TEXT_H
#define MORTISE_SCALAR_TEXT_H

#include "extras/fields/scalar.h"

/// As mrti_number_text, for one element. A NaN with other bits than the usual ones is "nan:" and those in
/// hex.
MRTI_API void mrti_element_text(const MrtField *field, const void *element, char text[MRTI_NUMBER_TEXT]);

/// Stores "inf", "-inf", "nan" or such a NaN in a floating field. False for any other word.
MRTI_API bool mrti_store_nonfinite(const MrtField *field, void *element, const char *word);

/// Reads a whole number in base 10 or 16, with an optional minus and no prefix. False past 64 bits.
MRTI_API bool mrti_parse_integer(const char *word, int base, MrtiNumber *number);

/// Reads a finite decimal number such as "-1.5e3", of at most MRTI_LONGEST_NUMBER characters.
bool mrti_parse_real(const char *word, MrtiNumber *number);

enum { MRTI_LONGEST_NUMBER = 400, MRTI_EXPECTED_TEXT = 80 };

/// Says which numbers a field holds, as in "a whole number from 0 to 255".
MRTI_API void mrti_expected_number(const MrtField *field, char text[MRTI_EXPECTED_TEXT]);

/// Lists the name of an enum's value, or else that of each of its bits. Returns their number: zero if some
/// bit has none.
MRTI_API size_t mrti_enum_names(const MrtEnum *enumeration, MrtiNumber number, const char *names[32]);

#endif
