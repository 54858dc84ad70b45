#include "writer.h"

#include "../forest.h"
#include "../layout.h"
#include "mortise/internal/calls.h"
#include "mortise/internal/extras.h"
#include "walk.h"

/* ---- Bytes ---- */

void mrti_writer_begin(MrtiWriter *out, void (*sink)(const void *, size_t, void *), void *context)
{
    memset(out, 0, offsetof(MrtiWriter, buffer));
    out->sink = sink;
    out->context = context;
}

uint64_t mrti_writer_end(MrtiWriter *out)
{
    out->hash = mrti_hash_bytes(out->hash, out->buffer, out->used);
    if (out->sink)
        out->sink(out->buffer, out->used, out->context);
    out->used = 0;
    return out->hash;
}

void mrti_write_bytes(MrtiWriter *out, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    out->total += size;
    while (size != 0 && !out->only_counts) {
        size_t room = sizeof out->buffer - out->used, piece = size < room ? size : room;
        memcpy(out->buffer + out->used, next, piece);
        out->used += piece;
        next += piece;
        size -= piece;
        if (piece == room)
            mrti_writer_end(out);
    }
}

MRTI_INLINE void write_number(MrtiWriter *out, uint64_t value, size_t size)
{
    if (out->used + size < sizeof out->buffer && !out->only_counts) {
        mrti_encode(out->buffer + out->used, value, size);
        out->used += size;
        out->total += size;
    } else {
        unsigned char bytes[8];
        mrti_encode(bytes, value, size);
        mrti_write_bytes(out, bytes, size);
    }
}

void mrti_write_number(MrtiWriter *out, uint64_t value, size_t size)
{
    write_number(out, value, size);
}

static void write_u32(MrtiWriter *out, uint32_t value)
{
    write_number(out, value, 4);
}

void mrti_write_text(MrtiWriter *out, const char *text)
{
    mrti_write_bytes(out, text, strlen(text) + 1);
}

/* ---- Values ---- */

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

static void write_pieces(const Row *row, const unsigned char *value)
{
    for (const Piece *piece = row->pieces; piece < row->pieces + row->piece_count; piece++) {
        const MrtField *field = piece->field;
        if (!field)
            mrti_write_bytes(row->out, value + piece->offset, piece->count);
        for (size_t i = 0; field && i < piece->count; i++)
            write_number(row->out, mrti_scalar_bits(field, value + piece->offset + i * field->size),
                         mrti_saved_size(field));
    }
}

static MrtiStep list_piece(MrtiPlace *place, void *context)
{
    Row *row = context;
    const MrtField *field = place->field;
    if (field && !mrti_is_saved(field))
        return MRTI_SKIP;
    if (!mrti_is_scalar(place))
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

static void write_value(MrtiWriter *out, const MrtType *type, const void *value)
{
    Row row;
    list_pieces(&row, out, type, value);
    write_pieces(&row, value);
}

static void write_values(MrtiWriter *out, const MrtiStore *store)
{
    Row row;
    list_pieces(&row, out, store->type, NULL);
    if (out->only_counts) {
        out->total += (uint64_t)store->count * row.saved_size;
        return;
    }
    bool whole_words = (store->flags & MRTI_DIRECT) && !row.overflowed && row.piece_count == 1 &&
                       !row.pieces[0].field && row.pieces[0].count == store->size;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        const unsigned char *value = mrti_value_at(store, index, store->flags, store->size);
        if (whole_words && store->present.words[index / 64] == UINT64_MAX) {
            mrti_write_bytes(out, value, 64 * store->size);
            index += 63;
        } else if (row.overflowed) {
            write_value(out, store->type, value);
        } else {
            write_pieces(&row, value);
        }
    }
}

/* ---- The state ---- */

static void write_set(MrtiWriter *out, const MrtiBitset *set, uint32_t limit)
{
    MRTI_EACH_BIT (word, set->summary, limit / 64) {
        write_u32(out, word);
        write_number(out, set->words[word], 8);
    }
    write_u32(out, MRTI_NONE);
}

static void write_handles(MrtiWriter *out, const MrtiHandles *handles)
{
    write_u32(out, handles->kind_count - 1);
    for (uint32_t kind = 1; kind < handles->kind_count; kind++) {
        MRTI_EACH_BIT (id, handles->kind_masks + (size_t)kind * handles->mask_words, handles->mask_words * 64)
            write_u32(out, id);
        write_u32(out, MRTI_NONE);
    }
    write_u32(out, handles->limit / MRTI_BLOCK);
    for (uint32_t block = 0; block < handles->limit / MRTI_BLOCK; block++) {
        uint32_t reach = mrti_handles_block_reach(handles, block);
        write_number(out, handles->block_kinds[block], 1);
        write_u32(out, reach);
        for (uint32_t i = 0; i < reach; i++)
            write_u32(out, handles->generations[block * MRTI_BLOCK + i]);
    }
}

static void write_store(MrtiWriter *out, const MrtiStore *store)
{
    uint32_t limit = store->handles->limit;
    write_set(out, &store->present, limit);
    if (store->transform)
        write_set(out, &store->transform->pinned, limit);
    if (store->flags & MRTI_PACKED) {
        write_u32(out, store->used - store->count);
        MRTI_EACH_MEMBER (index, &store->present, limit)
            write_u32(out, store->slots[index]);
        for (uint32_t i = store->count, hole = store->hole; i < store->used;
             i++, hole = store->owners[hole].index)
            write_u32(out, hole);
    }
    if (store->count != 0 && store->flags != MRTI_TAG)
        write_values(out, store);
}

static void write_forest(MrtiWriter *out, const MrtiForest *forest, uint32_t limit)
{
    const MrtiNode *nodes = forest->nodes;
    MRTI_EACH_MEMBER (parent, &forest->members, limit) {
        if (nodes[parent].child_count == 0)
            continue;
        write_u32(out, parent);
        for (uint32_t child = nodes[parent].first_child; child != MRTI_NONE; child = nodes[child].next)
            write_u32(out, child);
        write_u32(out, MRTI_NONE);
    }
    write_u32(out, MRTI_NONE);
    MRTI_EACH_MEMBER (child, &forest->ring, forest->wanted ? limit : 0) {
        if (nodes[child].parent == MRTI_NONE) {
            write_u32(out, child);
            write_u32(out, forest->wanted[child]);
        }
    }
    write_u32(out, MRTI_NONE);
}

void mrti_write_state(MrtiWriter *out, const MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    write_u32(out, w->strings.count);
    for (MrtString string = 1; string <= w->strings.count; string++)
        mrti_write_text(out, mrti_string_text(w, string));
    write_handles(out, &w->entities);
    write_set(out, &w->doomed, w->entities.limit);
    for (MrtId position = 0; position < mrti_store_count(schema); position++) {
        const MrtiStore *store = mrti_store(w, position);
        if (store->type->role == MRT_ROLE_POOL)
            write_handles(out, store->handles);
        if (store->type->role == MRT_ROLE_SINGLETON)
            write_value(out, store->type, store->values);
        else
            write_store(out, store);
    }
    for (int h = 0; h < schema->hierarchy_count; h++)
        write_forest(out, &w->forests[h], w->entities.limit);
}

uint64_t mrti_world_hash(const MrtiWorld *w)
{
    MrtiWriter out;
    mrti_writer_begin(&out, NULL, NULL);
    mrti_write_state(&out, w);
    return mrti_writer_end(&out);
}
