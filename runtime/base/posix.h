/* Included first by each file that calls the system. It requests from the C library POSIX and large files,
 * which -std=c11 would hide. */
#ifndef MORTISE_POSIX_H
#define MORTISE_POSIX_H

// NOLINTBEGIN: these names are the C library's.
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#if defined(__APPLE__) && !defined(_DARWIN_C_SOURCE)
#define _DARWIN_C_SOURCE
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
// NOLINTEND

#endif
