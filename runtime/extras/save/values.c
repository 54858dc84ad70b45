/* Writing values: the live parts of their saved fields, in portable form. */
#include "base/bytes.h"
#include "extras/fields/walk.h"
#include "extras/save/writer.h"
#include "store/store.h"

// Bytes to take as they are, or else elements of `field` to encode.
typedef struct Piece {
    const MrtField *field;
    size_t offset, count;
} Piece;

// One walk finds the pieces of a plain type for all its values. A type with too many is written field by
// field.
typedef struct Row {
    MrtiWriter *out;
    size_t saved_size, piece_count;
    bool overflowed;
    Piece pieces[32];
} Row;

static void encode_elements(MrtiWriter *out, const MrtField *field, const unsigned char *first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        mrti_write_number(out, mrti_scalar_bits(field, first + i * field->size), mrti_saved_size(field));
}

static void write_pieces(const Row *row, const unsigned char *value)
{
    for (const Piece *piece = row->pieces; piece < row->pieces + row->piece_count; piece++) {
        if (piece->field)
            encode_elements(row->out, piece->field, value + piece->offset, piece->count);
        else
            mrti_write_bytes(row->out, value + piece->offset, piece->count);
    }
}

static MrtiStep list_piece(MrtiPlace *place, void *context)
{
    Row *row = context;
    const MrtField *field = place->field;
    if (field && !mrti_is_saved(field))
        return MRTI_SKIP;
    if (!mrti_is_leaf(place))
        return MRTI_ENTER;
    row->saved_size += place->count * mrti_saved_size(field);
    Piece piece = {field, place->offset, place->count};
    if (mrti_is_verbatim(field))
        piece = (Piece){NULL, place->offset, place->count * field->size};

    Piece *last = row->piece_count != 0 ? &row->pieces[row->piece_count - 1] : NULL;
    if (last && !last->field && !piece.field && last->offset + last->count == piece.offset) {
        last->count += piece.count;
        return MRTI_SKIP;
    }
    if (row->piece_count == sizeof row->pieces / sizeof row->pieces[0]) {
        row->piece_count = 0;
        row->overflowed = true;
    }
    row->pieces[row->piece_count++] = piece;
    return MRTI_SKIP;
}

// False if there are too many.
static bool list_pieces(Row *row, MrtiWriter *out, const MrtType *type)
{
    memset(row, 0, offsetof(Row, pieces));
    row->out = out;
    mrti_walk(type, &(MrtiVisitor){.visit = list_piece, .context = row});
    return !row->overflowed;
}

static bool is_saved_as_it_lies(const Row *row, const MrtType *type)
{
    return !row->overflowed && row->piece_count == 1 && !row->pieces[0].field &&
           row->pieces[0].count == type->size;
}

/* ---- One value at a time, so that its size may vary ---- */

static void write_live_field(MrtiWriter *out, const MrtField *field, const unsigned char *holder)
{
    const unsigned char *first = holder + field->offset;
    size_t count = field->count;
    if (field->counter) {
        size_t length = mrti_live_length(field, holder);
        mrti_write_u32(out, (uint32_t)length);
        count = field->rank == 1 ? length : count / field->dimensions[0] * length;
    }
    if (field->text) {
        for (size_t row = field->dimensions[field->rank - 1], done = 0; done < count; done += row) {
            mrti_write_bytes(out, first + done, mrti_text_length(first + done, row));
            mrti_write_number(out, 0, 1);
        }
    } else if (field->kind == MRT_KIND_STRUCT) {
        mrti_write_array(out, field->type, first, count);
    } else if (mrti_is_verbatim(field) && count * field->size == sizeof(uint32_t)) {
        mrti_write_u32(out, (uint32_t)mrti_decode(first, sizeof(uint32_t)));
    } else if (mrti_is_verbatim(field)) {
        mrti_write_bytes(out, first, count * field->size);
    } else {
        encode_elements(out, field, first, count);
    }
}

// Takes the first saved member, and returns the last member.
static const MrtField *write_union(MrtiWriter *out, const MrtField *first, const MrtField *end,
                                   const unsigned char *holder)
{
    uint64_t tag = mrti_selector_at(first, first->tag, holder).bits;
    const MrtField *member = first, *live = NULL;
    uint32_t position = 0;
    for (; member != end && mrti_in_same_union(member, first); member++) {
        position += !live && mrti_is_saved(member);
        if (mrti_is_saved(member) && tag == (uint64_t)member->tag_value)
            live = member;
    }
    mrti_write_u32(out, live ? position : 0);
    if (live)
        write_live_field(out, live, holder);
    return member - 1;
}

static void write_fields(MrtiWriter *out, const MrtType *type, const unsigned char *value)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const MrtField *field = &type->fields[i];
        if (mrti_is_saved(field) && field->tag)
            i = (size_t)(write_union(out, field, type->fields + type->field_count, value) - type->fields);
        else if (mrti_is_saved(field))
            write_live_field(out, field, value);
    }
}

