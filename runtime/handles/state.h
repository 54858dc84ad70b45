/* A table of handles as a value. The entities and each pool have one. */
#ifndef MORTISE_HANDLES_STATE_H
#define MORTISE_HANDLES_STATE_H

#include "extras/part.h"

struct MrtiLoader;

MrtStatus mrti_handles_prepare_copy(const MrtiCopy *copy, const char *what, MrtiHandles *to,
                                    const MrtiHandles *from);
void mrti_handles_copy(MrtiHandles *dst, const MrtiHandles *src);
void mrti_handles_write(MrtiWriter *out, const MrtiHandles *handles);
/// `handles` is NULL for a pool that is gone.
void mrti_handles_read(struct MrtiLoader *in, MrtiHandles *handles, const char *what);
/// Works out the rest of a new table from its generations and its regions' groups.
void mrti_handles_find_living(MrtiHandles *handles);
const char *mrti_handles_validate(const MrtiHandles *handles);

#endif
