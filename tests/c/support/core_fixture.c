#include "core_fixture.h"

CoreWorld *w;

void destroy_world(void)
{
    const char *fault = w ? core_world_validate(w) : NULL;
    ck_assert_msg(!fault, "the world is invalid: %s", fault);
    core_world_destroy(w);
    w = NULL;
    ck_assert_msg(errors.count == 0, "an unexpected error: %s", errors.message);
}

void restart(MrtWorldDesc desc)
{
    destroy_world();
    desc.on_error = record_error;
    w = core_world_create(&desc);
    ck_assert_msg(w, "no world: %s", errors.message);
}

void create_world(void)
{
    restart((MrtWorldDesc){0});
}

MrtEntity scored(int value)
{
    MrtEntity e = core_entity_create(w);
    require(core_score_set(w, e, (CoreScore){value}));
    return e;
}

MrtEntity spawn_one(CoreMask mask)
{
    MrtEntity e;
    require(core_entity_spawn(w, mask, 1, &e) == MRT_OK);
    return e;
}
