/* Files by UTF-8 path, and replacing one so that a crash leaves either the old or the new. */
#ifndef MORTISE_FILE_H
#define MORTISE_FILE_H

#include <stdio.h>

#include "mortise/base.h"

/// Opens a regular file for reading, and gives its size. It and the next call give zero, or else an errno
/// value.
MRTI_API int mrti_file_open(const char *path, FILE **file, uint64_t *size);

/// Writes the contents. It need not check for errors: the stream remembers them.
typedef void MrtiFileContents(FILE *file, void *context);

/// Writes a temporary file beside the path, syncs it, and renames it over the path.
MRTI_API int mrti_file_replace(const char *path, MrtiFileContents *contents, void *context);

enum { MRTI_PATH_LABEL = 160 };

/// The path for a message. A long one loses its start, so that the cause after it is never cut off.
MRTI_API const char *mrti_path_label(const char *path, char label[MRTI_PATH_LABEL]);

#endif
