/* A declared list. */
#include "operations.h"
#include "paths.h"

static PathsWorld *world;
static MrtEntity *handles;

static void open_world(size_t count)
{
    world = paths_world_create(&(MrtWorldDesc){.capacity = count + 1024});
    handles = allocate_warm(count, sizeof *handles);
    paths_walker_spawn_many(world, NULL, count, handles);
}

static void push(const uint32_t *owners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        paths_path_push(world, handles[owners[i]], (MrtVec2){(float)(i % 1024), 1});
}

static inline void add_up(const PathsWalking *it, void *context)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < it->path.count; i++)
        sum += point_digest(it->path.values[i].x, it->path.values[i].y);
    *(uint64_t *)context += sum;
}

static uint64_t read_all(void)
{
    uint64_t sum = 0;
    paths_walking_each(world, add_up, &sum);
    return sum;
}

static void destroy(const uint32_t *owners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        paths_entity_destroy(world, handles[owners[i]]);
}

Contenders lists_mortise(void)
{
    static const ListOperations operations = {open_world, push, read_all, destroy};
    static const Contender contender = {.library = LIBRARY_DIRECT, .operations = &operations};
    return (Contenders){&contender, 1};
}
