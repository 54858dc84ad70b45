/* A world as a stream of bytes, which goes to a save or only into a hash. */
#ifndef MORTISE_WRITER_H
#define MORTISE_WRITER_H

#include "extras/part.h"
#include "extras/save/digest.h"
#include "extras/save/format.h"

enum { MRTI_WRITER_BUFFER = 8192, MRTI_WRITER_ROOM = MRTI_WRITER_BUFFER - MRTI_STRIPE };

struct MrtiWriter {
    /// Takes the bytes, a piece at a time. It is NULL for a hash, whose sections have no sizes.
    void (*sink)(const void *bytes, size_t size, void *context);
    void *context;
    bool only_counts; ///< Only `counted` is wanted, so values need not be encoded.
    uint64_t counted;
    MrtiDigest digest;
    size_t used;
    unsigned char buffer[MRTI_WRITER_BUFFER];
};

void mrti_writer_begin(MrtiWriter *out, void (*sink)(const void *, size_t, void *), void *context);
/// The digest of all that has been written so far.
uint64_t mrti_writer_digest(const MrtiWriter *out);
/// Passes on what is still buffered.
void mrti_writer_end(MrtiWriter *out);

/// Writes a section, whose body must be empty if dropping it would lose nothing. `write_body` may be called
/// twice, and is passed `item`. The name is that of a declaration, or "".
void mrti_write_section(MrtiWriter *out, const char *tag, const char *name,
                        void (*write_body)(MrtiWriter *out, const MrtiWorld *w, const void *item),
                        const MrtiWorld *w, const void *item);

void mrti_write_bytes(MrtiWriter *out, const void *bytes, size_t size);
void mrti_write_text(MrtiWriter *out, const char *text);
/// Returns room for `size` more bytes, at most MRTI_WRITER_ROOM, which the caller must fill. Not for a writer
/// that only counts.
unsigned char *mrti_write_room(MrtiWriter *out, size_t size);
void mrti_write_u32s(MrtiWriter *out, const uint32_t *values, size_t count);
void mrti_write_set(MrtiWriter *out, const MrtiBitset *set, uint32_t limit);
/// Writes the live parts of `count` values that lie side by side. mrti_read_values reads them.
void mrti_write_array(MrtiWriter *out, const MrtType *type, const void *values, size_t count);
/// Writes each value of a store, in index order.
void mrti_write_values(MrtiWriter *out, const MrtiStore *store);
void mrti_write_state(MrtiWriter *out, const MrtiWorld *w, MrtiStateParts parts);

static inline void mrti_write_number(MrtiWriter *out, uint64_t value, size_t size)
{
    if (out->used + size < sizeof out->buffer && !out->only_counts) {
        mrti_encode(out->buffer + out->used, value, size);
        out->used += size;
    } else {
        unsigned char bytes[8];
        mrti_encode(bytes, value, size);
        mrti_write_bytes(out, bytes, size);
    }
}

static inline void mrti_write_u32(MrtiWriter *out, uint32_t value)
{
    mrti_write_number(out, value, 4);
}

#endif
