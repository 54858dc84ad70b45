/* Enums, which are written by name so that a scene outlives a change of their numbers. A set of flags is the
 * names of its bits, as in "ground|air". */
#include <ctype.h>

#include "extras/fields/scalar_text.h"
#include "json/reader.h"
#include "json/writer.h"

/* ---- Reading ---- */

typedef struct EnumReading {
    MrtiSceneReader *r;
    const MrtEnum *enumeration;
    uint32_t bits;
    size_t known; // How many of the names are in the schema.
} EnumReading;

static bool is_spelled(const char *name, const char *text, size_t length)
{
    return name && strncmp(name, text, length) == 0 && name[length] == '\0';
}

static bool is_identifier(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] != '_' && !isalnum((unsigned char)text[i]))
            return false;
    return length != 0 && !isdigit((unsigned char)*text);
}

static bool add_enum_name(EnumReading *e, const char *text, size_t length, bool in_set)
{
    for (size_t i = 0; i < e->enumeration->value_count; i++) {
        const MrtEnumValue *value = &e->enumeration->values[i];
        if (is_spelled(value->name, text, length) || is_spelled(value->was, text, length)) {
            e->bits |= (uint32_t)value->value;
            e->known++;
            return true;
        }
    }
    char why[256];
    (void)snprintf(why, sizeof why, "the value '%.*s' is gone, so %s", length < 160 ? (int)length : 160, text,
                   in_set ? "it is cleared from sets of flags" : "the field has its default");
    return is_identifier(text, length) && mrti_scene_drop_part(e->r, "", why);
}

// Names between bars, with any spaces around them.
static bool add_enum_names(EnumReading *e, const char *text, bool in_set)
{
    for (;; text++) {
        text += strspn(text, " ");
        size_t length = strcspn(text, "| ");
        if (!add_enum_name(e, text, length, in_set))
            return false;
        text += length + strspn(text + length, " ");
        if (*text != '|')
            return *text == '\0';
    }
}

bool mrti_scene_refuse_enum(MrtiSceneReader *r, const MrtEnum *enumeration, const json_t *found)
{
    char what[256] = "one of ";
    for (size_t i = 0; i < enumeration->value_count; i++)
        mrti_list_choice(what, sizeof what, enumeration->values[i].name, i == 0);
    return mrti_scene_expected(r, what, found);
}

bool mrti_scene_read_enum(MrtiSceneReader *r, const MrtField *field, const json_t *json, void *element)
{
    EnumReading e = {r, field->enumeration, 0, 0};
    bool is_list = json_is_array(json), is_set = is_list;
    for (size_t i = 0; i < (is_list ? json_array_size(json) : 1); i++) {
        const json_t *piece = is_list ? json_array_get(json, i) : json;
        const char *names = mrti_scene_name(piece);
        is_set = is_set || (names && strchr(names, '|'));
        if (!names || !add_enum_names(&e, names, is_set))
            return mrti_scene_refuse_enum(r, field->enumeration, piece);
    }
    return (!is_set && e.known == 0) ||
           mrti_number_store(field, element, mrti_number_of(MRT_KIND_ENUM, 4, e.bits)) ||
           mrti_scene_refuse_enum(r, field->enumeration, json);
}

/* ---- Writing ---- */

bool mrti_scene_write_enum(MrtiOutput *out, const MrtField *field, const void *element)
{
    const char *names[32];
    size_t count = mrti_enum_names(field->enumeration, mrti_number_at(field, element), names);
    // The names are identifiers, so nothing in them needs an escape.
    for (size_t i = 0; i < count; i++) {
        mrti_output_raw(out, i == 0 ? "\"" : "|");
        mrti_output_raw(out, names[i]);
    }
    mrti_output_raw(out, count != 0 ? "\"" : "");
    return count != 0;
}

// Only the schema can have made a default other than zero. The default of an array may name some elements
// and not others.
bool mrti_enum_default_is_stated(const MrtField *field, const void *default_element)
{
    return (field->has_default && field->rank == 0) || mrti_scalar_bits(field, default_element) != 0;
}
