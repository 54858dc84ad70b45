/* EnTT with links and a dirty list, and with no signals. */
#define ENTT_NO_MIXIN
#include "harness/entt_world.h"

using Handle = uint32_t;
constexpr Handle NO_NODE = entt::null;
#include "linked_nodes.h"

static void create_nodes(size_t count)
{
    open_storages<Node>(count);
    registry->storage<Entity>().reserve(count);
    registry->create(handles, handles + count);
    storage<Node>->insert(handles, handles + count);
}

static void destroy_node(Handle e)
{
    registry->destroy(Entity{e});
}

static Handle handle_of(size_t slot)
{
    return entt::to_integral(handles[slot]);
}

static bool is_alive(Handle e)
{
    return registry->valid(Entity{e});
}

static Node *node_of(Handle e)
{
    return &storage<Node>->get(Entity{e});
}

Contenders forest_entt_linked(void)
{
    static const ForestOperations operations = LINKED_OPERATIONS(open_world);
    static const Contender contender = {LIBRARY_ENTT, &operations,          "dirty list",
                                        nullptr,      FULL_FLUSH_WORKLOADS, 0};
    return {&contender, 1};
}
