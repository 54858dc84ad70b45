/* From a file or a text to a JSON document. */
#include <errno.h>

#include "../extras/file.h"
#include "reader.h"

static bool check_size(MrtiSceneReader *r, uint64_t size)
{
    return size <= MRT_JSON_MAX_BYTES ||
           mrti_scene_fail(r, MRT_FULL, "it is larger than the 512 MiB that a scene may be");
}

static bool starts_with(const char *text, size_t length, const char *prefix)
{
    return length >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static const char *advice(const json_error_t *error)
{
    if (strstr(error->text, "near 'NaN'") || strstr(error->text, "near 'Infinity'"))
        return " (write \"nan\" or \"inf\", in quotes)";
    if (strstr(error->text, "near '/'"))
        return " (JSON has no comments)";
    switch (json_error_code(error)) {
    case json_error_invalid_utf8: return " (save the file as UTF-8)";
    case json_error_numeric_overflow: return " (an integer from 2^63 on, or an infinity, goes in quotes)";
    case json_error_stack_overflow: return " (list deeper entities at the top level, with a \"parent\")";
    default: return "";
    }
}

static MrtStatus status_of(const json_error_t *error)
{
    switch (json_error_code(error)) {
    case json_error_out_of_memory: return MRT_NO_MEMORY;
    case json_error_numeric_overflow: return MRT_INVALID;
    case json_error_stack_overflow: return MRT_FULL;
    default: return MRT_DAMAGED;
    }
}

static json_t *parse_text(MrtiSceneReader *r, const char *text, size_t length)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (!check_size(r, length))
        return NULL;
    if (starts_with(text, length, "\xff\xfe") || starts_with(text, length, "\xfe\xff") ||
        (length >= 2 && (text[0] == '\0') != (text[1] == '\0'))) {
        mrti_scene_fail(r, MRT_DAMAGED, "it is in UTF-16 (save the file as UTF-8)");
        return NULL;
    }
    size_t start = starts_with(text, length, byte_order_mark) ? strlen(byte_order_mark) : 0;
    if (start == length) {
        mrti_scene_fail(r, MRT_DAMAGED, "it is empty");
        return NULL;
    }
    json_error_t error = {0};
    json_t *document =
        json_loadb(text + start, length - start, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    if (!document)
        mrti_scene_fail(r, status_of(&error), "line %d, column %d: %s%s", error.line, error.column,
                        error.text, advice(&error));
    return document;
}

static json_t *parse_file(MrtiSceneReader *r, FILE *file, size_t size)
{
    char *text = mrti_zeroed(size, 1);
    size_t length = text ? fread(text, 1, size, file) : 0;
    json_t *document = NULL;
    if (!text)
        mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
    else if (ferror(file))
        mrti_scene_fail(r, MRT_IO, "%s", strerror(errno));
    else
        document = parse_text(r, text, length);
    free(text);
    return document;
}

json_t *mrti_scene_parse(MrtiSceneReader *r, const MrtJsonLoadDesc *desc)
{
    if (!desc->path)
        return parse_text(r, desc->text, desc->length != 0 ? desc->length : strlen(desc->text));
    FILE *file;
    uint64_t size;
    int error = mrti_file_open(desc->path, &file, &size);
    if (error != 0) {
        mrti_scene_fail(r, MRT_IO, "%s", strerror(error));
        return NULL;
    }
    json_t *document = check_size(r, size) ? parse_file(r, file, (size_t)size) : NULL;
    (void)fclose(file);
    return document;
}
