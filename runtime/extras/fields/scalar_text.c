#include "base/exact.h"

#include "extras/fields/scalar_text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

static uint64_t usual_nan(const MrtField *field)
{
    return field->size == sizeof(float) ? 0x7fc00000u : 0x7ff8000000000000u;
}

void mrti_element_text(const MrtField *field, const void *element, char text[MRTI_NUMBER_TEXT])
{
    uint64_t bits = mrti_scalar_bits(field, element);
    MrtiNumber number = mrti_number_at(field, element);
    if (number.form == MRTI_REAL && isnan(number.real) && bits != usual_nan(field))
        (void)snprintf(text, MRTI_NUMBER_TEXT, "nan:%llx", (unsigned long long)bits);
    else
        mrti_number_text(number, field->size == sizeof(float), text);
}

static bool parse_digits(const char *text, int base, uint64_t *number)
{
    errno = 0;
    *number = strtoull(text, NULL, base);
    return *text && errno == 0 &&
           text[strspn(text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789")] == '\0';
}

// The bits go in as they are, since a conversion may change those of a NaN.
static bool store_nan(const MrtField *field, void *element, uint64_t bits)
{
    MrtiNumber number = mrti_number_of(MRT_KIND_FLOAT, field->size == sizeof(float) ? 4 : 8, bits);
    if (!isnan(number.real) || (field->size == sizeof(float) && bits > UINT32_MAX))
        return false;
    if (field->size == sizeof(float))
        memcpy(element, &(uint32_t){(uint32_t)bits}, field->size);
    else if (field->size == sizeof(double))
        memcpy(element, &bits, field->size);
    else
        return mrti_number_store(field, element, number);
    return true;
}

// The capitals are those of JavaScript, Java and C#.
bool mrti_store_nonfinite(const MrtField *field, void *element, const char *word)
{
    uint64_t bits = usual_nan(field);
    bool negative = *word == '-';
    if (strcmp(word + negative, "inf") == 0 || strcmp(word + negative, "Infinity") == 0)
        return mrti_number_store(field, element,
                                 (MrtiNumber){.form = MRTI_REAL, .real = negative ? -INFINITY : INFINITY});
    return (strcmp(word, "nan") == 0 || strcmp(word, "NaN") == 0 ||
            (strncmp(word, "nan:", 4) == 0 && parse_digits(word + 4, 16, &bits))) &&
           store_nan(field, element, bits);
}

bool mrti_parse_integer(const char *word, int base, MrtiNumber *number)
{
    uint64_t bits;
    bool negative = *word == '-';
    if (!parse_digits(word + negative, base, &bits) || (negative && bits > (uint64_t)1 << 63))
        return false;
    *number = (MrtiNumber){.form = negative && bits != 0 ? MRTI_NEGATIVE : MRTI_NATURAL,
                           .bits = negative ? 0 - bits : bits};
    return true;
}

// The decimal mark is all that a locale changes, so strtod is given "-15e2" for "-1.5e3".
bool mrti_parse_real(const char *word, MrtiNumber *number)
{
    static const char digits[] = "0123456789";
    if (strlen(word) > MRTI_LONGEST_NUMBER)
        return false;
    size_t sign = *word == '-', whole = strspn(word + sign, digits);
    const char *fraction = word + sign + whole + (word[sign + whole] == '.');
    size_t places = strspn(fraction, digits);
    const char *rest = fraction + places;
    long exponent = 0;
    if (*rest == 'e' || *rest == 'E') {
        const char *magnitude = rest + 1 + (rest[1] == '-' || rest[1] == '+');
        size_t length = strspn(magnitude, digits);
        exponent = strtol(rest + 1, NULL, 10);
        exponent = exponent > 9999 ? 9999 : exponent < -9999 ? -9999 : exponent;
        rest = length != 0 ? magnitude + length : rest;
    }
    if (*rest != '\0' || whole + places == 0)
        return false;
    char plain[MRTI_LONGEST_NUMBER + 32];
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)(sign + whole), word, (int)places, fraction,
                   exponent - (long)places);
    *number = (MrtiNumber){.form = MRTI_REAL, .real = strtod(plain, NULL)};
    return isfinite(number->real);
}

void mrti_expected_number(const MrtField *field, char text[MRTI_EXPECTED_TEXT])
{
    if (field->kind == MRT_KIND_BOOL) {
        (void)snprintf(text, MRTI_EXPECTED_TEXT, "true or false");
    } else if (field->kind == MRT_KIND_FLOAT) {
        (void)snprintf(text, MRTI_EXPECTED_TEXT, "a number that a %s can hold",
                       field->size == sizeof(float) ? "float" : "double");
    } else {
        bool is_signed = field->kind == MRT_KIND_INT;
        unsigned long long largest = UINT64_MAX >> (64 - 8 * field->size + is_signed);
        (void)snprintf(text, MRTI_EXPECTED_TEXT, "a whole number from %lld to %llu",
                       is_signed ? -(long long)largest - 1 : 0, largest);
    }
}

// As in a save, a number with no name is a set of flags if each of its bits has a name.
size_t mrti_enum_names(const MrtEnum *enumeration, MrtiNumber number, const char *names[32])
{
    names[0] = mrti_enum_name(enumeration, number);
    if (names[0])
        return 1;
    size_t count = 0;
    for (uint64_t rest = (uint32_t)number.bits; rest != 0; count++) {
        names[count] =
            mrti_enum_name(enumeration, mrti_number_of(MRT_KIND_ENUM, 4, 1u << mrti_pop_bit(&rest)));
        if (!names[count])
            return 0;
    }
    return count;
}
