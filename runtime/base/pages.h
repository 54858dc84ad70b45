/* Address space from the operating system. */
#ifndef MORTISE_PAGES_H
#define MORTISE_PAGES_H

#include "mortise/base.h"

// Without virtual memory, a "reservation" is a zeroed block from the C library.
#if defined(_WIN32) || ((defined(__unix__) || defined(__APPLE__)) && !defined(__wasm__))
#define MRTI_VIRTUAL_MEMORY 1
#else
#define MRTI_VIRTUAL_MEMORY 0
#endif

// Windows faults on a reserved page that was not committed. MRTI_STRICT_COMMIT makes POSIX do the same, so
// that ordinary test runs prove the commits to be enough.
#if defined(_WIN32) || (MRTI_VIRTUAL_MEMORY && defined(MRTI_STRICT_COMMIT))
#define MRTI_EXPLICIT_COMMIT 1
#else
#define MRTI_EXPLICIT_COMMIT 0
#endif

/// Memory that reads as zero and costs nothing until it is touched, or NULL.
void *mrti_pages_reserve(size_t size, bool huge_pages);
/// Makes part of a reservation usable, keeping its contents.
bool mrti_pages_commit(void *start, size_t size);
/// Gives back the memory of the whole pages within part of a reservation. They stay as usable as they were,
/// and each reads either as it did or as zero.
void mrti_pages_discard(void *start, size_t size);
void mrti_pages_release(void *start, size_t size);

#endif
