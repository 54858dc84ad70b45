#include "extras/patch/stream.h"

/* ---- Writing ---- */

static void append_number(MrtiPatchWriter *out, uint64_t number)
{
    for (bool more = true; more; out->size++, number >>= 7) {
        more = number > 0x7f;
        if (out->size < out->room)
            out->data[out->size] = (unsigned char)((number & 0x7f) | (unsigned)more << 7);
    }
}

static void flush_ends(MrtiPatchWriter *out)
{
    if (out->ends != 0)
        append_number(out, 2 * out->ends - 1);
    out->ends = 0;
}

void mrti_put_number(MrtiPatchWriter *out, uint64_t number)
{
    flush_ends(out);
    append_number(out, number);
}

void mrti_put_bytes(MrtiPatchWriter *out, const void *bytes, size_t size)
{
    flush_ends(out);
    if (size != 0 && out->size + size <= out->room)
        memcpy(out->data + out->size, bytes, size);
    out->size += size;
}

void mrti_put_index(MrtiPatchWriter *out, uint32_t *next, uint32_t index)
{
    mrti_put_number(out, 2 * (uint64_t)(index - *next));
    *next = index + 1;
}

void mrti_put_change(MrtiPatchWriter *out, uint32_t before, uint32_t after)
{
    if (after != before)
        mrti_put_choice(out, after);
    else
        mrti_put_end(out);
}

static uint64_t allowed_in_word(MrtiSetChange change, uint32_t word)
{
    return change.within ? change.within->words[word] : UINT64_MAX;
}

// What a word holds unless the patch says otherwise.
static uint64_t assumed_in_word(MrtiSetChange change, uint32_t word)
{
    return mrti_word_below(change.before, word, change.limit_before) & allowed_in_word(change, word);
}

// The words in which the old set has members, among 64.
static uint64_t words_before(MrtiSetChange change, uint32_t summary_word)
{
    return summary_word * 4096 < change.limit_before ? change.before->summary[summary_word] : 0;
}

void mrti_put_set(MrtiPatchWriter *out, MrtiSetChange change, const MrtiBitset *after)
{
    uint32_t next = 0;
    for (uint32_t group = 0; group * 4096 < change.limit; group++) {
        for (uint64_t words = words_before(change, group) | after->summary[group]; words != 0;) {
            uint32_t word = group * 64 + mrti_pop_bit(&words);
            uint64_t toggled =
                word < change.limit / 64 ? assumed_in_word(change, word) ^ after->words[word] : 0;
            while (toggled != 0)
                mrti_put_index(out, &next, word * 64 + mrti_pop_bit(&toggled));
        }
    }
    mrti_put_end(out);
}

/* ---- Reading ---- */

const unsigned char *mrti_take_bytes(MrtiPatchReader *reader, size_t size)
{
    return mrti_patch_require(reader, reader->ends == 0, "lists") ? mrti_read_items(&reader->in, size, 1)
                                                                  : NULL;
}

// Five bytes are enough for twice any index.
static uint64_t take_wide_number(MrtiPatchReader *reader)
{
    MrtiLoader *in = &reader->in;
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 35 && in->next != in->end && reader->ends == 0; shift += 7) {
        number |= (uint64_t)(*in->next & 0x7f) << shift;
        if (*in->next++ <= 0x7f)
            return number;
    }
    return mrti_patch_require(reader, false, "numbers");
}

uint32_t mrti_take_number(MrtiPatchReader *reader, uint32_t most)
{
    uint64_t number = take_wide_number(reader);
    return mrti_patch_require(reader, number <= most, "numbers") ? (uint32_t)number : 0;
}

uint32_t mrti_take_index(MrtiPatchReader *reader, uint32_t *next, uint32_t limit)
{
    if (reader->ends == 0) {
        uint64_t number = take_wide_number(reader), index = *next + number / 2;
        if (number % 2 == 0) {
            *next = (uint32_t)index + 1;
            return mrti_patch_require(reader, index < limit, "indexes") ? (uint32_t)index : MRTI_NONE;
        }
        reader->ends = number / 2 + 1;
    }
    reader->ends--;
    return MRTI_NONE;
}

bool mrti_skip_empty_lists(MrtiPatchReader *reader, uint32_t count)
{
    if (reader->ends == 0 && reader->in.next != reader->in.end && *reader->in.next % 2 != 0)
        reader->ends = take_wide_number(reader) / 2 + 1;
    if (reader->ends < count)
        return false;
    reader->ends -= count;
    return true;
}

uint32_t mrti_take_change(MrtiPatchReader *reader, uint32_t before, uint32_t most)
{
    uint32_t after = mrti_take_choice(reader, most + 1);
    return after != MRTI_NONE ? after : before;
}

uint32_t mrti_take_set(MrtiPatchReader *reader, MrtiSetChange change, MrtiBitset *after)
{
    uint32_t count = 0;
    MRTI_EACH_BIT (word, change.before->summary, mrti_min(change.limit_before, change.limit) / 64) {
        uint64_t bits = assumed_in_word(change, word);
        if (bits != 0)
            mrti_bitset_add_word(after, word, bits);
        count += mrti_count_bits(bits);
    }
    MRTI_EACH_LISTED (index, reader, change.limit) {
        if (mrti_bitset_has(after, index)) {
            mrti_bitset_remove(after, index);
            count--;
        } else if (mrti_patch_require(reader, allowed_in_word(change, index / 64) & mrti_bit(index),
                                      "sets")) {
            mrti_bitset_add(after, index);
            count++;
        }
    }
    return count;
}
