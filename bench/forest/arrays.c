/* The limit for a full pass over a forest: arrays with parents first, in a shape that never changes. */
#include "operations.h"

#include <maths/compose.h>

static uint32_t *parent_slots;
static MrtTrs3 *local_values, *world_values;
static size_t node_count;

static void open_world(size_t capacity)
{
    parent_slots = allocate_cold(capacity, sizeof *parent_slots);
    local_values = allocate_cold(capacity, sizeof *local_values);
    world_values = allocate_cold(capacity, sizeof *world_values);
}

static void build(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    memcpy(parent_slots, parents, count * sizeof *parents);
    memcpy(local_values, locals, count * sizeof *locals);
    node_count = count;
}

static void set_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        local_values[slots[i]] = locals[i];
}

static void flush(void)
{
    const uint32_t *parents = parent_slots;
    const MrtTrs3 *locals = local_values;
    MrtTrs3 *worlds = world_values;
    for (size_t slot = 0, count = node_count; slot < count; slot++) {
        if (parents[slot] == NO_PARENT)
            worlds[slot] = locals[slot];
        else
            mrti_compose_trs3(&worlds[slot], &worlds[parents[slot]], &locals[slot]);
    }
}

static bool read_slot(uint32_t slot, MrtTrs3 *value)
{
    *value = world_values[slot];
    return true;
}

Contenders forest_arrays(void)
{
    static const ForestOperations operations = {
        .open = open_world, .read = read_slot, .build = build, .set_locals = set_locals, .flush = flush};
    static const Contender contender = {LIBRARY_ARRAYS, &operations, .only = "forest-build,forest-roots*"};
    return (Contenders){&contender, 1};
}
