#include "base/exact.h"

#include "extras/fields/scalar.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union Element {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float single;
    double real;
    MrtEntity handle;
} Element;

static bool is_signed(MrtKind kind)
{
    return kind == MRT_KIND_INT || kind == MRT_KIND_ENUM;
}

static uint64_t extend_sign(uint64_t bits, size_t size)
{
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    return ((bits & (2 * sign - 1)) ^ sign) - sign;
}

uint64_t mrti_scalar_bits(const MrtField *field, const void *element)
{
    Element e = {.u64 = 0};
    if (field->size > sizeof e) {
        e.real = (double)*(const long double *)element;
        return e.u64;
    }
    if (field->size == sizeof e.u32 && !is_signed(field->kind)) { // A constant size spares a call.
        memcpy(&e.u32, element, sizeof e.u32);
        return e.u32;
    }
    memcpy(&e, element, field->size);
    if (field->kind == MRT_KIND_ENTITY || field->kind == MRT_KIND_KEY)
        return (uint64_t)e.handle.generation << 32 | e.handle.index;
    uint64_t bits = field->size == 1 ? e.u8 : field->size == 2 ? e.u16 : field->size == 4 ? e.u32 : e.u64;
    return is_signed(field->kind) ? extend_sign(bits, field->size) : bits;
}

MrtiNumber mrti_number_of(MrtKind kind, size_t saved_size, uint64_t bits)
{
    if (kind == MRT_KIND_FLOAT) {
        double real = saved_size == 4 ? (Element){.u32 = (uint32_t)bits}.single : (Element){.u64 = bits}.real;
        return (MrtiNumber){.form = MRTI_REAL, .real = real};
    }
    bits = is_signed(kind) ? extend_sign(bits, saved_size) : bits;
    return (MrtiNumber){.form = is_signed(kind) && bits >> 63 ? MRTI_NEGATIVE : MRTI_NATURAL, .bits = bits};
}

static bool store_real(size_t size, void *element, MrtiNumber number)
{
    double real = number.real;
    if (number.form != MRTI_REAL)
        real = number.form == MRTI_NEGATIVE ? -(double)(0 - number.bits) : (double)number.bits;
    if (size == sizeof(float)) {
        // From halfway between FLT_MAX and 2^128 on, a value would round to infinity.
        if (isfinite(real) && fabs(real) >= 0x1.ffffffp127)
            return false;
        memcpy(element, &(float){(float)real}, size);
    } else if (size == sizeof(double)) {
        memcpy(element, &real, size);
    } else {
        *(long double *)element = real;
    }
    return true;
}

bool mrti_number_store(const MrtField *field, void *element, MrtiNumber number)
{
    if (field->kind == MRT_KIND_FLOAT)
        return store_real(field->size, element, number);
    if (number.form == MRTI_REAL) {
        if (!(number.real >= -0x1p63 && number.real < 0x1p64) || number.real != floor(number.real))
            return false;
        number.form = number.real < 0 ? MRTI_NEGATIVE : MRTI_NATURAL;
        number.bits = number.real < 0 ? 0 - (uint64_t)-number.real : (uint64_t)number.real;
    }
    uint64_t largest =
        field->kind == MRT_KIND_BOOL ? 1 : UINT64_MAX >> (64 - 8 * field->size + is_signed(field->kind));
    if (number.form == MRTI_NEGATIVE ? !is_signed(field->kind) || ~number.bits > largest
                                     : number.bits > largest)
        return false;
    Element e = {.u64 = number.bits};
    if (field->size == 1)
        e.u8 = (uint8_t)number.bits;
    else if (field->size == 2)
        e.u16 = (uint16_t)number.bits;
    else if (field->size == 4)
        e.u32 = (uint32_t)number.bits;
    memcpy(element, &e, field->size);
    return true;
}

// Whatever is not part of a number in C is the locale's decimal mark, which may take several bytes.
static void use_decimal_point(char *text)
{
    size_t before = strspn(text, "-+0123456789e"), mark = strcspn(text + before, "0123456789");
    if (text[before] == '\0')
        return;
    text[before] = '.';
    memmove(text + before + 1, text + before + mark, strlen(text + before + mark) + 1);
}

void mrti_number_text(MrtiNumber number, bool single, char text[MRTI_NUMBER_TEXT])
{
    if (number.form != MRTI_REAL) {
        bool negative = number.form == MRTI_NEGATIVE;
        (void)snprintf(text, MRTI_NUMBER_TEXT, "%s%llu", negative ? "-" : "",
                       (unsigned long long)(negative ? 0 - number.bits : number.bits));
        return;
    }
    if (!isfinite(number.real)) {
        const char *infinity = number.real < 0 ? "-inf" : "inf";
        (void)snprintf(text, MRTI_NUMBER_TEXT, "%s", isnan(number.real) ? "nan" : infinity);
        return;
    }
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= 17; digits++) {
        (void)snprintf(text, MRTI_NUMBER_TEXT, "%.*g", digits, number.real);
        double again = strtod(text, NULL);
        if (single ? (float)again == (float)number.real : again == number.real)
            break;
    }
    use_decimal_point(text);
}

const char *mrti_enum_name(const MrtEnum *enumeration, MrtiNumber number)
{
    for (size_t i = 0; i < enumeration->value_count; i++)
        if ((uint64_t)(int64_t)enumeration->values[i].value == number.bits)
            return enumeration->values[i].name;
    return NULL;
}
