#ifndef BENCH_COSTS_PATCHES_H
#define BENCH_COSTS_PATCHES_H

/// Prints the costs of sync and patches, as rows of Markdown.
void patch_costs(void);

#endif
