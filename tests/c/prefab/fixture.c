#include "fixture.h"

ArmyWorld *w;

void create_world(void)
{
    w = army_world_create(&(MrtWorldDesc){.on_error = record_error});
    ck_assert_ptr_nonnull(w);
}

void destroy_world(void)
{
    ck_assert_pstr_eq(army_world_validate(w), NULL);
    army_world_destroy(w);
    ck_assert(claim_error(MRT_OK));
}
