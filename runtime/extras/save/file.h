/* Files by UTF-8 path, and replacing one so that a crash leaves either the old or the new. */
#ifndef MORTISE_FILE_H
#define MORTISE_FILE_H

#include <stdio.h>

#include "base/report.h"

/// Opens a regular file for reading, and finds its size. It and the next call return zero, or else an errno
/// value.
MRTI_API int mrti_file_open(const char *path, FILE **file, uint64_t *size);

/// Writes the contents. It need not check for errors: the stream remembers them.
typedef void MrtiFileContents(FILE *file, void *context);

/// Writes a temporary file beside the path, syncs it, and renames it over the path.
MRTI_API int mrti_file_replace(const char *path, MrtiFileContents *contents, void *context);

/// Reports "cannot <verb> '<path>': <cause>", with `otherwise` in place of a NULL path. Returns the status.
MRTI_API MrtStatus mrti_report_file(const MrtiWorld *w, MrtStatus status, MrtEntity entity, const char *verb,
                                    const char *path, const char *otherwise, const char *cause);

#endif
