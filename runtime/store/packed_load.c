#include "store/packed_load.h"

#include "store/packed_state.h"

static bool takes_slots(MrtiLoader *in, MrtiStore *store, uint64_t used)
{
    if (!store || !mrti_load_require(in, used <= store->handles->limit, "packed arrays") ||
        !(store->flags & MRTI_PACKED) || used > store->slot_capacity)
        return false;
    store->used = (uint32_t)used;
    return true;
}

// Every slot must be named once, for a value or for a hole.
static void set_slot(MrtiLoader *in, MrtiStore *store, uint32_t index, uint32_t slot)
{
    if (!mrti_load_require(in, slot < store->used && store->owners[slot].generation == 0, "packed arrays"))
        return;
    store->owners[slot].generation = 1;
    store->slots[index] = slot;
    if (!mrti_bitset_has(&store->present, index))
        mrti_bitset_add(&store->reserved, index);
}

// Format 1 lists the holes in the order in which they were to be filled. They are reserved for the lowest
// indexes that have no value, which keeps that order.
static bool read_format1_slots(MrtiLoader *in, MrtiStore *store, uint32_t count)
{
    uint32_t holes = (uint32_t)mrti_read_count(in, 4);
    const unsigned char *slots = mrti_read_items(in, (size_t)count + holes, 4);
    if (!slots || !takes_slots(in, store, (uint64_t)count + holes))
        return false;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        set_slot(in, store, index, (uint32_t)mrti_decode(slots, 4));
        slots += 4;
    }
    for (uint32_t index = 0; holes != 0; index++) {
        if (!mrti_bitset_has(&store->present, index)) {
            set_slot(in, store, index, (uint32_t)mrti_decode(slots, 4));
            slots += 4;
            holes--;
        }
    }
    return true;
}

// These two step through a saved set that has been checked already.
static uint32_t word_of(const unsigned char *set)
{
    return (uint32_t)mrti_decode(set, 4);
}

static uint64_t take_bits(const unsigned char **set, uint32_t word)
{
    if (word_of(*set) != word)
        return 0;
    *set += 12;
    return mrti_decode(*set - 8, 8);
}

static void read_word_of_slots(MrtiLoader *in, MrtiStore *store, uint32_t word, uint64_t bits)
{
    uint32_t slot = (uint32_t)mrti_read_number(in, 4), first = word * 64 + mrti_lowest_bit(bits);
    bool run = (slot & MRTI_SAVED_RUN) != 0;
    if (!store && run)
        return;
    uint32_t offset = (slot & ~MRTI_SAVED_RUN) - first;
    while (bits != 0) {
        uint32_t index = word * 64 + mrti_pop_bit(&bits);
        slot = run || index == first ? index + offset : (uint32_t)mrti_read_number(in, 4);
        if (store)
            set_slot(in, store, index, slot);
    }
}

bool mrti_read_slots(MrtiLoader *in, MrtiStore *store, const unsigned char *owners, uint32_t count)
{
    if (in->format == 1)
        return read_format1_slots(in, store, count);
    uint64_t has_runs = mrti_read_number(in, 1);
    const unsigned char *reserved = in->next;
    uint32_t holes = mrti_read_set(in, NULL, NULL, 0);
    if (!mrti_load_require(in, has_runs <= 1, "packed arrays"))
        return false;
    if (!takes_slots(in, store, (uint64_t)count + holes))
        store = NULL;
    for (uint32_t word; (word = mrti_min(word_of(owners), word_of(reserved))) != MRTI_NONE;) {
        uint64_t owned = take_bits(&owners, word), kept = take_bits(&reserved, word);
        if (!mrti_load_require(in, (owned & kept) == 0 && (!store || word < store->handles->limit / 64),
                               "packed arrays"))
            return false;
        read_word_of_slots(in, store, word, owned | kept);
    }
    if (store)
        store->has_runs = has_runs != 0;
    return store != NULL;
}
