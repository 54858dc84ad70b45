/* Events in a world's queue. */
#include "hits.h"
#include "operations.h"

static HitsWorld *world;

static void open_world(size_t capacity)
{
    world = hits_world_create(&(MrtWorldDesc){.capacity = capacity});
}

static void send_hits(const uint32_t *victims, size_t count, float amount)
{
    HitsWorld *w = world;
    for (size_t i = 0; i < count; i++)
        hits_hit_send(w, (HitsHit){{victims[i], 1}, amount});
}

static void read_hits(float *healths)
{
    for (HitsHitIter it = hits_hit_begin(world); hits_hit_next(&it);)
        healths[it.value->victim.index] -= it.value->amount;
    hits_hit_clear(world);
}

Contenders events_mortise(void)
{
    static const EventOperations operations = {open_world, send_hits, read_hits};
    static const Contender contender = {.library = LIBRARY_PACKED, .operations = &operations};
    return (Contenders){&contender, 1};
}
