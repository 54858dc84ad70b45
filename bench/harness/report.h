/* Prints the results: as a table to read, and as a record for publish.py. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "family.h"

#include <stdio.h>

typedef struct LibraryName {
    const char *name; ///< For the command line and the record.
    const char *title;
} LibraryName;

extern const LibraryName library_names[LIBRARY_COUNT];

/// The medians of a library's fastest contender.
typedef struct Result {
    const Contender *contender; ///< NULL if the library did not take part.
    double nanoseconds, preparation;
} Result;

typedef struct Row {
    const Family *family;
    const Workload *workload;
    size_t entities;
    Result results[LIBRARY_COUNT];
} Row;

void print_heading(size_t entities, size_t repeats);
void print_row(const Row *row);

/// Writes a line for each library that took part, with tabs between: the entities, the family's title, the
/// workload's name and title, the library, its nanoseconds, and the preparation's title and nanoseconds.
void record_row(FILE *out, const Row *row);

#endif
