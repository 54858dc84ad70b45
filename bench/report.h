/* Prints the results as Markdown. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "workloads.h"

typedef struct LibraryName {
    const char *name; ///< For the command line.
    const char *title;
} LibraryName;

extern const LibraryName library_names[LIBRARY_COUNT];

/// The median of a library's fastest contender.
typedef struct Result {
    const Contender *contender; ///< NULL if the library did not take part.
    double nanoseconds;
} Result;

typedef struct Row {
    const Workload *workload;
    Result results[LIBRARY_COUNT];
} Row;

/// Either may be of a library that did not take part.
Result faster(Result a, Result b);

void print_table(const Row *rows, size_t row_count, size_t entities, size_t repeats);

#endif
