/* The calls that need no schema, and fields as text. */
#include <string.h>

#include "scene.h"

typedef struct Edit {
    const char *type, *path, *text;
} Edit;

static const Edit edits[] = {
    {"Numbers", "",
     "{.letter = 233, .wide = -2147483648, .size = 0xffffffff, .u64 = 18446744073709551615, .i64 = -1e15, "
     ".flag = true}"},
    {"Numbers", "single", "7.038531e-26"},
    {"Numbers", "twice", "2.2250738585072011e-300"},
    {"Numbers", "extended", "0.3"},
    {"Numbers", "layers", "water | ground"},
    {"Things", "", "{.v4 = {-0, inf, nan, nan:ffc00001}, .name = \"\\303\\251\\n\", .other = entity 3:1}"},
    {"Partly", "",
     "{.values = {-1, 2}, .title = \"d\xc3\xa9j\xc3\xa0\", .mood = angry, .as = {.angry = 1e300}}"},
    {"Route", "", "{{.count = -7, .item = \"rope\"}, {}}"},
    {"Badge", "number", "-2000000000"},
    {"Solid", "rotation", "{1, 2, 3, 4}"},
};

/// Adds the text of each saved field to the digest, and sets it again, which must change nothing.
static uint64_t rewrite(MrtWorld *w, MrtEntity e, MrtId id, uint64_t digest)
{
    const MrtType *type = mrt_world_type(w, id);
    for (size_t i = 0; i < type->field_count; i++) {
        char text[1024];
        const char *path = type->role == MRT_ROLE_LIST ? "" : type->fields[i].name;
        if (type->fields[i].transient)
            continue;
        size_t length = mrt_entity_get_text(w, e, id, path, text, sizeof text);
        REQUIRE(length < sizeof text);
        SUCCEED(mrt_entity_set_text(w, e, id, path, text));
        digest = add_to_digest(digest, text, length + 1);
    }
    return digest;
}

void play_text(PortWorld *typed)
{
    MrtWorld *w = port_world_base(typed);
    MrtEntity e = mrt_entity_create(w);
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        MrtId id = mrt_world_find_type(w, edits[i].type);
        SUCCEED(mrt_entity_add(w, e, id));
        SUCCEED(mrt_entity_set_text(w, e, id, edits[i].path, edits[i].text));
    }

    uint64_t digest = 0;
    for (MrtId id = 0; id < PORT_MASK_BITS; id++) {
        MrtQueryDesc desc;
        memset(&desc, 0, sizeof desc);
        desc.with = &id;
        desc.with_count = 1;
        // About ten holders of each type.
        size_t stride = mrt_query_count(w, &desc) / 10;
        for (MrtQuery it = mrt_query_begin(w, &desc); mrt_query_next(&it); mrt_query_skip(&it, stride))
            digest = rewrite(w, it.entity, id, digest);
        if (mrt_entity_has(w, e, id))
            digest = rewrite(w, e, id, digest);
    }
    port_clock_edit(typed)->text_digest = digest;
}
