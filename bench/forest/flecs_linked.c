/* flecs with links and a dirty list in place of its own hierarchy, so that every node is in one table. */
#include <flecs.h>

typedef ecs_entity_t Handle;
#define NO_NODE 0
#include "linked_nodes.h"

static ecs_world_t *world;
static ecs_entity_t *handles;
static ecs_entity_t node_id;

static void open_world(size_t capacity)
{
    world = ecs_mini();
    handles = allocate_warm(capacity, sizeof *handles);
    ecs_entity_t low_id = ecs_entity(world, {.use_low_id = true});
    node_id =
        ecs_component(world, {.entity = low_id, .type = {.size = sizeof(Node), .alignment = _Alignof(Node)}});
}

static void create_nodes(size_t count)
{
    ecs_bulk_desc_t desc = {.count = (int32_t)count, .ids = {node_id}};
    memcpy(handles, ecs_bulk_init(world, &desc), count * sizeof *handles);
}

static void destroy_node(Handle e)
{
    ecs_delete(world, e);
}

static Handle handle_of(size_t slot)
{
    return handles[slot];
}

static bool is_alive(Handle e)
{
    return ecs_is_alive(world, e);
}

static Node *node_of(Handle e)
{
    return ecs_get_mut_id(world, e, node_id);
}

Contenders forest_flecs_linked(void)
{
    static const ForestOperations operations = LINKED_OPERATIONS(open_world);
    static const Contender contender = {LIBRARY_FLECS, &operations, .form = "dirty list",
                                        .except = FULL_FLUSH_WORKLOADS};
    return (Contenders){&contender, 1};
}
