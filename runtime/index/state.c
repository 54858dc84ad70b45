/* Indexes as a value. */
#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/copy/copy.h"
#include "extras/save/writer.h"
#include "index/index.h"
#include "strings/table.h"

/* ---- Copying, writing and comparing ---- */

static void copy_index(MrtiKeyIndex *dst, const MrtiKeyIndex *src, uint32_t limit)
{
    mrti_copy_members(dst->nodes, src->nodes, sizeof *dst->nodes, &src->store->present, limit);
    mrti_copy_members(dst->entry_of, src->entry_of, sizeof *dst->entry_of, &src->store->present, limit);
    if (src->field->unique)
        mrti_copy_members(dst->entries, src->entries, sizeof *dst->entries, &src->store->present, limit);
    mrti_copy_prefix(dst->entries, src->entries, 0, src->numbers.limit, sizeof *dst->entries);
    mrti_numbers_copy(&dst->numbers, &src->numbers);
    mrti_table_copy(&dst->table, &src->table);
    dst->newest = src->newest;
}

static void copy_indexes(const MrtiCopy *copy)
{
    MRTI_EACH_ID_STORE (store, copy->src)
        MRTI_EACH_KEY_INDEX (index, store)
            copy_index(mrti_same_index(copy->dst, index), index, copy->entities.src);
}

// Only an `[indexed]` key can have holders to put in order.
static uint32_t count_ordered_keys(const MrtiStore *store)
{
    uint32_t count = 0;
    MRTI_EACH_KEY_INDEX (index, store)
        count += index->field->indexed;
    return count;
}

static void write_holders(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    const MrtiStore *store = item;
    mrti_write_u32(out, count_ordered_keys(store));
    MRTI_EACH_KEY_INDEX (index, store) {
        if (!index->field->indexed)
            continue;
        mrti_write_text(out, index->field->name);
        MRTI_EACH_MEMBER (first, &store->present, w->entities.limit)
            if (index->nodes[first].previous == MRTI_NONE && index->nodes[first].next != MRTI_NONE)
                for (uint32_t holder = first; holder != MRTI_NONE; holder = index->nodes[holder].next)
                    mrti_write_u32(out, holder);
        mrti_write_u32(out, MRTI_NONE);
    }
}

static void write_indexes(MrtiWriter *out, const MrtiWorld *w)
{
    MRTI_EACH_ID_STORE (store, w)
        if (count_ordered_keys(store) != 0)
            mrti_write_section(out, MRTI_SECTION_KEYS, store->type->name, write_holders, w, store);
}

// This comes after every value has been found equal, since another key explains more than another order.
static bool holders_differ(MrtiComparing *c)
{
    MRTI_EACH_ID_STORE (store, c->a) {
        MRTI_EACH_KEY_INDEX (a, store) {
            const MrtiKeyIndex *b = mrti_same_index(c->b, a);
            MRTI_EACH_MEMBER (owner, &store->present, a->field->indexed ? c->a->entities.limit : 0) {
                if (a->nodes[owner].next == b->nodes[owner].next)
                    continue;
                c->difference->entity = mrti_handle_at(store->handles, owner);
                mrt_text_copy(c->difference->field, sizeof c->difference->field, a->field->name);
                return mrti_found_difference(c, store->type->name,
                                             "the holders of its key are in another order");
            }
        }
    }
    return false;
}

/* ---- Validating ---- */

static const char *check_entry(const MrtiKeyIndex *index, uint32_t first)
{
    const MrtiStore *store = index->store;
    uint32_t number = index->entry_of[first];
    const MrtiKeyEntry *entry = &index->entries[number];
    MrtiKey key = mrti_key_of(index, first);
    MRTI_PASS_ON(mrti_chain_check(index->nodes, &entry->holders, store->handles->limit, index->newest));
    MRTI_REQUIRE(mrti_key_holder(index, key) == first && entry->hash == mrti_key_hash(index, key),
                 "a key cannot be found");
    MRTI_REQUIRE(!index->field->unique || entry->holders.count == 1, "a unique key has several holders");
    MRTI_EACH_IN_CHAIN (holder, index->nodes, &entry->holders)
        MRTI_REQUIRE(mrti_bitset_has(&store->present, holder) && index->entry_of[holder] == number &&
                         mrti_keys_equal(key, mrti_key_of(index, holder)),
                     "an entity is listed under a key that it does not hold");
    return NULL;
}

