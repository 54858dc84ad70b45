#include "json/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "mortise/json.h"

enum { ITEMS_PER_LINE = 16 };

void mrti_output_fail(MrtiOutput *out, MrtStatus status, const char *cause)
{
    if (out->status == MRT_OK) {
        out->status = status;
        out->cause = cause;
    }
}

static void append(MrtiOutput *out, const char *bytes, size_t length)
{
    if (length > MRT_JSON_MAX_BYTES - out->length)
        mrti_output_fail(out, MRT_FULL, "it would be larger than the 512 MiB that a scene may be");
    if (out->status != MRT_OK || length == 0)
        return;
    if (length > out->capacity - out->length) {
        size_t capacity = 2 * (out->length + length);
        char *text = realloc(out->text, capacity);
        if (!text) {
            mrti_output_fail(out, MRT_NO_MEMORY, mrt_status_text(MRT_NO_MEMORY));
            return;
        }
        out->text = text;
        out->capacity = capacity;
    }
    memcpy(out->text + out->length, bytes, length);
    out->length += length;
}

void mrti_output_raw(MrtiOutput *out, const char *text)
{
    append(out, text, strlen(text));
}

size_t mrti_utf8_prefix(const char *bytes, size_t length)
{
    size_t valid = 0;
    uint32_t character;
    for (size_t size = 1; size != 0 && valid < length; valid += size)
        size = mrti_utf8_decode(bytes + valid, length - valid, &character);
    return valid;
}

static void quote(MrtiOutput *out, const char *text, size_t length)
{
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    size_t written = 0;
    append(out, "\"", 1);
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c >= ' ' && c != '"' && c != '\\' && c != 127)
            continue;
        const char *found = memchr(special, c, sizeof special - 1);
        char escape[8];
        if (found)
            (void)snprintf(escape, sizeof escape, "\\%c", letters[found - special]);
        else
            (void)snprintf(escape, sizeof escape, "\\u%04x", c);
        append(out, text + written, i - written);
        mrti_output_raw(out, escape);
        written = i + 1;
    }
    append(out, text + written, length - written);
    append(out, "\"", 1);
}

void mrti_output_name(MrtiOutput *out, const char *text)
{
    quote(out, text, strlen(text));
}

void mrti_output_text(MrtiOutput *out, const char *bytes, size_t length, bool as_list)
{
    if (!as_list && mrti_utf8_prefix(bytes, length) == length) {
        quote(out, bytes, length);
        return;
    }
    mrti_output_open(out, '[', true);
    for (size_t done = 0; done < length;) {
        size_t valid = mrti_utf8_prefix(bytes + done, length - done);
        mrti_output_item(out, NULL);
        if (valid != 0) {
            quote(out, bytes + done, valid);
            done += valid;
        } else {
            char number[4];
            (void)snprintf(number, sizeof number, "%u", (unsigned char)bytes[done++]);
            mrti_output_raw(out, number);
        }
    }
    mrti_output_close(out);
}

static void new_line(MrtiOutput *out)
{
    append(out, "\n", 1);
    for (size_t level = 0; level < out->depth; level++)
        append(out, "  ", 2);
}

void mrti_output_open(MrtiOutput *out, char bracket, bool flat)
{
    if (out->depth + 1 == MRTI_OUTPUT_DEPTH)
        mrti_output_fail(out, MRT_FULL, "its values nest too deeply");
    if (out->status != MRT_OK)
        return;
    append(out, &bracket, 1);
    out->depth++;
    out->levels[out->depth].items = 0;
    out->levels[out->depth].closer = bracket == '{' ? '}' : ']';
    out->levels[out->depth].flat = flat;
}

void mrti_output_item(MrtiOutput *out, const char *key)
{
    size_t before = out->levels[out->depth].items++;
    if (before != 0)
        append(out, ",", 1);
    if (!out->levels[out->depth].flat || (before != 0 && before % ITEMS_PER_LINE == 0))
        new_line(out);
    else if (before != 0)
        append(out, " ", 1);
    if (key) {
        mrti_output_name(out, key);
        append(out, ": ", 2);
    }
}

void mrti_output_close(MrtiOutput *out)
{
    if (out->status != MRT_OK)
        return;
    size_t level = out->depth--;
    if (!out->levels[level].flat && out->levels[level].items != 0)
        new_line(out);
    append(out, &out->levels[level].closer, 1);
}

MrtiMark mrti_output_mark(const MrtiOutput *out)
{
    return (MrtiMark){out->length, out->levels[out->depth].items};
}

void mrti_output_rewind(MrtiOutput *out, MrtiMark mark)
{
    out->length = mark.length;
    out->levels[out->depth].items = mark.items;
}

MrtiMark mrti_output_open_section(MrtiOutput *out, const char *key, char bracket, bool flat)
{
    MrtiMark start = mrti_output_mark(out);
    mrti_output_item(out, key);
    mrti_output_open(out, bracket, flat);
    return start;
}

void mrti_output_close_section(MrtiOutput *out, MrtiMark start)
{
    bool empty = mrti_output_mark(out).items == 0;
    mrti_output_close(out);
    if (empty)
        mrti_output_rewind(out, start);
}

void mrti_output_named(MrtiOutput *out, const char *key, const char *name)
{
    mrti_output_item(out, key);
    mrti_output_name(out, name);
}
