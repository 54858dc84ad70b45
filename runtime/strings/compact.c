/* Freeing the strings that no value holds. The rest keep their order. */
#include "extras/compact/compact.h"

#include <string.h>

#include "base/layout.h"
#include "strings/table.h"

static void renumber_strings(MrtiCompaction *c)
{
    const MrtiWorld *w = c->world;
    MrtString kept = 0;
    for (MrtString string = 1; c->strings && string <= w->strings.count; string++)
        if (c->strings[string] || string <= w->schema->literal_count)
            c->strings[string] = ++kept;
}

static void close_up_texts(MrtiCompaction *c)
{
    if (!c->strings)
        return;
    MrtiStrings *strings = &c->world->strings;
    uint32_t kept = 0, used = 0;
    for (MrtString string = 1; string <= strings->count; string++) {
        if (c->strings[string] == 0)
            continue;
        const char *text = mrti_text_or_empty(c->world, string);
        size_t size = mrti_string_bytes(strlen(text));
        memmove(strings->text + used, text, size);
        strings->starts[kept++] = used;
        used += (uint32_t)size;
    }
    strings->count = kept;
    strings->used = used;
    mrti_strings_reindex(strings);
    mrti_layout_discard(c->world, &strings->committed, used);
}

MRTI_DEFINE_COMPACT_PART(strings, NULL, renumber_strings, NULL, close_up_texts)
