/* The two halves of a copy, which a load has to keep apart. */
#ifndef MORTISE_COPY_H
#define MORTISE_COPY_H

#include "mortise/internal/state.h"

/// Makes sure that `src` fits in `dst`, or reports why it does not.
MrtStatus mrti_copy_prepare(MrtiWorld *dst, const MrtiWorld *src, const char *verb);
/// It cannot fail after that.
void mrti_copy_state(MrtiWorld *dst, const MrtiWorld *src);

#endif
