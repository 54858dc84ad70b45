#include "fixture.h"

StageWorld *w;
Physics *physics;

void create_world(void)
{
    w = stage_world_create(&(MrtWorldDesc){.capacity = 4096, .on_error = record_error});
    physics = physics_create(w);
}

void destroy_world(void)
{
    ck_assert_ptr_null(stage_world_validate(w));
    stage_world_destroy(w);
    physics_destroy(physics);
    ck_assert_msg(claim_error(MRT_OK), "%s", errors.message);
}

MrtEntity add_box(double x, double y, double z)
{
    MrtEntity e;
    assert_ok(stage_entity_spawn(w, STAGE_MASK(STAGE_ID_POSE, STAGE_ID_RIGID_BODY), 1, &e));
    assert_ok(stage_pose_set_local_position(w, e, (MrtDVec3){x, y, z}));
    return e;
}

MrtEntity add_floor(void)
{
    MrtEntity e = add_box(0, -0.5, 0);
    StageRigidBody *body = EDIT(e);
    body->size = (MrtVec3){100, 1, 100};
    body->mass = 0;
    body->friction = body->restitution = 1;
    return e;
}

void run(double seconds)
{
    for (int frame = 0; frame < (int)(seconds * 60 + 0.5); frame++)
        physics_step(physics, 1.0 / 60);
}
