/* Reads components, tags, singletons and pools, in the order in which the save describes them. */
#include "extras/load/loader.h"
#include "handles/state.h"
#include "mortise/internal/transform.h"
#include "store/store.h"

// Assigns the saved slots. Every slot must be named once, for a value or for a hole.
static void restore_slots(MrtiLoader *in, MrtiStore *store, const unsigned char *slots, uint32_t holes)
{
    MrtEntity *owners = store->owners;
    store->used = store->count + holes;
    for (uint32_t i = 0, from = 0; i < store->used; i++) {
        uint32_t slot = (uint32_t)mrti_decode(slots + 4 * (size_t)i, 4);
        if (!mrti_load_require(in, slot < store->used && mrt_is_null(owners[slot]), "packed arrays"))
            return;
        if (i < store->count) {
            uint32_t index = mrti_bitset_next(&store->present, from, store->handles->limit);
            owners[slot] = mrti_handle_at(store->handles, index);
            store->slots[index] = slot;
            from = index + 1;
        } else {
            owners[slot].index = MRTI_NONE;
        }
    }
    for (uint32_t i = store->used; i-- > store->count;) {
        uint32_t slot = (uint32_t)mrti_decode(slots + 4 * (size_t)i, 4);
        owners[slot].index = store->hole;
        store->hole = slot;
    }
}

static void convert_values(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store,
                           const unsigned char *rows)
{
    MrtiConversion *conversion = mrti_plan_conversion(in, saved, store->type);
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        if (!mrti_load_ok(in) || store->flags == MRTI_TAG)
            return;
        mrti_convert(in, conversion, rows, mrti_store_value(store, index));
        rows += saved->size;
    }
}

// The store is NULL for a type that is gone.
static void read_store(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store)
{
    MrtiBitset *present = store ? &store->present : NULL;
    uint32_t limit = store ? store->handles->limit : 0;
    uint32_t count = mrti_read_set(in, present, store ? &store->handles->alive : NULL, limit);
    MrtiBitset *pinned = store && store->transform ? &store->transform->pinned : NULL;
    if (saved->role == MRT_ROLE_TRANSFORM && mrti_read_set(in, pinned, present, limit) != 0 && store &&
        !pinned)
        mrti_load_drop(in, store->type->name, "", "it is no longer a transform, so its pins are gone");
    uint32_t holes = saved->packed ? (uint32_t)mrti_read_count(in, 4) : 0;
    const unsigned char *slots = saved->packed ? mrti_read_items(in, (size_t)count + holes, 4) : NULL;
    const unsigned char *rows = mrti_read_items(in, count, saved->size);
    if (!store && count != 0)
        mrti_load_drop(in, saved->name, "", "the type is gone");
    if (!store ||
        !mrti_load_require(in, saved->role != MRT_ROLE_POOL || count == store->handles->count, "pools") ||
        !mrti_load_require(in, (uint64_t)count + holes <= limit, "packed arrays"))
        return;
    if (count > store->capacity) {
        mrti_load_fail_full(in, store->type->name, count, store->capacity);
        return;
    }
    // If the capacity has shrunk below the old length, the values still fit without the holes.
    bool keeps_slots = (store->flags & MRTI_PACKED) && slots && count + holes <= store->capacity;
    // The copy into the user's world takes neither ticks nor hooks along.
    unsigned flags = store->flags & (MRTI_EXTENDED | (keeps_slots ? 0 : MRTI_PACKED));
    MRTI_EACH_BIT (word, present->summary, limit / 64) {
        MrtiIndexes owners = mrti_indexes(word, present->words[word]);
        present->words[word] = 0;
        mrti_store_insert(in->world, store, owners, store->handles->generations[owners.first], flags);
    }
    if (keeps_slots)
        restore_slots(in, store, slots, holes);
    if (count != 0)
        convert_values(in, saved, store, rows);
}

static void read_singleton(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store)
{
    const unsigned char *row = mrti_read_items(in, 1, saved->size);
    MrtiConversion *conversion = store ? mrti_plan_conversion(in, saved, store->type) : NULL;
    if (!store)
        mrti_load_drop(in, saved->name, "", "the type is gone");
    else if (mrti_load_ok(in))
        mrti_convert(in, conversion, row, store->values);
}

static void read_stores(MrtiLoader *in)
{
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++) {
        const MrtiSavedType *saved = &in->types[i];
        MrtiStore *store = saved->type_index >= 0 ? mrti_store(in->world, saved->type_index) : NULL;
        if (saved->role == MRT_ROLE_POOL)
            mrti_handles_read(in, store ? store->handles : NULL, saved->name);
        if (saved->role == MRT_ROLE_SINGLETON)
            read_singleton(in, saved, store);
        else if (saved->role <= MRT_ROLE_POOL)
            read_store(in, saved, store);
    }
}

MRTI_DEFINE_LOAD_PART(store, read_stores)
