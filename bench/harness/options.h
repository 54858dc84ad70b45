/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_SIZES = 16, MAX_REPEATS = 101 };

typedef struct Options {
    size_t sizes[MAX_SIZES];
    size_t size_count;
    size_t repeats;        ///< Zero leaves it to the size.
    const char *workloads; ///< Names with commas between, or NULL for all.
    const char *libraries; ///< Likewise.
    const char *record;    ///< A file to append the results to, or NULL.
    bool check;            ///< Only compare checksums.
} Options;

/// Ends the process after --help or a mistake.
Options parse_options(int argc, char **argv);

/// Whether a list with commas between its names holds this one. A name in it that ends in * stands for all
/// that begin so. A NULL list holds every name.
bool list_has(const char *list, const char *name);

#endif
