#include "fixture.h"

KitWorld *w, *other;

void restart(KitWorld **world, MrtWorldDesc desc)
{
    if (*world)
        kit_world_destroy(*world);
    desc.on_error = record_error;
    *world = kit_world_create(&desc);
    require(*world);
}

static void set_up(void)
{
    w = other = NULL;
    restart(&w, (MrtWorldDesc){0});
    restart(&other, (MrtWorldDesc){0});
}

static void tear_down(void)
{
    ck_assert_pstr_eq(kit_world_validate(w), NULL);
    ck_assert_pstr_eq(kit_world_validate(other), NULL);
    ck_assert(claim_error(MRT_OK));
    kit_world_destroy(w);
    kit_world_destroy(other);
}

TCase *kit_case(const char *name, const TTest *const *tests)
{
    TCase *test_case = make_case(name, tests);
    tcase_add_checked_fixture(test_case, set_up, tear_down);
    return test_case;
}

MrtEntity child_of(KitWorld *world, MrtEntity parent)
{
    MrtEntity e = kit_entity_create(world);
    require(kit_pose_add(world, e) == MRT_OK && kit_scene_set_parent(world, e, parent) == MRT_OK);
    return e;
}
