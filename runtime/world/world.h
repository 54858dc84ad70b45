/* What the extras need of a world's life, beside the calls that generated code makes. */
#ifndef MORTISE_WORLD_LIFE_H
#define MORTISE_WORLD_LIFE_H

#include "mortise/internal/state.h"

/// Gives a world's block back to whatever it came from, and runs no hook.
void mrti_world_free(MrtiWorld *w);

#endif
