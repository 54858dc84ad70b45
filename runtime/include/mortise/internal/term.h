/* Internal. One term of a query, as loops read it. */
#ifndef MORTISE_INTERNAL_TERM_H
#define MORTISE_INTERNAL_TERM_H

#include <stdint.h>

typedef struct MrtiTerm {
    uint16_t id, flags;
} MrtiTerm;

#endif
