/* A declared relation. The entities have no types, so the index of each is its number. */
#include "links.h"
#include "operations.h"

static LinksWorld *world;
static MrtEntity *handles;

static void open_world(size_t count)
{
    world = links_world_create(&(MrtWorldDesc){.capacity = count});
    handles = allocate_warm(count, sizeof *handles);
    links_entity_spawn(world, LINKS_MASK_NONE, count, handles);
}

static void link_pairs(const Pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        links_likes_link(world, handles[pairs[i].from], handles[pairs[i].to]);
}

static void unlink_pairs(const Pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        links_likes_unlink(world, handles[pairs[i].from], handles[pairs[i].to]);
}

static uint64_t sum_sources(const uint32_t *targets, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        for (LinksLikesIter it = links_likes_to(world, handles[targets[i]]); links_likes_next(&it);)
            sum += it.entity.index;
    return sum;
}

static void destroy(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        links_entity_destroy(world, handles[slots[i]]);
}

Contenders relations_mortise(void)
{
    static const RelationOperations operations = {open_world, link_pairs, unlink_pairs, sum_sources, destroy};
    static const Contender contenders[] = {{.library = LIBRARY_PACKED, .operations = &operations}};
    return (Contenders){contenders, COUNT_OF(contenders)};
}
