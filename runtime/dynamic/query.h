/* What measuring a query needs of its iterator. */
#ifndef MORTISE_DYNAMIC_QUERY_PRIVATE_H
#define MORTISE_DYNAMIC_QUERY_PRIVATE_H

#include "mortise/dynamic_query.h"

/// Takes the matches that are left in the next word that has any, and returns them. Zero at the end.
uint64_t mrti_query_next_word(MrtQuery *it, uint32_t *word);

#endif
