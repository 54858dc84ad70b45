/* Files by UTF-8 path, and replacing one so that a crash leaves either the old or the new. A call
 * that a signal interrupts is made again, which a stdio stream does not allow: it drops its buffer. */
#ifndef MORTISE_FILE_H
#define MORTISE_FILE_H

#include "base/report.h"

typedef struct MrtiFile {
    int descriptor;
    int error; ///< The errno value of the first read or write that failed. Later ones do nothing.
} MrtiFile;

/// Opens a regular file for reading, and finds its size. Returns zero, or else an errno value.
MRTI_API int mrti_file_open(const char *path, MrtiFile *file, uint64_t *size);
/// Returns the number of bytes read, which is less than `size` only at the end of the file or on an error.
MRTI_API size_t mrti_file_read(MrtiFile *file, void *bytes, size_t size);
MRTI_API void mrti_file_close(MrtiFile *file);

/// Writes the contents. It need not check for errors: the file remembers them.
typedef void MrtiFileContents(MrtiFile *file, void *context);
/// Nothing is buffered, so pass large pieces.
MRTI_API void mrti_file_write(MrtiFile *file, const void *bytes, size_t size);

/// Writes a temporary file beside the path, syncs it, and renames it over the path. Returns zero, or else an
/// errno value.
MRTI_API int mrti_file_replace(const char *path, MrtiFileContents *contents, void *context);

/// Reports "cannot <verb> '<path>': <cause>", with `otherwise` in place of a NULL path. Returns the status.
MRTI_API MrtStatus mrti_report_file(const MrtiWorld *w, MrtStatus status, MrtEntity entity, const char *verb,
                                    const char *path, const char *otherwise, const char *cause);

#endif
