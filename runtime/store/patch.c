/* Components, tags, singletons and pools in a patch. Values are matched by index alone: that a handle has
 * changed is for sync to notice. */
#include "handles/patch.h"
#include "base/bytes.h"
#include "extras/patch/values.h"
#include "extras/sync/sync.h"
#include "mortise/internal/transform.h"
#include "store/packed_state.h"
#include "store/state.h"

static MrtiSetChange change_of_owners(const MrtiStore *before, const MrtiStore *after)
{
    return (MrtiSetChange){&before->present, before->handles->limit, after->handles->limit,
                           &after->handles->alive};
}

static MrtiSetChange change_of_holes(const MrtiStore *before, const MrtiStore *after)
{
    return (MrtiSetChange){&before->reserved, before->handles->limit, after->handles->limit, NULL};
}

static uint64_t old_owners(const MrtiStore *before, uint32_t word)
{
    return mrti_word_below(&before->present, word, before->handles->limit);
}

static uint64_t old_slotted(const MrtiStore *before, uint32_t word)
{
    return word < before->handles->limit / 64 ? mrti_slotted(before, word) : 0;
}

static const void *old_or_default(const MrtiStore *before, uint32_t index)
{
    return old_owners(before, index / 64) & mrti_bit(index) ? mrti_store_value(before, index)
                                                            : before->defaults;
}

// A list's elements have a part of their own.
static bool has_own_values(const MrtiStore *store)
{
    return mrti_has_values(store) && !store->arena;
}

/* ---- Writing ---- */

/// How many lists a component has in a patch: owners and values, and for a packed one runs, holes and slots.
enum { DIRECT_LISTS = 2, PACKED_LISTS = 5 };

static void put_slots(MrtiPatchWriter *out, const MrtiStore *before, const MrtiStore *after)
{
    uint32_t next = 0;
    mrti_put_change(out, before->has_runs, after->has_runs);
    mrti_put_set(out, change_of_holes(before, after), &after->reserved);
    MRTI_EACH_SLOTTED_WORD (word, after) {
        uint64_t bits = mrti_slotted(after, word), old = old_slotted(before, word);
        size_t first = (size_t)word * 64;
        if (old != 0 && memcmp(before->slots + first, after->slots + first, 64 * sizeof *after->slots) == 0)
            bits &= ~old;
        while (bits != 0) {
            uint32_t index = word * 64 + mrti_pop_bit(&bits);
            if (!(old & mrti_bit(index)) || before->slots[index] != after->slots[index]) {
                mrti_put_index(out, &next, index);
                mrti_put_number(out, after->slots[index]);
            }
        }
    }
    mrti_put_end(out);
}

static void put_values(MrtiPatchWriter *out, const MrtiStore *before, const MrtiStore *after)
{
    MrtiSavedBytes saved;
    uint32_t next = 0;
    if (after->count != 0)
        mrti_find_saved_bytes(&saved, after->type);
    MRTI_EACH_BIT (word, after->present.summary, after->handles->limit / 64) {
        uint64_t present = after->present.words[word], both = present & old_owners(before, word);
        uint64_t bits = (present ^ both) | mrti_unequal_in_word(&saved, before, after, word, both);
        while (bits != 0) {
            uint32_t index = word * 64 + mrti_pop_bit(&bits);
            mrti_put_index(out, &next, index);
            mrti_put_value(out, after->type, old_or_default(before, index), mrti_store_value(after, index));
        }
    }
    mrti_put_end(out);
}

static void put_stores(MrtiPatchWriter *out)
{
    MRTI_EACH_STORE (after, out->to) {
        const MrtiStore *before = mrti_same_store(out->from, out->to, after);
        if (after->type->transient)
            continue;
        if (after->type->role == MRT_ROLE_SINGLETON) {
            mrti_put_value(out, after->type, before->values, after->values);
            continue;
        }
        if (after->type->role == MRT_ROLE_POOL)
            mrti_put_handles(out, before->handles, after->handles);
        mrti_put_set(out, change_of_owners(before, after), &after->present);
        if (after->flags & MRTI_PACKED)
            put_slots(out, before, after);
        if (has_own_values(after))
            put_values(out, before, after);
    }
}

/* ---- Reading ---- */

// Every slot must be named once, for a value or for a hole.
static void check_slots(MrtiPatchReader *reader, MrtiStore *store)
{
    unsigned char *named = memset(reader->in.world->scratch_list, 0, store->used);
    MRTI_EACH_SLOTTED_WORD (word, store) {
        uint64_t owners = store->present.words[word];
        bool sound = (owners & store->reserved.words[word]) == 0;
        for (uint64_t bits = mrti_slotted(store, word); sound && bits != 0;) {
            uint32_t slot = store->slots[word * 64 + mrti_pop_bit(&bits)];
            sound = slot < store->used && named[slot]++ == 0;
        }
        if (!mrti_patch_require(reader, sound, "packed arrays"))
            return;
        for (bool first = true; owners != 0; first = false)
            mrti_own_slot(store, (MrtEntity){.index = word * 64 + mrti_pop_bit(&owners)}, first);
    }
}

// Returns whether every index that has a slot is as it was.
static bool copy_old_slots(const MrtiStore *before, MrtiStore *after)
{
    bool same = after->used == before->used;
    MRTI_EACH_SLOTTED_WORD (word, after) {
        uint64_t old = old_slotted(before, word);
        size_t first = (size_t)word * 64;
        if (old != 0) {
            memcpy(after->slots + first, before->slots + first, 64 * sizeof *after->slots);
            after->offsets[word] = before->offsets[word];
        }
        for (uint64_t bits = mrti_slotted(after, word) & ~old; bits != 0;)
            after->slots[first + mrti_pop_bit(&bits)] = MRTI_NONE;
        same = same && old != 0 && after->present.words[word] == before->present.words[word] &&
               after->reserved.words[word] == before->reserved.words[word];
    }
    return same;
}

