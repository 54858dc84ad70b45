#include "lab.h"

LabWorld *w;

void destroy_world(void)
{
    const char *fault = w ? lab_world_validate(w) : NULL;
    ck_assert_msg(!fault, "the world is unsound: %s", fault);
    lab_world_destroy(w);
    w = NULL;
    ck_assert_msg(errors.count == 0, "an unexpected error: %s", errors.message);
}

void restart(MrtWorldDesc desc)
{
    destroy_world();
    desc.on_error = record_error;
    w = lab_world_create(&desc);
    ck_assert_msg(w, "no world: %s", errors.message);
}

static void start(void)
{
    restart((MrtWorldDesc){0});
}

TCase *lab_case(const char *name, const TTest *const *tests)
{
    TCase *test_case = make_case(name, tests);
    tcase_add_checked_fixture(test_case, start, destroy_world);
    return test_case;
}

MrtEntity scored(int value)
{
    MrtEntity e = lab_entity_create(w);
    require(lab_score_set(w, e, (LabScore){value}));
    return e;
}

MrtEntity spawn_one(LabMask mask)
{
    MrtEntity e;
    require(lab_entity_spawn(w, mask, 1, &e) == MRT_OK);
    return e;
}
