/* A world as a stream of bytes. A save is its description and its state; its hash is that of the state alone,
 * so the two cannot disagree about what matters. */
#ifndef MORTISE_WRITER_H
#define MORTISE_WRITER_H

#include "format.h"
#include "mortise/internal/state.h"

enum { MRTI_WRITER_BUFFER = 8192 };

typedef struct MrtiWriter {
    /// Takes the bytes, a buffer at a time. It may be NULL.
    void (*sink)(const void *bytes, size_t size, void *context);
    void *context;
    bool only_counts; ///< Only `total` is wanted, so values need not be encoded.
    uint64_t hash, total;
    size_t used;
    unsigned char buffer[MRTI_WRITER_BUFFER];
} MrtiWriter;

void mrti_writer_begin(MrtiWriter *out, void (*sink)(const void *, size_t, void *), void *context);
/// Passes on what is buffered, and gives the hash of all that was written.
uint64_t mrti_writer_end(MrtiWriter *out);

void mrti_write_bytes(MrtiWriter *out, const void *bytes, size_t size);
void mrti_write_number(MrtiWriter *out, uint64_t value, size_t size);
void mrti_write_text(MrtiWriter *out, const char *text);
void mrti_write_state(MrtiWriter *out, const MrtiWorld *w);

#endif
