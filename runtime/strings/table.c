#include "strings/table.h"

#include <string.h>

#include "base/guard.h"
#include "base/report.h"
#include "base/subsystem.h"
#include "mortise/internal/calls.h"

static const char *text_of(const MrtiStrings *strings, MrtString string)
{
    return strings->text + strings->starts[string - 1];
}

// The entry that holds the text's number, or the empty one where it belongs.
static uint32_t *entry_for(const MrtiStrings *strings, const char *text)
{
    uint64_t hash = 0xcbf29ce484222325u ^ strings->seed; // FNV-1a
    for (const char *c = text; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 0x100000001b3u;
    for (uint32_t probe = (uint32_t)(hash ^ hash >> 32);; probe++) {
        uint32_t *entry = &strings->lookup[probe & (strings->lookup_size - 1)];
        if (*entry == 0 || strcmp(text_of(strings, *entry), text) == 0)
            return entry;
    }
}

static void index_all(MrtiStrings *strings)
{
    memset(strings->lookup, 0, strings->lookup_size * sizeof *strings->lookup);
    for (MrtString string = 1; string <= strings->count; string++)
        *entry_for(strings, text_of(strings, string)) = string;
}

// The table stays at most half full. It grows only with its contents, so that it touches few pages.
static void index_newest(MrtiStrings *strings)
{
    if (2 * strings->count > strings->lookup_size) {
        strings->lookup_size = strings->lookup_size ? 2 * strings->lookup_size : 2;
        index_all(strings);
    } else {
        *entry_for(strings, text_of(strings, strings->count)) = strings->count;
    }
}

// A copy makes room for the table by the texts alone, so it must be no larger than they need.
static bool lookup_is_too_large(const MrtiStrings *strings)
{
    return strings->lookup_size != 0 && strings->lookup_size >= 4 * strings->count;
}

void mrti_strings_reindex(MrtiStrings *strings)
{
    while (lookup_is_too_large(strings))
        strings->lookup_size /= 2;
    index_all(strings);
}

void mrti_strings_truncate(MrtiStrings *strings, uint32_t count)
{
    // Strings are entered in order, so no search for an older one passes the entry of the newest.
    for (; strings->count > count; strings->used = strings->starts[--strings->count])
        *entry_for(strings, text_of(strings, strings->count)) = 0;
    if (lookup_is_too_large(strings))
        mrti_strings_reindex(strings);
}

MrtString mrti_string_find(const MrtiWorld *w, const char *text)
{
    return text && w->strings.count != 0 ? *entry_for(&w->strings, text) : 0;
}

MrtStatus mrti_strings_add(MrtiWorld *w, const char *text, MrtString *string)
{
    *string = mrti_string_find(w, text);
    if (*string != 0 || !text || *text == '\0')
        return MRT_OK;

    MrtiStrings *strings = &w->strings;
    size_t length = strlen(text), size = mrti_string_bytes(length);
    if (size > strings->capacity - strings->used)
        return mrti_report(&w->desc, MRT_FULL, MRT_NULL,
                           "cannot intern a %zu-byte text: the string table is full (string_bytes is %zu)",
                           length, w->desc.string_bytes);
    uint32_t used = strings->used + (uint32_t)size;
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "intern", "a text");
    if (!mrti_layout_commit(w, &strings->committed, used))
        return mrti_refuse(w, MRT_NO_MEMORY, MRT_NULL, "intern", "a text");
    memcpy(strings->text + strings->used, text, length + 1);
    strings->starts[strings->count++] = strings->used;
    strings->used = used;
    index_newest(strings);
    *string = strings->count;
    return MRT_OK;
}

MrtString mrti_string_intern(MrtiWorld *w, const char *text)
{
    MrtString string;
    mrti_strings_add(w, text, &string);
    return string;
}

const char *mrti_string_text(const MrtiWorld *w, MrtString string)
{
    if (string > w->strings.count)
        mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot read string %lu: this world did not issue it",
                    (unsigned long)string);
    return mrti_text_or_empty(w, string);
}

static MRTI_COLD void lay_out_strings(MrtiLayout *layout, MrtiWorld *w)
{
    MrtiStrings *strings = &w->strings;
    if (strings->capacity == 0)
        *strings = (MrtiStrings){.capacity = (uint32_t)w->desc.string_bytes,
                                 .seed = (uintptr_t)w * 0x9e3779b97f4a7c15u >> 32,
                                 .committed = layout->first_commit};
    MrtiLength bytes = {strings->capacity, mrti_min(strings->capacity, strings->committed)};
    MrtiLength texts = mrti_one_per(bytes, MRTI_STRING_GRAIN);
    strings->text = mrti_layout_array(layout, bytes, 1);
    strings->starts = mrti_layout_array(layout, texts, sizeof(uint32_t));
    // The lookup table has a power of two of entries, fewer than four for each string.
    strings->lookup = mrti_layout_array(layout, texts, 4 * sizeof(uint32_t));
}

MRTI_DEFINE_SUBSYSTEM(strings, lay_out_strings, NULL, NULL, NULL, NULL)