static const char *check_index(const MrtiKeyIndex *index)
{
    uint32_t linked = 0, listed = 0, entries = 0;
    MRTI_EACH_MEMBER (owner, &index->store->present, index->store->handles->limit) {
        bool has_key = !mrti_is_no_key(index, mrti_key_of(index, owner));
        MRTI_REQUIRE(mrti_key_is_linked(index, owner) == has_key, "a key was changed without `set`");
        linked += has_key;
        if (!has_key || index->nodes[owner].previous != MRTI_NONE)
            continue;
        MRTI_REQUIRE(index->field->unique ? index->entry_of[owner] == owner
                                          : index->entry_of[owner] < index->numbers.limit,
                     "a key has no entry");
        MRTI_PASS_ON(check_entry(index, owner));
        listed += index->entries[index->entry_of[owner]].holders.count;
        entries++;
    }
    MRTI_REQUIRE(listed == linked, "a holder is not listed under its key");
    MRTI_REQUIRE(entries == index->table.count && (index->field->unique || entries == index->numbers.count),
                 "an index keeps a key that nobody holds");
    return NULL;
}

static const char *validate_indexes(const MrtiWorld *w)
{
    MRTI_EACH_ID_STORE (store, w)
        MRTI_EACH_KEY_INDEX (index, store)
            MRTI_PASS_ON(check_index(index));
    return NULL;
}

/* ---- Cloning ---- */

// Who in the destination holds the key that a value of a side world is going to have, or MRTI_NONE.
static uint32_t holder_in_destination(const MrtiCloning *c, const MrtiKeyIndex *from, uint32_t owner)
{
    const MrtField *field = from->field;
    const void *element = (const char *)mrti_store_value(from->store, owner) + field->offset;
    if (field->kind == MRT_KIND_ENTITY || field->kind == MRT_KIND_KEY)
        return MRTI_NONE; // These refer to what is new.
    MrtString string;
    if (field->kind == MRT_KIND_STRING) {
        string = mrti_string_find(c->dst, mrti_text_or_empty(c->src, *(const MrtString *)element));
        element = &string;
    }
    return mrti_key_holder(mrti_same_index(c->dst, from), mrti_key_from(field, element));
}

// A clone goes without a key that is taken, but the load of a scene fails.
static MrtStatus check_merged_keys(MrtiCloning *c)
{
    MRTI_EACH_ID_STORE (store, c->src) {
        MRTI_EACH_KEY_INDEX (index, store) {
            MRTI_EACH_MEMBER (owner, &store->present,
                              c->merge && index->field->unique ? store->handles->limit : 0) {
                uint32_t holder = holder_in_destination(c, index, owner);
                if (holder != MRTI_NONE)
                    return mrti_refuse_key(c->dst, index, "load", MRT_NULL, holder);
            }
        }
    }
    return MRT_OK;
}

// The clones were linked with the default value, which has been overwritten since.
static void link_clones(MrtiCloning *c)
{
    MRTI_EACH_ID_STORE (store, c->dst) {
        MRTI_EACH_KEY_INDEX (index, store) {
            for (uint32_t i = 0; i < c->count; i++)
                if (mrti_bitset_has(&store->present, c->clones[i]))
                    mrti_key_unlink(index, c->clones[i]);
            for (uint32_t i = 0; i < c->count; i++)
                if (mrti_bitset_has(&store->present, c->clones[i]))
                    mrti_key_link_or_clear(index, c->clones[i]);
        }
    }
}

MRTI_DEFINE_STATE_PART(index, NULL, copy_indexes, write_indexes, NULL, holders_differ, validate_indexes, NULL,
                       check_merged_keys, link_clones)