static void take_slots(MrtiPatchReader *reader, const MrtiStore *before, MrtiStore *after)
{
    after->has_runs = mrti_take_change(reader, before->has_runs, true) != 0;
    after->used = after->count + mrti_take_set(reader, change_of_holes(before, after), &after->reserved);
    if (!mrti_patch_fits(reader, after->type->name, after->used, after->slot_capacity) ||
        !mrti_patch_require(reader, after->used <= after->handles->limit, "packed arrays"))
        return;
    bool same = copy_old_slots(before, after);
    MRTI_EACH_LISTED (index, reader, after->handles->limit) {
        after->slots[index] = mrti_take_number(reader, MRT_MAX_CAPACITY);
        same = false;
    }
    if (!same)
        check_slots(reader, after);
}

// Copies the values of the indexes that have one in both stores, by runs where they lie side by side.
static void copy_old_values(const MrtiStore *before, MrtiStore *after, uint32_t word)
{
    uint64_t bits = after->present.words[word] & old_owners(before, word);
    bool in_runs = bits != 0 && mrti_is_run(before, word) && mrti_is_run(after, word);
    while (bits != 0) {
        uint32_t index = word * 64 + mrti_lowest_bit(bits);
        uint64_t rest = in_runs ? bits & (bits + mrti_bit(index)) : bits ^ mrti_bit(index);
        mrti_copy_value(mrti_store_value(after, index), mrti_store_value(before, index),
                        (mrti_highest_bit(bits ^ rest) + 1 - index % 64) * after->size);
        bits = rest;
    }
}

static void take_stored_values(MrtiPatchReader *reader, const MrtiStore *before, MrtiStore *after)
{
    uint32_t unwritten = 0;
    MRTI_EACH_BIT (word, after->present.summary, after->handles->limit / 64) {
        copy_old_values(before, after, word);
        unwritten += mrti_count_bits(after->present.words[word] & ~old_owners(before, word));
    }
    bool (*accept)(void *) = after->transform ? after->transform->kind->accept : NULL;
    MRTI_EACH_LISTED (index, reader, after->handles->limit) {
        if (!mrti_patch_require(reader, mrti_bitset_has(&after->present, index), "values"))
            return;
        unwritten -= !(old_owners(before, index / 64) & mrti_bit(index));
        mrti_take_value(reader, after->type, old_or_default(before, index), mrti_store_value(after, index));
        mrti_patch_require(reader, !accept || accept(mrti_store_value(after, index)), "transforms");
    }
    mrti_patch_require(reader, unwritten == 0, "values");
}

// The values of a store that the patch leaves alone are not copied, which would fault in page after page. An
// index is built from them, though. `ending` has the entities that go.
static bool skip_if_untouched(MrtiPatchReader *reader, const MrtiStore *before, MrtiStore *after,
                              const MrtiBitset *ending)
{
    uint32_t limit = before->handles->limit;
    if (!has_own_values(after) || after->key_indexes || after->handles != &reader->in.world->entities ||
        after->handles->limit < limit || reader->in.strings_moved)
        return false;
    MRTI_EACH_BIT (word, ending->summary, limit / 64)
        if (ending->words[word] & before->present.words[word])
            return false;
    if (!mrti_skip_empty_lists(reader, after->flags & MRTI_PACKED ? PACKED_LISTS : DIRECT_LISTS))
        return false;
    mrti_copy_bitset(&after->present, &before->present, (MrtiLimits){0, limit});
    mrti_note_occupancy(after);
    after->count = before->count;
    reader->untouched[after->id / 64] |= mrti_bit(after->id);
    return true;
}

static void take_store_changes(MrtiPatchReader *reader, const MrtiStore *before, MrtiStore *after)
{
    bool is_pool = after->type->role == MRT_ROLE_POOL;
    if (is_pool)
        mrti_take_handles(reader, before->handles, after->handles, after->type->name);
    after->count = mrti_take_set(reader, change_of_owners(before, after), &after->present);
    mrti_note_occupancy(after);
    if (mrti_patch_require(reader, !is_pool || after->count == after->handles->count, "pools") &&
        mrti_patch_fits(reader, after->type->name, after->count, after->capacity) &&
        (after->flags & MRTI_PACKED))
        take_slots(reader, before, after);
    if (mrti_load_ok(&reader->in) && has_own_values(after))
        take_stored_values(reader, before, after);
}

static void take_stores(MrtiPatchReader *reader)
{
    MrtiWorld *w = reader->in.world;
    const MrtiHandles *old = &reader->from->entities;
    MRTI_EACH_BIT (word, old->alive.summary, mrti_min(old->limit, w->entities.limit) / 64) {
        uint64_t ending = mrti_ending_handles(old, &w->entities, word);
        if (ending != 0)
            mrti_bitset_add_word(&w->dying, word, ending);
    }
    MRTI_EACH_STORE (after, w) {
        const MrtiStore *before = mrti_same_store(reader->from, w, after);
        if (after->type->transient || !mrti_load_ok(&reader->in))
            continue;
        if (after->type->role == MRT_ROLE_SINGLETON)
            mrti_take_value(reader, after->type, before->values, after->values);
        else if (!skip_if_untouched(reader, before, after, &w->dying))
            take_store_changes(reader, before, after);
    }
}

MRTI_DEFINE_PATCH_PART(store, put_stores, take_stores)
