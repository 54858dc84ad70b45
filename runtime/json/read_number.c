/* Reads a number, a bool or a char. */
#include <errno.h>
#include <math.h>

#include "json/reader.h"

static bool parse_digits(const char *text, int base, uint64_t *number)
{
    errno = 0;
    *number = strtoull(text, NULL, base);
    return *text && errno == 0 && text[strspn(text, base == 16 ? "0123456789abcdef" : "0123456789")] == '\0';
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
static bool store_nonfinite(const MrtField *field, void *element, const char *word)
{
    uint64_t bits = mrti_plain_nan(field);
    bool negative = *word == '-';
    if (strcmp(word + negative, "inf") == 0 || strcmp(word + negative, "Infinity") == 0)
        return mrti_number_store(field, element,
                                 (MrtiNumber){.form = MRTI_REAL, .real = negative ? -INFINITY : INFINITY});
    return (strcmp(word, "nan") == 0 || strcmp(word, "NaN") == 0 ||
            (strncmp(word, "nan:", 4) == 0 && parse_digits(word + 4, 16, &bits))) &&
           store_nan(field, element, bits);
}

static bool store_word(const MrtField *field, void *element, const char *word)
{
    if (field->kind == MRT_KIND_CHAR)
        return strlen(word) == 1 &&
               mrti_number_store(field, element, (MrtiNumber){.bits = (unsigned char)*word});
    uint64_t bits;
    bool negative = *word == '-';
    if (!parse_digits(word + negative, 10, &bits) || (negative && bits - 1 > INT64_MAX))
        return field->kind == MRT_KIND_FLOAT && store_nonfinite(field, element, word);
    return mrti_number_store(
        field, element,
        (MrtiNumber){.form = negative ? MRTI_NEGATIVE : MRTI_NATURAL, .bits = negative ? 0 - bits : bits});
}

bool mrti_scene_store_number(const MrtField *field, void *element, const json_t *json)
{
    if (field->kind == MRT_KIND_BOOL)
        return json_is_boolean(json) &&
               mrti_number_store(field, element, (MrtiNumber){.bits = json_is_true(json)});
    if (json_is_integer(json))
        return mrti_number_store(field, element,
                                 mrti_number_of(MRT_KIND_INT, 8, (uint64_t)json_integer_value(json)));
    if (json_is_real(json)) {
        // From 2^53 on, the parser may have rounded it to a whole number. One that is whole was respelled.
        double real = json_real_value(json);
        return (field->kind == MRT_KIND_FLOAT || fabs(real) < 0x1p53) &&
               mrti_number_store(field, element, (MrtiNumber){.form = MRTI_REAL, .real = real});
    }
    const char *word = mrti_scene_name(json);
    return word && store_word(field, element, word);
}

static bool refuse_number(MrtiSceneReader *r, const MrtField *field, const json_t *json)
{
    if (field->enumeration)
        return mrti_scene_refuse_enum(r, field->enumeration, json);
    if (field->kind == MRT_KIND_BOOL)
        return mrti_scene_expected(r, "true or false", json);
    if (field->kind == MRT_KIND_CHAR)
        return mrti_scene_expected(r, "one ASCII character or a number from 0 to 255", json);
    if (field->kind == MRT_KIND_FLOAT)
        return mrti_scene_expected(r, json_is_number(json) ? "a number that a float can hold" : "a number",
                                   json);
    char what[80];
    bool is_signed = field->kind == MRT_KIND_INT;
    unsigned long long largest = UINT64_MAX >> (64 - 8 * field->size + is_signed);
    (void)snprintf(what, sizeof what, "a whole number from %lld to %llu",
                   is_signed ? -(long long)largest - 1 : 0, largest);
    return mrti_scene_expected(r, what, json);
}

bool mrti_scene_read_number(MrtiSceneReader *r, const MrtField *field, const json_t *json, void *element)
{
    if (field->enumeration && !json_is_number(json))
        return mrti_scene_read_enum(r, field, json, element);
    return mrti_scene_store_number(field, element, json) || refuse_number(r, field, json);
}
