/* A table of handles in a patch. The entities and each pool have one. */
#ifndef MORTISE_HANDLES_PATCH_H
#define MORTISE_HANDLES_PATCH_H

#include "extras/patch/stream.h"

void mrti_put_handles(MrtiPatchWriter *out, const MrtiHandles *before, const MrtiHandles *after);
void mrti_take_handles(MrtiPatchReader *reader, const MrtiHandles *before, MrtiHandles *after,
                       const char *what);

#endif
