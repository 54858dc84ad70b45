#include "mixed_fixture.h"

MixedWorld *w, *other;

void restart(MixedWorld **world, MrtWorldDesc desc)
{
    if (*world)
        mixed_world_destroy(*world);
    desc.on_error = record_error;
    *world = mixed_world_create(&desc);
    require(*world);
}

void create_worlds(void)
{
    w = other = NULL;
    restart(&w, (MrtWorldDesc){0});
    restart(&other, (MrtWorldDesc){0});
}

void destroy_worlds(void)
{
    ck_assert_pstr_eq(mixed_world_validate(w), NULL);
    ck_assert_pstr_eq(mixed_world_validate(other), NULL);
    ck_assert(claim_error(MRT_OK));
    mixed_world_destroy(w);
    mixed_world_destroy(other);
}

MrtEntity child_of(MixedWorld *world, MrtEntity parent)
{
    MrtEntity e = mixed_entity_create(world);
    require(mixed_pose_add(world, e) == MRT_OK && mixed_scene_set_parent(world, e, parent) == MRT_OK);
    return e;
}
