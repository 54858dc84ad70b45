#include "extras/check/saved_bytes.h"

#include "base/bytes.h"
#include "extras/check/compare.h"
#include "extras/fields/walk.h"

/* ---- Finding the ranges ---- */

// Notes what the type holds at any depth, and returns how many of its bytes are saved just as they are.
static size_t survey_fields(MrtiSavedBytes *saved, const MrtType *type)
{
    size_t bytes = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const MrtField *field = &type->fields[i];
        saved->has_unsaved |= !mrti_is_saved(field);
        saved->has_strings |= mrti_is_saved(field) && field->kind == MRT_KIND_STRING;
        if (mrti_is_saved(field) && field->kind == MRT_KIND_STRUCT)
            bytes += field->count * survey_fields(saved, field->type);
        else if (mrti_is_saved(field) && field->size <= sizeof(double))
            bytes += field->count * field->size;
    }
    return bytes;
}

static bool add_range(MrtiSavedBytes *saved, size_t offset, size_t size)
{
    size_t count = saved->range_count;
    if (count == 0 || saved->ranges[count - 1].offset + saved->ranges[count - 1].size != offset) {
        if (count == sizeof saved->ranges / sizeof saved->ranges[0])
            return false;
        saved->ranges[count].offset = offset;
        saved->ranges[count++].size = 0;
    }
    saved->ranges[count - 1].size += size;
    saved->range_count = count;
    return true;
}

static MrtiStep list_range(MrtiPlace *place, void *context)
{
    MrtiSavedBytes *saved = context;
    const MrtField *field = place->field;
    if (field && !mrti_is_saved(field))
        return MRTI_SKIP;
    if (!field || (!mrti_is_leaf(place) && survey_fields(saved, field->type) != field->size))
        return MRTI_ENTER;
    saved->exact &= !mrti_is_leaf(place) || field->size <= sizeof(double); // A long double is rounded.
    return add_range(saved, place->offset, place->count * field->size) ? MRTI_SKIP : MRTI_STOP;
}

void mrti_find_saved_bytes(MrtiSavedBytes *saved, const MrtType *type)
{
    *saved = (MrtiSavedBytes){.type = type, .exact = !type->partly_live};
    survey_fields(saved, type);
    if (!mrti_walk(type, &(MrtiVisitor){.visit = list_range, .context = saved})) {
        saved->exact = false;
        saved->range_count = 0;
        add_range(saved, 0, type->size);
    }
}

/* ---- Comparing ---- */

bool mrti_saved_equal(const MrtiSavedBytes *saved, const void *a, const void *b)
{
    for (size_t i = 0; i < saved->range_count; i++) {
        size_t offset = saved->ranges[i].offset;
        if (!mrti_bytes_equal((const char *)a + offset, (const char *)b + offset, saved->ranges[i].size))
            return !saved->exact && mrti_arrays_equal(saved->type, a, b, 1);
    }
    return true;
}

#ifdef __SSE2__
static inline uint64_t alike_of_16(const void *a, const void *b)
{
    typedef char Bytes __attribute__((vector_size(16)));
    Bytes of_a, of_b;
    memcpy(&of_a, a, sizeof of_a);
    memcpy(&of_b, b, sizeof of_b);
    return (uint32_t)__builtin_ia32_pmovmskb128((Bytes)(of_a == of_b));
}

// A bit for each of 64 bytes that differs.
static inline uint64_t unlike_bytes(const unsigned char *a, const unsigned char *b)
{
    return ~(alike_of_16(a, b) | alike_of_16(a + 16, b + 16) << 16 | alike_of_16(a + 32, b + 32) << 32 |
             alike_of_16(a + 48, b + 48) << 48);
}

// Of up to 64 values, those that have a byte which differs, and the last few.
static uint64_t unlike_in_run(const unsigned char *a, const unsigned char *b, uint32_t count, uint32_t size)
{
    uint64_t unlike = 0;
    uint32_t at = 0, end = count * size;
    while (at + 64 <= end) {
        uint64_t bytes = unlike_bytes(a + at, b + at);
        if (bytes == 0) {
            at += 64;
            continue;
        }
        uint32_t position = (at + mrti_lowest_bit(bytes)) / size;
        unlike |= mrti_bit(position);
        at = (position + 1) * size;
    }
    return at == end || (end >= 64 && unlike_bytes(a + end - 64, b + end - 64) == 0)
               ? unlike
               : unlike | mrti_bits_from(at / size);
}
#else
static uint64_t unlike_in_run(const unsigned char *a, const unsigned char *b, uint32_t count, uint32_t size)
{
    return memcmp(a, b, (size_t)count * size) != 0 ? UINT64_MAX : 0;
}
#endif

