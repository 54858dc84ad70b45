/* The order of holders, as those whose next holder differs. The rest of an index follows from the values. */
#include "extras/patch/stream.h"
#include "index/index.h"

static uint32_t next_holder(const MrtiKeyIndex *index, uint32_t owner)
{
    bool has = owner < index->store->handles->limit && mrti_bitset_has(&index->store->present, owner);
    return has ? index->nodes[owner].next : MRTI_NONE;
}

static void put_holders(MrtiPatchWriter *out, const MrtiKeyIndex *before, const MrtiKeyIndex *after)
{
    uint32_t next = 0;
    MRTI_EACH_MEMBER (owner, &after->store->present, after->store->handles->limit) {
        if (next_holder(before, owner) != after->nodes[owner].next) {
            mrti_put_index(out, &next, owner);
            mrti_put_number(out, (uint32_t)(after->nodes[owner].next + 1));
        }
    }
    mrti_put_end(out);
}

static void put_indexes(MrtiPatchWriter *out)
{
    MRTI_EACH_ID_STORE (store, out->to)
        MRTI_EACH_KEY_INDEX (index, store)
            if (index->field->indexed)
                put_holders(out, mrti_same_index(out->from, index), index);
}

// Each chain is linked from its first holder, which is the one that follows no other.
static void take_holders(MrtiPatchReader *reader, const MrtiKeyIndex *before, MrtiKeyIndex *after)
{
    const MrtiBitset *owners = &after->store->present;
    uint32_t limit = after->store->handles->limit, *nexts = reader->in.world->scratch_table, linked = 0;
    unsigned char *follows = memset(reader->in.world->scratch_list, 0, limit);
    MRTI_EACH_MEMBER (owner, owners, limit)
        nexts[owner] = next_holder(before, owner);
    MRTI_EACH_LISTED (owner, reader, limit)
        nexts[owner] = mrti_take_number(reader, limit) - 1;
    MRTI_EACH_MEMBER (owner, owners, limit)
        if (nexts[owner] < limit)
            follows[nexts[owner]] = true;
    MRTI_EACH_MEMBER (first, owners, limit) {
        for (uint32_t owner = follows[first] ? MRTI_NONE : first; owner != MRTI_NONE; owner = nexts[owner]) {
            if (!mrti_patch_require(reader, mrti_awaits_link(after, owner), "indexes"))
                return;
            mrti_key_link(after, owner);
            linked++;
        }
    }
    mrti_patch_require(reader, linked == after->store->count, "indexes");
}

static void take_index_changes(MrtiPatchReader *reader)
{
    MRTI_EACH_ID_STORE (store, reader->in.world) {
        MRTI_EACH_KEY_INDEX (index, store) {
            if (index->field->indexed)
                take_holders(reader, mrti_same_index(reader->from, index), index);
            MRTI_EACH_MEMBER (owner, &store->present, index->field->unique ? store->handles->limit : 0)
                mrti_patch_require(reader, mrti_key_link(index, owner) == MRTI_NONE, "unique keys");
        }
    }
}

MRTI_DEFINE_PATCH_PART(index, put_indexes, take_index_changes)
