#include "fixture.h"

#include <stdio.h>

OldWorld *old;
NextWorld *next;
MrtEntity e;
char things[8];
char drops[1024];

void recreate_old(MrtWorldDesc desc)
{
    old_world_destroy(old);
    desc.on_error = record_error;
    old = old_world_create(&desc);
    require(old);
    e = old_entity_create(old);
}

void create_old(void)
{
    recreate_old((MrtWorldDesc){0});
}

void destroy_both(void)
{
    old_world_destroy(old);
    next_world_destroy(next);
    old = NULL;
    next = NULL;
    require(claim_error(MRT_OK));
}

void record_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    (void)snprintf(drops + strlen(drops), sizeof drops - strlen(drops), "%s\n", drop->message);
}

bool try_adopt(const MrtWorldDesc *desc, const MrtLoadDesc *options)
{
    uint64_t hash = old_world_hash(old);
    drops[0] = '\0';
    next = next_world_adopt(old_world_base(old), desc, options);
    if (next)
        old = NULL;
    require(next ? !next_world_validate(next) : !old_world_validate(old) && old_world_hash(old) == hash);
    return next != NULL;
}

void adopt(void)
{
    require(try_adopt(&(MrtWorldDesc){.on_error = record_error}, &(MrtLoadDesc){.on_drop = record_drop}));
}
