/* Destroying entities. They are first queued and marked as dying, then all their `removed` hooks run, and
 * only then are they freed. A destroy inside a hook merely lengthens the queue, so nothing recurses. */
#ifndef MORTISE_DESTROY_H
#define MORTISE_DESTROY_H

#include "mortise/internal/state.h"

/// Queues a living entity, after all that cascade from it. Those that are dying already are left out.
void mrti_queue_destroy(MrtiWorld *w, uint32_t index);

/// Destroys the queued entities, unless a hook is still running. Every call that may have run a hook ends
/// with this.
void mrti_finish_destroys(MrtiWorld *w);

#endif
