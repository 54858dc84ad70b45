/* The resource manager: loads a model when the first Renderable names it, and frees it after the last.
 *
 * To give a Renderable another path, `set` it: an `edit` runs no hook. */
#ifndef RESOURCES_H
#define RESOURCES_H

#include "stage.h"

typedef struct Resources {
    StageWorld *w;
    struct ModelByPath *by_path;
    struct ModelByPath *refused; ///< A path that has failed is not tried or explained again.
    int loads;                   ///< How many times a model was read.
    int failures;                ///< How many could not be. Each has been explained on stderr.
    bool stale;                  ///< Something else has changed which models there are, or who uses them.
} Resources;

/// Takes the hooks of Renderable, and listens to Model. `r` must stay in place until the world is destroyed.
void resources_init(Resources *r, StageWorld *w);

/// Call it after the world is destroyed, because the world's teardown runs the hooks.
void resources_finish(Resources *r);

/// Gives each Renderable its model again, if need be. Call it after a load, a sync or an edit of the pool.
void resources_refresh(Resources *r);

/// Finds or loads a model, and keeps it until it is released. The key is null on failure.
StageModelKey resources_acquire(Resources *r, const char *path);
void resources_release(Resources *r, StageModelKey key);

/// Makes an entity of each of a model's nodes, all under a new entity that has no parent. Returns that
/// entity.
MrtEntity resources_instantiate(Resources *r, StageModelKey key);

#endif
