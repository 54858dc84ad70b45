/* EnTT for a full flush: an owning group with parents first, where each node points straight at its parent's
 * world value. The group would need a sort after each change of shape, so it sits those workloads out. */
#include "harness/entt_world.h"
#include "operations.h"

#include <maths/compose.h>

namespace
{

struct Local {
    MrtTrs3 value;
};

struct World {
    MrtTrs3 value;
};

struct Above {
    const MrtTrs3 *value;
};

auto group()
{
    return registry->group<Local, World, Above>();
}

/// Nodes are made parents first, and pages never move, so the group needs no sort afterwards.
void build(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    static_cast<void>(group());
    open_storages<Local, World, Above>(count);
    registry->create(handles, handles + count);
    for (size_t slot = 0; slot < count; slot++) {
        Entity e = handles[slot];
        uint32_t parent = parents[slot];
        storage<Local>->emplace(e, locals[slot]);
        storage<World>->emplace(e);
        storage<Above>->emplace(e,
                                parent == NO_PARENT ? nullptr : &storage<World>->get(handles[parent]).value);
    }
}

void set_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        storage<Local>->get(handles[slots[i]]).value = locals[i];
}

void flush()
{
    each_in_pages<Local, World, Above>(group().size(), [](const Local &local, World &world, Above above) {
        if (above.value)
            mrti_compose_trs3(&world.value, above.value, &local.value);
        else
            world.value = local.value;
    });
}

bool read_slot(uint32_t slot, MrtTrs3 *value)
{
    *value = storage<World>->get(handles[slot]).value;
    return true;
}

} // namespace

Contenders forest_entt_group(void)
{
    static const ForestOperations operations = {open_world, read_slot, build,   set_locals, flush,
                                                nullptr,    nullptr,   nullptr, nullptr};
    static const Contender contender = {LIBRARY_ENTT,         &operations, "sorted group",
                                        FULL_FLUSH_WORKLOADS, nullptr,     0};
    return {&contender, 1};
}
