/* pico_ecs with links and a dirty list. */
#define PICO_NAME(name) forest_##name
#include "harness/pico_world.h"

typedef ecs_id_t Handle;
#define NO_NODE ECS_INVALID_ID
#include "linked_nodes.h"

static ecs_comp_t node_id;

static void create_nodes(size_t count)
{
    new_world();
    node_id = ecs_define_component(world, sizeof(Node), NULL);
    for (size_t slot = 0; slot < count; slot++) {
        handles[slot] = ecs_create(world);
        ecs_add(world, handles[slot], node_id, NULL);
    }
}

static void destroy_node(Handle e)
{
    ecs_destroy(world, (ecs_entity_t){e});
}

static Handle handle_of(size_t slot)
{
    return handles[slot].id;
}

static bool is_alive(Handle e)
{
    return ecs_is_ready(world, (ecs_entity_t){e});
}

static Node *node_of(Handle e)
{
    return ecs_get(world, (ecs_entity_t){e}, node_id);
}

Contenders forest_pico(void)
{
    static const ForestOperations operations = LINKED_OPERATIONS(open_world);
    static const Contender contender = {LIBRARY_PICO, &operations, .form = "dirty list",
                                        .except = "forest-children-first*"};
    return (Contenders){&contender, 1};
}
