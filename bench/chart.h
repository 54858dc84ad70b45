/* Draws the results as an SVG picture. */
#ifndef BENCH_CHART_H
#define BENCH_CHART_H

#include "report.h"

/// One bar for each row in which a peer took part. False if the file cannot be written.
bool write_chart(const char *path, const Row *rows, size_t row_count, size_t entities);

#endif
