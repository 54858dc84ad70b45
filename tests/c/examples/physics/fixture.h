/* A world with physics, and the few calls that the tests share. */
#ifndef TESTS_EXAMPLES_PHYSICS_FIXTURE_H
#define TESTS_EXAMPLES_PHYSICS_FIXTURE_H

#include "physics.h"
#include "support.h"

extern StageWorld *w;
extern Physics *physics;

void create_world(void);
/// Fails if the world reported an error.
void destroy_world(void);

/// A box of one metre and one kilogram.
MrtEntity add_box(double x, double y, double z);
/// A wide, still box whose top is at zero. Its friction and restitution are 1, so those of a body decide.
MrtEntity add_floor(void);

/// Steps at 60 frames a second.
void run(double seconds);

#define EDIT(e) stage_rigid_body_edit(w, e)
#define BODY(e) stage_rigid_body_get(w, e)
#define PLACE(e) stage_pose_world_position(w, e)

#endif
