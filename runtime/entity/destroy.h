/* Destroying entities. Victims are first listed and marked as dying, then all their `removed` hooks run, and
 * only then are they freed. A destroy inside a hook merely lengthens the list, so nothing recurses. */
#ifndef MORTISE_DESTROY_H
#define MORTISE_DESTROY_H

#include "mortise/internal/state.h"

/// Lists a living entity as a victim, after all that cascade from it. Those that are dying already are left
/// out.
void mrti_condemn(MrtiWorld *w, uint32_t index);

/// Destroys the victims, unless a hook is still running. Every call that may have run a hook ends with this.
void mrti_finish_destroys(MrtiWorld *w);

#endif
