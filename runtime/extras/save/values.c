/* Writing values: their saved fields, in portable form. */
#include "base/bytes.h"
#include "extras/fields/walk.h"
#include "extras/save/writer.h"
#include "store/store.h"

// Bytes to take as they are, or else elements of `field` to encode.
typedef struct Piece {
    const MrtField *field;
    size_t offset, count;
} Piece;

// One walk finds the pieces of a type for all its values. A type with too many is walked for each value,
// and its pieces are written whenever the list is full.
typedef struct Row {
    MrtiWriter *out;
    const unsigned char *value;
    size_t saved_size, piece_count;
    bool overflowed;
    Piece pieces[32];
} Row;

// As mrti_write_bytes, but without a call for the few bytes of most values.
MRTI_INLINE void write_piece(MrtiWriter *out, const unsigned char *bytes, size_t size)
{
    if (out->used + size < sizeof out->buffer && !out->only_counts) {
        size_t used = out->used;
        mrti_copy_value(out->buffer + used, bytes, size);
        out->used = used + size;
    } else {
        mrti_write_bytes(out, bytes, size);
    }
}

static void write_pieces(const Row *row, const unsigned char *value)
{
    for (const Piece *piece = row->pieces; piece < row->pieces + row->piece_count; piece++) {
        const MrtField *field = piece->field;
        if (!field)
            write_piece(row->out, value + piece->offset, piece->count);
        for (size_t i = 0; field && i < piece->count; i++)
            mrti_write_number(row->out, mrti_scalar_bits(field, value + piece->offset + i * field->size),
                              mrti_saved_size(field));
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
        if (row->value)
            write_pieces(row, row->value);
        row->piece_count = 0;
        row->overflowed = true;
    }
    row->pieces[row->piece_count++] = piece;
    return MRTI_SKIP;
}

static void list_pieces(Row *row, MrtiWriter *out, const MrtType *type, const void *value)
{
    memset(row, 0, offsetof(Row, pieces));
    row->out = out;
    row->value = value;
    mrti_walk(type, &(MrtiVisitor){.visit = list_piece, .context = row});
}

void mrti_write_value(MrtiWriter *out, const MrtType *type, const void *value)
{
    Row row;
    list_pieces(&row, out, type, value);
    write_pieces(&row, value);
}

// For values that are saved just as they lie. Stretches that are adjacent in memory go out as one piece.
static void write_verbatim_values(MrtiWriter *out, const MrtiStore *store)
{
    const unsigned char *start = store->values, *end = start;
    size_t size = store->size;
    MRTI_EACH_BIT (word, store->present.summary, store->handles->limit / 64) {
        uint64_t bits = store->present.words[word];
        uint32_t offset = store->flags & MRTI_PACKED ? store->offsets[word] : 0;
        if (bits == UINT64_MAX && offset != MRTI_SCATTERED) {
            const unsigned char *first = store->values + (uint32_t)(word * 64 + offset) * size;
            if (first != end) {
                mrti_write_bytes(out, start, (size_t)(end - start));
                start = first;
            }
            end = first + 64 * size;
            continue;
        }
        mrti_write_bytes(out, start, (size_t)(end - start));
        start = end;
        while (bits != 0) {
            uint32_t index = word * 64 + mrti_pop_bit(&bits);
            size_t slot = offset != MRTI_SCATTERED ? index + offset : store->slots[index];
            write_piece(out, store->values + slot * size, size);
        }
    }
    mrti_write_bytes(out, start, (size_t)(end - start));
}

void mrti_write_values(MrtiWriter *out, const MrtiStore *store)
{
    Row row;
    list_pieces(&row, out, store->type, NULL);
    if (out->only_counts) {
        out->counted += (uint64_t)store->count * row.saved_size;
    } else if (!row.overflowed && row.piece_count == 1 && !row.pieces[0].field &&
               row.pieces[0].count == store->size) {
        write_verbatim_values(out, store);
    } else {
        MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
            if (row.overflowed)
                mrti_write_value(out, store->type, mrti_store_value(store, index));
            else
                write_pieces(&row, mrti_store_value(store, index));
        }
    }
}
