/* A stable sort of a linked list of indexes, which needs no memory and does not recurse. */
#ifndef MORTISE_MERGE_SORT_H
#define MORTISE_MERGE_SORT_H

#include "mortise/internal/bitset.h"

/// Positive if a belongs after b.
typedef int MrtiCompareIndexes(uint32_t a, uint32_t b, void *context);

/// `next` links the list, which ends in MRTI_NONE. Returns the new head.
uint32_t mrti_merge_sort(uint32_t *next, uint32_t head, MrtiCompareIndexes *compare, void *context);

#endif
