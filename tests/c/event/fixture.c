#include "fixture.h"

#include <stdlib.h>

ArenaWorld *w;

ArenaWorld *new_world(size_t capacity)
{
    ArenaWorld *world = arena_world_create(&(MrtWorldDesc){.capacity = capacity, .on_error = record_error});
    ck_assert_ptr_nonnull(world);
    return world;
}

void create_world(void)
{
    w = new_world(0);
}

void destroy_world(void)
{
    ck_assert_pstr_eq(arena_world_validate(w), NULL);
    arena_world_destroy(w);
    ck_assert(claim_error(MRT_OK));
}

void send_hits(uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        require(arena_hit_send(w, (ArenaHit){MRT_NULL, first + i}) == MRT_OK);
}

bool holds_hits(const ArenaWorld *world, uint32_t first, uint32_t count)
{
    uint32_t seen = 0;
    for (ArenaHitIter it = arena_hit_begin(world); arena_hit_next(&it); seen++)
        if (it.value->amount != first + seen)
            return false;
    return seen == count && arena_hit_count(world) == count;
}

MrtStatus save_and_load(ArenaWorld *to, const ArenaWorld *from)
{
    size_t size = arena_world_save_size(from);
    void *data = malloc(size);
    require(arena_world_save_memory(from, data, size) == MRT_OK);
    MrtStatus status = arena_world_load_memory(to, data, size);
    free(data);
    return status;
}
