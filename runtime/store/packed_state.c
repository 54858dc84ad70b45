#include "store/packed_state.h"

#include "extras/check/validate.h"
#include "extras/save/writer.h"

static void copy_values_without_holes(MrtiStore *dst, const MrtiStore *src)
{
    MRTI_EACH_MEMBER (index, &src->present, src->handles->limit) {
        size_t slot = src->slots[index];
        memcpy(dst->values + slot * src->size, src->values + slot * src->size, src->size);
        if (src->keeps_owners)
            dst->owners[slot] = src->owners[slot];
    }
}

void mrti_copy_packed(MrtiStore *dst, const MrtiStore *src, MrtiLimits limits)
{
    enum { CALL_BYTES = 128 }; // Copying a value by itself costs about as much as this many more bytes.
    if ((uint64_t)(src->used - src->count) * src->size > (uint64_t)src->count * CALL_BYTES) {
        copy_values_without_holes(dst, src);
    } else {
        mrti_copy_prefix(dst->values, src->values, 0, src->used, src->size);
        mrti_copy_prefix(dst->owners, src->owners, 0, src->keeps_owners ? src->used : 0, sizeof *dst->owners);
    }
    mrti_copy_slots(dst, src, limits);
}

void mrti_copy_slots(MrtiStore *dst, const MrtiStore *src, MrtiLimits limits)
{
    for (uint32_t first = 0, end; (first = mrti_next_slotted_word(src, first)) != MRTI_NONE; first = end) {
        for (end = first + 1; end < limits.src / 64 && mrti_slotted(src, end) != 0;)
            end++;
        size_t at = (size_t)first * 64, words = end - first;
        memcpy(dst->slots + at, src->slots + at, words * 64 * sizeof *dst->slots);
        memcpy(dst->offsets + first, src->offsets + first, words * sizeof *dst->offsets);
    }
    mrti_copy_bitset(&dst->reserved, &src->reserved, limits);
    dst->used = src->used;
    dst->first_reserved = src->first_reserved;
    dst->keeps_owners = src->keeps_owners;
    dst->has_runs = src->has_runs;
}

// The store's own offset is only a shortcut: it may still say "scattered" after the cause has gone.
static bool has_one_offset(const MrtiStore *store, uint32_t word, uint32_t offset)
{
    uint64_t unknown =
        store->offsets[word] == offset ? store->reserved.words[word] : mrti_slotted(store, word);
    while (unknown != 0) {
        uint32_t index = word * 64 + mrti_pop_bit(&unknown);
        if (store->slots[index] - index != offset)
            return false;
    }
    return true;
}

void mrti_write_slots(MrtiWriter *out, const MrtiStore *store)
{
    mrti_write_number(out, store->has_runs, 1);
    mrti_write_set(out, &store->reserved, store->handles->limit);
    MRTI_EACH_SLOTTED_WORD (word, store) {
        uint64_t bits = mrti_slotted(store, word);
        uint32_t first = word * 64 + mrti_lowest_bit(bits);
        if (has_one_offset(store, word, store->slots[first] - first)) {
            mrti_write_u32(out, store->slots[first] | MRTI_SAVED_RUN);
            continue;
        }
        uint32_t slots[64], count = 0;
        while (bits != 0)
            slots[count++] = store->slots[word * 64 + mrti_pop_bit(&bits)];
        mrti_write_u32s(out, slots, count);
    }
}

bool mrti_slots_differ(const MrtiStore *a, const MrtiStore *b)
{
    MRTI_EACH_MEMBER (index, &a->present, a->handles->limit)
        if (a->slots[index] != b->slots[index])
            return true;
    return a->used != b->used;
}

// A sum of well-mixed numbers tells two sets apart without memory to mark them in.
static uint64_t mixed(uint32_t slot)
{
    uint64_t bits = ((uint64_t)slot + 1) * 0x9e3779b97f4a7c15u;
    return (bits ^ bits >> 32) * 0xd6e8feb86659fd93u;
}

static const char *validate_holes(const MrtiStore *store)
{
    uint32_t holes = 0;
    uint64_t sum = 0;
    for (uint32_t word = 0; word < store->handles->limit / 64; word++) {
        uint64_t reserved = store->reserved.words[word];
        MRTI_REQUIRE((reserved != 0) == ((store->reserved.summary[word / 64] & mrti_bit(word)) != 0) &&
                         (reserved & store->present.words[word]) == 0 &&
                         (reserved == 0 || word >= store->first_reserved),
                     "the set of reserved holes is wrong");
        holes += mrti_count_bits(reserved);
        for (uint64_t bits = mrti_slotted(store, word); bits != 0;)
            sum += mixed(store->slots[word * 64 + mrti_pop_bit(&bits)]);
    }
    MRTI_REQUIRE(holes == store->used - store->count, "the set of reserved holes is wrong");
    for (uint32_t slot = 0; slot < store->used; slot++)
        sum -= mixed(slot);
    MRTI_REQUIRE(sum == 0, "a hole has the wrong slot");
    return NULL;
}

const char *mrti_validate_slots(const MrtiStore *store)
{
    MRTI_REQUIRE(store->count <= store->used && store->used <= store->slot_capacity,
                 "a packed array's length is wrong");
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        uint32_t slot = store->slots[index], offset = store->offsets[index / 64];
        MRTI_REQUIRE(slot < store->used &&
                         (!store->keeps_owners ||
                          mrt_same(store->owners[slot], mrti_handle_at(store->handles, index))),
                     "a packed value has the wrong owner");
        MRTI_REQUIRE(offset == MRTI_SCATTERED || slot == index + offset, "a word's offset of slots is wrong");
    }
    return validate_holes(store);
}
