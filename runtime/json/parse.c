/* From a file or a text to a JSON document. */
#include <errno.h>

#include "extras/save/file.h"
#include "strings/table.h"
#include "json/measure.h"
#include "json/reader.h"
#include "json/respell.h"

static bool check_size(MrtiSceneReader *r, uint64_t size)
{
    return size <= MRT_JSON_MAX_BYTES ||
           mrti_scene_fail(r, MRT_FULL, "it is larger than the 512 MiB that a scene may be");
}

static bool check_contents(MrtiSceneReader *r, MrtiSceneSize found)
{
    if (found.nesting > MRTI_SCENE_MAX_NESTING)
        return mrti_scene_fail(r, MRT_FULL,
                               "its brackets nest more than %d deep (list deeper entities at the top level, "
                               "with a \"parent\")",
                               MRTI_SCENE_MAX_NESTING);
    if (found.values > MRTI_SCENE_MAX_VALUES)
        return mrti_scene_fail(r, MRT_FULL, "it has more than the %d values that a scene may have",
                               MRTI_SCENE_MAX_VALUES);
    return mrti_scene_check_room(r, found.entities);
}

static bool starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

// The name of the encoding, if it is wider than a byte. JSON starts with ASCII, so zeros give one away.
static const char *wide_encoding(const char *text, size_t length)
{
    if (length >= 4 && (text[0] == '\0') != (text[3] == '\0') &&
        memcmp(text + (text[0] ? 2 : 0), "\0", 2) == 0)
        return "UTF-32";
    bool marked = starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff");
    return marked || (length >= 2 && (text[0] == '\0') != (text[1] == '\0')) ? "UTF-16" : NULL;
}

// Whether the text ends with a comma and a closing bracket.
static bool has_trailing_comma(const char *text, size_t length)
{
    if (length == 0 || (text[length - 1] != '}' && text[length - 1] != ']'))
        return false;
    for (length--; length != 0 && (unsigned char)text[length - 1] <= ' ';)
        length--;
    return length != 0 && text[length - 1] == ',';
}

static const char *advice(const json_error_t *error, const char *text, size_t length)
{
    if (json_error_code(error) == json_error_invalid_syntax &&
        has_trailing_comma(text, (size_t)error->position))
        return " (JSON allows no comma after the last item)";
    if (strstr(error->text, "near 'NaN'") || strstr(error->text, "near 'Infinity'"))
        return " (write \"nan\" or \"inf\", in quotes)";
    if (strstr(error->text, "near '-'") && (size_t)error->position < length && text[error->position] == 'I')
        return " (write \"-inf\", in quotes)";
    if (strstr(error->text, "near '/'"))
        return " (JSON has no comments)";
    switch (json_error_code(error)) {
    case json_error_invalid_utf8: return " (it may be in Latin-1 or Windows-1252: save the file as UTF-8)";
    case json_error_numeric_overflow:
        return " (no double is so large: for an infinity, write \"inf\" in quotes)";
    default: return "";
    }
}

// The column in the scene of an error in its respelled text.
static int original_column(const json_error_t *error, MrtiRespelling rules, const char *text, size_t length)
{
    rules.stop = (size_t)error->position;
    mrti_scene_respell(&rules, text, length);
    return error->column - (int)rules.line_growth;
}

static json_t *parse_respelled(MrtiSceneReader *r, MrtiRespelling rules, const char *text, size_t length,
                               bool *has_minus_zero)
{
    MrtiRespelling measured = rules, copy = rules;
    mrti_scene_respell(&measured, text, length);
    *has_minus_zero = measured.has_minus_zero;
    if (measured.changed) {
        copy.text = malloc(measured.length);
        if (!copy.text) {
            mrti_scene_out_of_memory(r);
            return NULL;
        }
        mrti_scene_respell(&copy, text, length);
    }
    const char *input = copy.text ? copy.text : text;
    json_error_t error = {0};
    errno = 0;
    json_t *document = json_loadb(input, measured.length, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    // When memory runs out, jansson gives no cause or blames the syntax.
    if (!document && (errno == ENOMEM || error.text[0] == '\0'))
        mrti_scene_out_of_memory(r);
    else if (!document)
        mrti_scene_fail(r, json_error_code(&error) == json_error_numeric_overflow ? MRT_INVALID : MRT_DAMAGED,
                        "line %d, column %d: %s%s", error.line, original_column(&error, rules, text, length),
                        error.text, advice(&error, input, measured.length));
    free(copy.text);
    return document;
}

static json_t *parse_json(MrtiSceneReader *r, const char *text, size_t length)
{
    // Unlike localeconv, this is safe beside other threads.
    bool has_wide_mark = snprintf(NULL, 0, "%.1f", 0.5) != 3, has_minus_zero;
    MrtiRespelling rules = {.signed_zero = true, .without_points = has_wide_mark, .stop = SIZE_MAX};
    json_t *document = parse_respelled(r, rules, text, length, &has_minus_zero);
    if (!has_minus_zero || !mrti_scene_is_version_1(document))
        return document;
    json_decref(document); // In version 1, -0 is plain zero.
    rules.signed_zero = false;
    return parse_respelled(r, rules, text, length, &has_minus_zero);
}

static json_t *parse_text(MrtiSceneReader *r, const char *text, size_t length)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (!check_size(r, length))
        return NULL;
    const char *encoding = wide_encoding(text, length);
    if (encoding) {
        mrti_scene_fail(r, MRT_DAMAGED, "it is in %s (save the file as UTF-8)", encoding);
        return NULL;
    }
    size_t start = starts_with(text, length, byte_order_mark) ? strlen(byte_order_mark) : 0;
    if (start == length) {
        mrti_scene_fail(r, MRT_DAMAGED, "it is empty");
        return NULL;
    }
    MrtiSceneSize found = mrti_scene_measure(text, length);
    // Each value may be a text with a label, and each of those takes whole grains.
    r->string_bytes = length + 2 * found.values * MRTI_STRING_GRAIN;
    return check_contents(r, found) ? parse_json(r, text + start, length - start) : NULL;
}

static json_t *parse_file(MrtiSceneReader *r, MrtiFile *file, size_t size)
{
    char *text = mrti_zeroed(size, 1);
    size_t length = text ? mrti_file_read(file, text, size) : 0;
    json_t *document = NULL;
    if (!text)
        mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
    else if (file->error != 0)
        mrti_scene_fail(r, MRT_IO, "%s", strerror(file->error));
    else
        document = parse_text(r, text, length);
    free(text);
    return document;
}

json_t *mrti_scene_parse(MrtiSceneReader *r, const MrtJsonLoadDesc *desc)
{
    if (!desc->path)
        return parse_text(r, desc->text, desc->length != 0 ? desc->length : strlen(desc->text));
    MrtiFile file;
    uint64_t size;
    int error = mrti_file_open(desc->path, &file, &size);
    if (error != 0) {
        mrti_scene_fail(r, MRT_IO, "%s", strerror(error));
        return NULL;
    }
    json_t *document = check_size(r, size) ? parse_file(r, &file, (size_t)size) : NULL;
    mrti_file_close(&file);
    return document;
}
