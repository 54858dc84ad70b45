/* Builds the indexes from the loaded values. The save adds only the order of holders, so it does not matter
 * which fields were keys when it was written, or what their types were. */
#include "extras/load/loader.h"
#include "index/index.h"

static void link_loaded(MrtiLoader *in, MrtiKeyIndex *index, uint32_t owner)
{
    uint32_t holder = mrti_key_link(index, owner);
    if (holder != MRTI_NONE)
        mrti_load_fail(in, MRT_TAKEN, "%s.%s is unique, and entities %lu and %lu have the same key",
                       index->store->type->name, index->field->name, (unsigned long)holder,
                       (unsigned long)owner);
}

// The index of the field that takes the values of a saved one, or NULL.
static MrtiKeyIndex *index_of_saved_field(const MrtiSavedType *saved, const MrtiStore *store,
                                          const char *name)
{
    MRTI_EACH_KEY_INDEX (index, store) {
        const MrtiSavedField *source = mrti_find_saved(saved->fields, saved->field_count, sizeof *source,
                                                       index->field->name, index->field->was);
        if (source && strcmp(source->name, name) == 0)
            return index;
    }
    return NULL;
}

static void read_holders(MrtiLoader *in, const MrtiSavedType *saved, const MrtiStore *store)
{
    size_t count = mrti_read_count(in, 5);
    while (mrti_load_require(in, count <= saved->field_count, "indexes") && count-- > 0) {
        MrtiKeyIndex *index = index_of_saved_field(saved, store, mrti_read_name(in));
        for (uint32_t owner; (owner = mrti_read_index(in)) != MRTI_NONE;)
            if (index && mrti_load_require(in, mrti_awaits_link(index, owner), "indexes"))
                link_loaded(in, index, owner);
    }
}

static void read_indexes(MrtiLoader *in)
{
    for (const MrtiSavedType *saved = in->types; saved != in->types + in->type_count; saved++) {
        const MrtiStore *store = mrti_store_for(in, saved);
        if (!store || !store->key_indexes)
            continue;
        if (mrti_open_section(in, MRTI_SECTION_KEYS, saved->name, NULL))
            read_holders(in, saved, store);
        MRTI_EACH_KEY_INDEX (index, store)
            MRTI_EACH_MEMBER (owner, &store->present, mrti_load_ok(in) ? store->handles->limit : 0)
                link_loaded(in, index, owner);
    }
}

MRTI_DEFINE_LOAD_PART(index, read_indexes)
