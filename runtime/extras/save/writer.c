#include "extras/save/writer.h"

#include "base/bits.h"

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

void mrti_write_text(MrtiWriter *out, const char *text)
{
    mrti_write_bytes(out, text, strlen(text) + 1);
}

void mrti_write_set(MrtiWriter *out, const MrtiBitset *set, uint32_t limit)
{
    MRTI_EACH_BIT (word, set->summary, limit / 64) {
        mrti_write_u32(out, word);
        mrti_write_number(out, set->words[word], 8);
    }
    mrti_write_u32(out, MRTI_NONE);
}

void mrti_write_state(MrtiWriter *out, const MrtiWorld *w, MrtiStateParts parts)
{
    MRTI_EACH_PART (part, parts, write)
        (*part)()->write(out, w);
}
