/* Giving back the memory of indexes that are no longer in use. */
#ifndef MORTISE_TRIM_H
#define MORTISE_TRIM_H

#include "mortise/internal/state.h"

/// For the end of a call that may have lowered the limit of the entities or of a pool. `keeps_spare` leaves
/// enough memory that a world which shrinks and grows in every frame does not ask the system each time.
void mrti_world_trim(MrtiWorld *w, bool keeps_spare);

#endif
