/* Reads a number, a bool or a char. */
#include <math.h>

#include "extras/fields/scalar_text.h"
#include "json/reader.h"

static bool store_word(const MrtField *field, void *element, const char *word)
{
    if (field->kind == MRT_KIND_CHAR)
        return strlen(word) == 1 &&
               mrti_number_store(field, element, (MrtiNumber){.bits = (unsigned char)*word});
    MrtiNumber number;
    if (mrti_parse_integer(word, 10, &number))
        return mrti_number_store(field, element, number);
    return field->kind == MRT_KIND_FLOAT && mrti_store_nonfinite(field, element, word);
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
    if (field->kind == MRT_KIND_CHAR)
        return mrti_scene_expected(r, "one ASCII character or a number from 0 to 255", json);
    if (field->kind == MRT_KIND_FLOAT && !json_is_number(json))
        return mrti_scene_expected(r, "a number", json);
    char what[MRTI_EXPECTED_TEXT];
    mrti_expected_number(field, what);
    return mrti_scene_expected(r, what, json);
}

bool mrti_scene_read_number(MrtiSceneReader *r, const MrtField *field, const json_t *json, void *element)
{
    if (field->enumeration && !json_is_number(json))
        return mrti_scene_read_enum(r, field, json, element);
    return mrti_scene_store_number(field, element, json) || refuse_number(r, field, json);
}