void mrti_write_array(MrtiWriter *out, const MrtType *type, const void *values, size_t count)
{
    enum { WORTH_A_WALK = 8 };
    Row row;
    bool by_pieces = count >= WORTH_A_WALK && !type->partly_live && list_pieces(&row, out, type);
    if (by_pieces && is_saved_as_it_lies(&row, type)) {
        mrti_write_bytes(out, values, count * type->size);
        return;
    }
    for (const unsigned char *value = values; count-- > 0; value += type->size) {
        if (by_pieces)
            write_pieces(&row, value);
        else
            write_fields(out, type, value);
    }
}

/* ---- A store's values, a word of 64 indexes at a time ---- */

// Some values of one word, and where the first one's current piece goes.
typedef struct Gathering {
    const MrtiStore *store;
    uint32_t word;
    uint64_t bits;
    unsigned char *to;
    size_t saved_size;
} Gathering;

static uint32_t offset_of_word(const MrtiStore *store, uint32_t word)
{
    return store->flags & MRTI_PACKED ? store->offsets[word] : 0;
}

// `size` is a constant where it can be. `field` is NULL for bytes to take as they are.
MRTI_INLINE void gather(Gathering g, const Piece *piece, const MrtField *field, size_t size)
{
    const unsigned char *values = g.store->values + piece->offset;
    const uint32_t *slots = g.store->slots;
    uint32_t offset = offset_of_word(g.store, g.word);
    for (size_t stride = g.store->size; g.bits != 0; g.to += g.saved_size) {
        uint32_t index = g.word * 64 + mrti_pop_bit(&g.bits);
        const unsigned char *from =
            values + (offset != MRTI_SCATTERED ? index + offset : slots[index]) * stride;
        if (!field)
            mrti_copy_value(g.to, from, size);
        for (size_t i = 0; field && i < piece->count; i++)
            mrti_encode(g.to + i * size, mrti_scalar_bits(field, from + i * field->size), size);
    }
}

// Returns the saved size of the piece.
static size_t gather_piece(Gathering g, const Piece *piece)
{
    if (piece->field) {
        gather(g, piece, piece->field, mrti_saved_size(piece->field));
        return piece->count * mrti_saved_size(piece->field);
    }
    switch (piece->count) {
    case 1: gather(g, piece, NULL, 1); break;
    case 2: gather(g, piece, NULL, 2); break;
    case 4: gather(g, piece, NULL, 4); break;
    case 8: gather(g, piece, NULL, 8); break;
    case 12: gather(g, piece, NULL, 12); break;
    default: gather(g, piece, NULL, piece->count); break;
    }
    return piece->count;
}

static void write_word(const Row *row, const MrtiStore *store, uint32_t word)
{
    uint64_t bits = store->present.words[word];
    if (row->overflowed || row->saved_size > MRTI_WRITER_ROOM / 64) {
        while (bits != 0) {
            const void *value = mrti_store_value(store, word * 64 + mrti_pop_bit(&bits));
            if (row->overflowed)
                write_fields(row->out, store->type, value);
            else
                write_pieces(row, value);
        }
        return;
    }
    Gathering g = {store, word, bits, mrti_write_room(row->out, mrti_count_bits(bits) * row->saved_size),
                   row->saved_size};
    for (size_t i = 0; i < row->piece_count; i++)
        g.to += gather_piece(g, &row->pieces[i]);
}

void mrti_write_values(MrtiWriter *out, const MrtiStore *store)
{
    if (store->type->partly_live) {
        MRTI_EACH_MEMBER (index, &store->present, store->handles->limit)
            write_fields(out, store->type, mrti_store_value(store, index));
        return;
    }
    Row row;
    list_pieces(&row, out, store->type);
    if (out->only_counts) {
        out->counted += (uint64_t)store->count * row.saved_size;
        return;
    }
    // Values that are saved just as they lie, and lie side by side, go out as one long piece.
    bool verbatim = is_saved_as_it_lies(&row, store->type);
    const unsigned char *start = store->values, *end = start;
    MRTI_EACH_BIT (word, store->present.summary, store->handles->limit / 64) {
        bool whole = verbatim && store->present.words[word] == UINT64_MAX &&
                     offset_of_word(store, word) != MRTI_SCATTERED;
        const unsigned char *first = whole ? mrti_store_value(store, word * 64) : store->values;
        if (!whole || first != end) {
            mrti_write_bytes(out, start, (size_t)(end - start));
            start = end = first;
        }
        if (whole)
            end += 64 * store->size;
        else
            write_word(&row, store, word);
    }
    mrti_write_bytes(out, start, (size_t)(end - start));
}
