#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

ColonyWorld *w;
MrtEntity a, b;
char drops[1024];

ColonyWorld *create_colony(size_t capacity)
{
    ColonyWorld *world = colony_world_create(&(MrtWorldDesc){.capacity = capacity, .on_error = record_error});
    require(world);
    return world;
}

void set_up_colony(void)
{
    w = create_colony(256);
    a = colony_entity_create(w);
    b = colony_entity_create(w);
}

void tear_down_colony(void)
{
    ck_assert_pstr_eq(colony_world_validate(w), NULL);
    ck_assert(claim_error(MRT_OK));
    colony_world_destroy(w);
}

void *save_colony(const ColonyWorld *world, size_t *size)
{
    *size = colony_world_save_size(world);
    void *data = malloc(*size);
    require(colony_world_save_memory(world, data, *size) == MRT_OK);
    return data;
}

void note_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    size_t used = strlen(drops);
    (void)snprintf(drops + used, sizeof drops - used, "%s\n", drop->message);
}

bool has_numbers(MrtEntity e, const int *values, size_t count)
{
    ColonyNumbersView view = colony_numbers_get(w, e);
    return view.count == count && (count == 0 || memcmp(view.values, values, count * sizeof *values) == 0);
}