// Leaves out the values that are alike in every byte, if that is quick to tell.
static uint64_t maybe_unequal(const MrtiStore *a, const MrtiStore *b, uint32_t word, uint64_t bits)
{
    enum { LARGEST_SCANNED = 128 }; // Reading the holes between larger values would touch their pages.
    if (!mrti_is_run(a, word) || !mrti_is_run(b, word) || a->size > LARGEST_SCANNED)
        return bits;
    uint32_t lowest = mrti_lowest_bit(bits), count = mrti_highest_bit(bits) + 1 - lowest;
    const unsigned char *in_a = mrti_store_value(a, word * 64 + lowest);
    const unsigned char *in_b = mrti_store_value(b, word * 64 + lowest);
    return bits & unlike_in_run(in_a, in_b, count, (uint32_t)a->size) << lowest;
}

uint64_t mrti_unequal_in_word(const MrtiSavedBytes *saved, const MrtiStore *a, const MrtiStore *b,
                              uint32_t word, uint64_t bits)
{
    uint64_t unequal = 0;
    if (bits != 0 && !saved->has_unsaved)
        bits = maybe_unequal(a, b, word, bits);
    while (bits != 0) {
        uint32_t index = word * 64 + mrti_pop_bit(&bits);
        if (!mrti_saved_equal(saved, mrti_store_value(a, index), mrti_store_value(b, index)))
            unequal |= mrti_bit(index);
    }
    return unequal;
}

/* ---- Copying ---- */

typedef struct SavedCopy {
    const MrtType *type;
    unsigned char *to;
    const unsigned char *from;
} SavedCopy;

static MrtiStep default_newly_live(MrtiPlace *place, void *context)
{
    const SavedCopy *copy = context;
    const MrtField *field = place->field;
    if (!field || mrti_is_saved(field))
        return mrti_is_leaf(place) ? MRTI_SKIP : MRTI_ENTER;
    size_t kept = mrti_live_count_in(place, copy->to) * field->size, size = place->count * field->size;
    const unsigned char *defaults = mrti_place_default(place, copy->type->defaults);
    if (kept < size && defaults)
        memcpy(copy->to + place->offset + kept, defaults + kept, size - kept);
    else if (kept < size)
        memset(copy->to + place->offset + kept, 0, size - kept);
    return MRTI_SKIP;
}

static MrtiStep copy_saved_place(MrtiPlace *place, void *context)
{
    const SavedCopy *copy = context;
    if (place->field && !mrti_is_saved(place->field))
        return MRTI_SKIP;
    if (!mrti_is_leaf(place))
        return MRTI_ENTER;
    memcpy(copy->to + place->offset, copy->from + place->offset, place->count * place->field->size);
    return MRTI_SKIP;
}

void mrti_copy_saved(const MrtiSavedBytes *saved, void *to, const void *from)
{
    SavedCopy copy = {saved->type, to, from};
    if (!saved->has_unsaved) {
        mrti_copy_value(to, from, saved->type->size);
    } else if (saved->exact) {
        for (size_t i = 0; i < saved->range_count; i++)
            mrti_copy_value(copy.to + saved->ranges[i].offset, copy.from + saved->ranges[i].offset,
                            saved->ranges[i].size);
    } else {
        // The first walk needs the old counts and tags, which the second overwrites.
        mrti_walk_value(saved->type, from, &(MrtiVisitor){.visit = default_newly_live, .context = &copy});
        mrti_walk_value(saved->type, from, &(MrtiVisitor){.visit = copy_saved_place, .context = &copy});
    }
}

void mrti_init_from_saved(const MrtiSavedBytes *saved, void *to, const void *from)
{
    if (saved->has_unsaved)
        memcpy(to, saved->type->defaults, saved->type->size);
    mrti_copy_saved(saved, to, from);
}
