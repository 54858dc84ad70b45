/* Finding the tagged sections of a save, and handing each to the subsystem that asks for it. */
#include <stdlib.h>

#include "extras/load/format1.h"

static int by_name_and_tag(const void *a, const void *b)
{
    const MrtiSection *left = a, *right = b;
    int order = strcmp(left->name, right->name);
    return order != 0 ? order : memcmp(left->tag, right->tag, MRTI_TAG_SIZE);
}

static MrtiSection read_section(MrtiLoader *in)
{
    MrtiSection section = {0};
    mrti_encode((unsigned char *)section.tag, mrti_read_number(in, MRTI_TAG_SIZE), MRTI_TAG_SIZE);
    section.name = mrti_read_name(in);
    uint64_t size = mrti_read_number(in, 8);
    section.start = mrti_read_items(in, size < SIZE_MAX ? (size_t)size : SIZE_MAX, 1);
    section.end = in->next;
    return section;
}

static void read_sections(MrtiLoader *in)
{
    const unsigned char *first = in->next;
    size_t count = 0;
    while (in->next != in->end && mrti_load_within(in, ++count, MRTI_MAX_SAVED_SECTIONS, "sections"))
        read_section(in);
    in->sections = mrti_load_allocate(in, count, sizeof *in->sections);
    if (!mrti_load_ok(in))
        return;
    for (in->next = first; in->section_count < count;)
        in->sections[in->section_count++] = read_section(in);
}

static void find_sections(MrtiLoader *in)
{
    if (in->sections_found)
        return;
    in->sections_found = true;
    if (in->format == 1)
        mrti_format1_find_hierarchies(in);
    else
        read_sections(in);
    mrti_load_sort(in->sections, in->section_count, sizeof *in->sections, by_name_and_tag);
    for (size_t i = 1; i < in->section_count; i++)
        mrti_load_require(in, by_name_and_tag(&in->sections[i - 1], &in->sections[i]) != 0, "names");
}

static MrtiSection *section_named(const MrtiLoader *in, const char *tag, const char *name)
{
    MrtiSection key = {.name = name};
    memcpy(key.tag, tag, MRTI_TAG_SIZE);
    return name && in->section_count != 0
               ? bsearch(&key, in->sections, in->section_count, sizeof key, by_name_and_tag)
               : NULL;
}

static bool close_section(MrtiLoader *in)
{
    find_sections(in);
    return mrti_load_require(in, in->next == in->end, "lengths");
}

const MrtiSection *mrti_open_section(MrtiLoader *in, const char *tag, const char *name, const char *was)
{
    if (!close_section(in))
        return NULL;
    MrtiSection *section = section_named(in, tag, name);
    if (!section)
        section = section_named(in, tag, was);
    if (!section || section->start == section->end)
        return NULL;
    section->opened = true;
    in->next = section->start;
    in->end = section->end;
    return section;
}

void mrti_open_core_section(MrtiLoader *in, const char *tag)
{
    // It must be there, but may be empty: a schema with no types saves no values.
    if (in->format != 1 && !mrti_open_section(in, tag, "", NULL))
        mrti_load_require(in, section_named(in, tag, "") != NULL, "sections");
}

static const char *why_dropped(const MrtiSection *section)
{
    static const struct {
        const char *tag, *why;
    } reasons[] = {
        {MRTI_SECTION_HIERARCHY, "the hierarchy is gone"},
        {MRTI_SECTION_LIST, "the list is gone, or is no longer a saved list"},
        {MRTI_SECTION_LINKS, "the relation is gone"},
        {MRTI_SECTION_EVENTS, "the event is gone, or is transient now"},
    };
    for (size_t i = 0; i < sizeof reasons / sizeof reasons[0]; i++)
        if (memcmp(section->tag, reasons[i].tag, MRTI_TAG_SIZE) == 0)
            return reasons[i].why;
    return NULL;
}

void mrti_drop_unopened_sections(MrtiLoader *in)
{
    for (size_t i = 0; close_section(in) && i < in->section_count; i++) {
        const MrtiSection *section = &in->sections[i];
        // Nothing can ask about the order of a hierarchy or an index that is gone.
        if (section->opened || section->start == section->end ||
            memcmp(section->tag, MRTI_SECTION_KEYS, MRTI_TAG_SIZE) == 0 ||
            memcmp(section->tag, MRTI_SECTION_TREE_ORDER, MRTI_TAG_SIZE) == 0)
            continue;
        if (why_dropped(section))
            mrti_load_drop(in, section->name, "", why_dropped(section));
        else
            mrti_load_fail(in, MRT_TOO_NEW, "it has a kind of section that this program cannot read");
    }
}
