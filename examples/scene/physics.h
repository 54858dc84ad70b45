/* The physics manager: Bullet moves every entity that has a RigidBody and a Pose, added in either order.
 *
 * A body is pinned, so it ignores its parent while its children follow it. Edit its RigidBody or write its
 * pose at any time: the next step takes up the change and wakes it. The pin outlasts the RigidBody. */
#ifndef PHYSICS_H
#define PHYSICS_H

#include "stage.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Physics Physics;

/// Call it before any RigidBody is added. It takes that component's hooks.
Physics *physics_create(StageWorld *w);

/// Moves time on, by a quarter of a second at most, and writes back the poses and velocities that changed.
void physics_step(Physics *p, double seconds);

/// Call it after the world is destroyed, because the world's teardown runs the hooks.
void physics_destroy(Physics *p);

#ifdef __cplusplus
}
#endif

#endif
