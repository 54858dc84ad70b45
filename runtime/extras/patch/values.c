#include "extras/patch/values.h"

#include "extras/fields/walk.h"

// A walk over the new value. Counts and tags come first, so a reader has them before it needs them.
typedef struct ValueChange {
    MrtiPatchWriter *out;
    MrtiPatchReader *reader;
    const MrtType *type;
    const unsigned char *before;
    unsigned char *after;
    uint32_t position; // Of the first element of the current place.
    uint32_t next, listed;
    void (*elements)(struct ValueChange *change, const MrtiPlace *place, uint32_t count, uint32_t known);
} ValueChange;

static MrtiStep visit_elements(MrtiPlace *place, void *context)
{
    ValueChange *change = context;
    if (place->field && !mrti_is_saved(place->field))
        return MRTI_SKIP;
    if (!mrti_is_leaf(place) || (place->field->text && !mrti_is_text(place)))
        return MRTI_ENTER;
    uint32_t count = (uint32_t)place->count;
    uint32_t known = change->type->partly_live ? (uint32_t)mrti_live_count_in(place, change->before) : count;
    count = place->field->text ? 1 : count;
    change->elements(change, place, count, mrti_min(known, count));
    change->position += count;
    return MRTI_SKIP;
}

static void walk_change(ValueChange *change)
{
    MrtiVisitor visitor = {.visit = visit_elements, .context = change, .selectors_first = true};
    mrti_walk_value(change->type, change->after, &visitor);
}

/* ---- Writing ---- */

// The first `known` of the elements were live before.
static void put_elements(ValueChange *change, const MrtiPlace *place, uint32_t count, uint32_t known)
{
    const MrtField *field = place->field;
    const unsigned char *before = change->before + place->offset, *after = change->after + place->offset;
    if (field->text) {
        if (known != 0 && mrti_texts_equal(before, after, place->count))
            return;
        size_t length = mrti_text_length(after, place->count);
        mrti_put_index(change->out, &change->next, change->position);
        mrti_put_number(change->out, length);
        mrti_put_bytes(change->out, after, length);
        return;
    }
    for (uint32_t i = known > 1 && memcmp(before, after, known * field->size) == 0 ? known : 0; i < count;
         i++) {
        uint64_t bits = mrti_scalar_bits(field, after + i * field->size);
        if (i < known && bits == mrti_scalar_bits(field, before + i * field->size))
            continue;
        unsigned char bytes[8];
        mrti_encode(bytes, bits, sizeof bytes);
        mrti_put_index(change->out, &change->next, change->position + i);
        mrti_put_bytes(change->out, bytes, mrti_saved_size(field));
    }
}

void mrti_put_value(MrtiPatchWriter *out, const MrtType *type, const void *before, const void *after)
{
    walk_change(&(ValueChange){
        .out = out, .type = type, .before = before, .after = (void *)after, .elements = put_elements});
    mrti_put_end(out);
}

/* ---- Reading ---- */

static void take_text(MrtiPatchReader *reader, void *text, size_t size)
{
    size_t length = mrti_take_number(reader, (uint32_t)size);
    const unsigned char *bytes = mrti_take_bytes(reader, length);
    if (bytes)
        memcpy(memset(text, 0, size), bytes, length);
}

// A float is stored by its bits, since a conversion could alter a NaN.
static void take_scalar(MrtiPatchReader *reader, const MrtField *field, void *element)
{
    size_t size = mrti_saved_size(field);
    const unsigned char *bytes = mrti_take_bytes(reader, size);
    uint64_t bits = bytes ? mrti_decode(bytes, size) : 0;
    MrtField plain = {.kind = field->kind, .size = field->size};
    if (size == field->size && field->kind != MRT_KIND_BOOL)
        plain.kind = MRT_KIND_UINT;
    if (field->kind == MRT_KIND_ENTITY || field->kind == MRT_KIND_KEY)
        memcpy(element, &(MrtEntity){(uint32_t)bits, (uint32_t)(bits >> 32)}, sizeof(MrtEntity));
    else if (!mrti_number_store(&plain, element, mrti_number_of(plain.kind, size, bits)))
        mrti_load_fail(&reader->in, MRT_INVALID, "the field %s cannot hold its new value", field->name);
}

static void take_elements(ValueChange *change, const MrtiPlace *place, uint32_t count, uint32_t known)
{
    unsigned char *first = change->after + place->offset;
    uint32_t missing = count - known;
    for (; change->listed - change->position < count;
         change->listed = mrti_take_index(change->reader, &change->next, MRTI_NONE)) {
        size_t i = change->listed - change->position;
        missing -= i >= known;
        if (place->field->text)
            take_text(change->reader, first, place->count);
        else
            take_scalar(change->reader, place->field, first + i * place->field->size);
    }
    // The old bytes of a union may be those of a pointer, or no bool.
    mrti_patch_require(change->reader, missing == 0, "values");
}

void mrti_take_value(MrtiPatchReader *reader, const MrtType *type, const void *before, void *after)
{
    ValueChange change = {
        .reader = reader, .type = type, .before = before, .after = after, .elements = take_elements};
    change.listed = mrti_take_index(reader, &change.next, MRTI_NONE);
    if (type->size != 0)
        memcpy(after, before, type->size);
    if (change.listed != MRTI_NONE)
        walk_change(&change);
    mrti_patch_require(reader, change.listed == MRTI_NONE, "values");
}
