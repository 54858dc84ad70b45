/* Reads links, oldest first, so that those which a stricter attribute refuses are the newer ones. */
#include "extras/load/loader.h"
#include "relation/relation.h"

typedef struct LinkReader {
    MrtiLoader *in;
    MrtiRelation *relation;
    MrtiConversion *conversion;
    bool drops;
} LinkReader;

static MrtEntity read_end(MrtiLoader *in)
{
    const MrtiHandles *entities = &in->world->entities;
    uint32_t index = mrti_read_index(in);
    return mrti_load_require(in, mrti_index_alive(entities, index), "links") ? mrti_handle_at(entities, index)
                                                                             : MRT_NULL;
}

static void load_link(LinkReader *reader, MrtEntity from, MrtEntity to, const unsigned char *value)
{
    MrtiLoader *in = reader->in;
    MrtiRelation *r = reader->relation;
    if (!mrti_link_fits(r, from.index, to.index)) {
        reader->drops = true;
    } else if (r->links.by_age.count == r->capacity) {
        mrti_load_fail(in, MRT_FULL, "it has more links of %s than the capacity of %lu", r->store->type->name,
                       (unsigned long)r->capacity);
    } else if (!mrti_links_reserve(in->world, r, 1)) {
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for the links of %s", r->store->type->name);
    } else {
        void *stored = mrti_link_value(r, mrti_link_attach(r, from, to));
        if (stored)
            mrti_convert(reader->conversion, value, stored, 1);
    }
}

static void read_relation(MrtiLoader *in, MrtiRelation *r, const MrtiSavedType *saved)
{
    uint64_t was_symmetric = mrti_read_number(in, 1);
    size_t count = mrti_read_count(in, 8);
    if (!mrti_load_require(in, was_symmetric <= 1 && count != 0, "links"))
        return;
    LinkReader reader = {in, r, mrti_plan_conversion(in, saved, r->store->type), false};
    while (mrti_load_ok(in) && count-- > 0) {
        MrtEntity first = read_end(in), second = read_end(in);
        const unsigned char *value = mrti_read_values(in, saved, 1);
        if (mrti_load_ok(in))
            load_link(&reader, first, second, value);
        // It read the same from both ends, and still does.
        if (mrti_load_ok(in) && was_symmetric && !r->symmetric && first.index != second.index)
            load_link(&reader, second, first, value);
    }
    if (reader.drops)
        mrti_load_drop(in, r->store->type->name, "",
                       r->single ? "it is single now, so only an entity's oldest link is kept"
                                 : "it is symmetric now, so only the older of two opposite links is kept");
}

static void read_relations(MrtiLoader *in)
{
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++) {
        const MrtiSavedType *saved = &in->types[i];
        if (saved->role == MRT_ROLE_RELATION && saved->type_index >= 0 &&
            mrti_open_section(in, MRTI_SECTION_LINKS, saved->name, NULL))
            read_relation(in, mrti_relation(in->world, saved->type_index), saved);
    }
}

MRTI_DEFINE_LOAD_PART(relation, read_relations)
