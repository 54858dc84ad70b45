#include "extras/save/writer.h"

#include "base/bits.h"

void mrti_writer_begin(MrtiWriter *out, void (*sink)(const void *, size_t, void *), void *context)
{
    memset(out, 0, offsetof(MrtiWriter, buffer));
    out->sink = sink;
    out->context = context;
    out->digest = mrti_digest_begin();
}

uint64_t mrti_writer_digest(const MrtiWriter *out)
{
    return mrti_digest_end(out->digest, out->buffer, out->used);
}

void mrti_writer_end(MrtiWriter *out)
{
    if (out->sink)
        out->sink(out->buffer, out->used, out->context);
}

static void pass_on(MrtiWriter *out, const unsigned char *stripes, size_t size)
{
    mrti_digest_add(&out->digest, stripes, size);
    if (out->sink)
        out->sink(stripes, size, out->context);
}

unsigned char *mrti_write_room(MrtiWriter *out, size_t size)
{
    if (out->used + size > sizeof out->buffer) {
        size_t rest = out->used % MRTI_STRIPE;
        pass_on(out, out->buffer, out->used - rest);
        memmove(out->buffer, out->buffer + out->used - rest, rest);
        out->used = rest;
    }
    out->used += size;
    return out->buffer + out->used - size;
}

void mrti_write_bytes(MrtiWriter *out, const void *bytes, size_t size)
{
    enum { WORTH_A_CALL = 1024 };
    const unsigned char *next = bytes;
    if (out->only_counts) {
        out->counted += size;
        return;
    }
    // A long piece is not copied. The buffer is only filled up to a whole stripe.
    if (size >= WORTH_A_CALL) {
        size_t lead = (0 - out->used) % MRTI_STRIPE, whole = (size - lead) / MRTI_STRIPE * MRTI_STRIPE;
        memcpy(out->buffer + out->used, next, lead);
        pass_on(out, out->buffer, out->used + lead);
        pass_on(out, next + lead, whole);
        out->used = 0;
        next += lead + whole;
        size -= lead + whole;
    }
    memcpy(mrti_write_room(out, size), next, size);
}

void mrti_write_u32s(MrtiWriter *out, const uint32_t *values, size_t count)
{
    if (mrti_host_is_little_endian())
        mrti_write_bytes(out, values, count * sizeof *values);
    else
        for (size_t i = 0; i < count; i++)
            mrti_write_u32(out, values[i]);
}

void mrti_write_section(MrtiWriter *out, const char *tag, const char *name,
                        void (*write_body)(MrtiWriter *out, const MrtiWorld *w, const void *item),
                        const MrtiWorld *w, const void *item)
{
    mrti_write_bytes(out, tag, MRTI_TAG_SIZE);
    mrti_write_text(out, name);
    if (out->sink) {
        out->only_counts = true;
        out->counted = 0;
        write_body(out, w, item);
        out->only_counts = false;
    }
    if (out->sink || out->only_counts)
        mrti_write_number(out, out->counted, 8);
    write_body(out, w, item);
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
