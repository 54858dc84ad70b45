/* Reads components, tags, singletons and pools, in the order in which the save describes them. */
#include "extras/load/loader.h"
#include "handles/state.h"
#include "mortise/internal/transform.h"
#include "store/packed_load.h"

static void convert_values(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store,
                           const unsigned char *rows)
{
    MrtiConversion *conversion = mrti_plan_conversion(in, saved, store->type);
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        if (!mrti_load_ok(in) || !mrti_has_values(store))
            return;
        rows = mrti_convert(conversion, rows, mrti_store_value(store, index), 1);
    }
}

static void drop_type(MrtiLoader *in, const MrtiSavedType *saved)
{
    mrti_load_drop(in, saved->name, "",
                   saved->now_transient ? "the type is transient now"
                   : saved->now_list    ? "the type is a list now"
                                        : "the type is gone");
}

// The store is NULL for a type that is gone.
static void read_store(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store)
{
    MrtiBitset *present = store ? &store->present : NULL;
    uint32_t limit = store ? store->handles->limit : 0;
    const unsigned char *owners = in->next;
    uint32_t count = mrti_read_set(in, present, store ? &store->handles->alive : NULL, limit);
    MrtiBitset *pinned = store && store->transform ? &store->transform->pinned : NULL;
    if (saved->role == MRT_ROLE_TRANSFORM && mrti_read_set(in, pinned, present, limit) != 0 && store &&
        !pinned)
        mrti_load_drop(in, store->type->name, "", "it is no longer a transform, so its pins are gone");
    if (store && count > store->capacity)
        mrti_load_fail_full(in, store->type->name, count, store->capacity);
    bool has_slots = saved->packed && mrti_read_slots(in, store, owners, count);
    const unsigned char *rows = mrti_read_values(in, saved, count);
    if (!store && count != 0)
        drop_type(in, saved);
    if (!store ||
        !mrti_load_require(in, saved->role != MRT_ROLE_POOL || count == store->handles->count, "pools"))
        return;
    // With saved slots, each value finds a hole reserved for it. The copy into the user's world takes neither
    // ticks nor hooks along.
    MRTI_EACH_BIT (word, present->summary, limit / 64) {
        MrtiIndexes some = mrti_indexes(word, present->words[word]);
        present->words[word] = 0;
        if (has_slots)
            mrti_bitset_add_word(&store->reserved, word, some.bits);
        mrti_store_insert(in->world, store, some, store->handles->generations[some.first],
                          store->flags & (MRTI_EXTENDED | MRTI_PACKED));
    }
    if (count != 0)
        convert_values(in, saved, store, rows);
}

static void read_singleton(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store)
{
    const unsigned char *row = mrti_read_values(in, saved, 1);
    MrtiConversion *conversion = store ? mrti_plan_conversion(in, saved, store->type) : NULL;
    if (!store)
        drop_type(in, saved);
    else if (mrti_load_ok(in))
        mrti_convert(conversion, row, store->values, 1);
}

static void read_stores(MrtiLoader *in)
{
    mrti_open_core_section(in, MRTI_SECTION_VALUES);
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++) {
        const MrtiSavedType *saved = &in->types[i];
        MrtiStore *store = mrti_store_for(in, saved);
        if (saved->role == MRT_ROLE_POOL)
            mrti_handles_read(in, store ? store->handles : NULL, saved->name);
        if (saved->role == MRT_ROLE_SINGLETON)
            read_singleton(in, saved, store);
        else if (saved->role <= MRT_ROLE_POOL)
            read_store(in, saved, store);
    }
}

MRTI_DEFINE_LOAD_PART(store, read_stores)
