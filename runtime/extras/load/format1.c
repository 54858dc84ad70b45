#include "extras/load/format1.h"

uint64_t mrti_format1_checksum(const unsigned char *bytes, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = size - at >= 8 ? mrti_decode(bytes + at, 8) : mrti_decode(bytes + at, size - at);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u + 1;
        hash ^= hash >> 32;
    }
    return hash;
}

void mrti_format1_read_hierarchy_names(MrtiLoader *in)
{
    size_t count = mrti_read_count(in, 9);
    mrti_load_within(in, count, MRTI_MAX_SAVED_HIERARCHIES, "hierarchies");
    in->sections = mrti_load_allocate(in, count, sizeof *in->sections);
    for (; mrti_load_ok(in) && in->section_count < count; in->section_count++) {
        in->sections[in->section_count].name = mrti_read_name(in);
        memcpy(in->sections[in->section_count].tag, MRTI_SECTION_HIERARCHY, MRTI_TAG_SIZE);
    }
}

void mrti_format1_find_hierarchies(MrtiLoader *in)
{
    for (size_t i = 0; mrti_load_ok(in) && i < in->section_count; i++) {
        const unsigned char *start = in->next;
        bool has_links = false;
        while (mrti_read_index(in) != MRTI_NONE)
            while (mrti_read_index(in) != MRTI_NONE)
                has_links = true;
        for (; mrti_read_index(in) != MRTI_NONE; has_links = true)
            mrti_read_index(in);
        in->sections[i].start = start;
        in->sections[i].end = has_links ? in->next : start;
    }
}
