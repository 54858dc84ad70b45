/* Mortise's forest. A transform has one layout: it lies at its entity's index, as a direct component does. */
#include "contender.h"
#include "woods.h"

static WoodsWorld *world;
static MrtEntity *handles;

static void open_world(size_t capacity)
{
    world = woods_world_create(&(MrtWorldDesc){.capacity = 2 * capacity + 65536});
    handles = allocate_warm(capacity, sizeof *handles);
}

static void plant_trees(const uint32_t *parents, const MrtTrs3 *locals, size_t count, bool backwards)
{
    for (size_t root = 0; root < count; root += TREE_NODES) {
        if (!backwards)
            woods_entity_spawn(world, WOODS_MASK(WOODS_ID_POSE), TREE_NODES, &handles[root]);
        for (size_t slot = root + TREE_NODES; backwards && slot-- > root;)
            woods_entity_spawn(world, WOODS_MASK(WOODS_ID_POSE), 1, &handles[slot]);
        for (size_t slot = root; slot < root + TREE_NODES; slot++) {
            if (parents[slot] != NO_PARENT)
                woods_tree_set_parent(world, handles[slot], handles[parents[slot]]);
            woods_pose_set_local(world, handles[slot], locals[slot]);
        }
    }
}

static void plant(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    plant_trees(parents, locals, count, false);
}

static void plant_backwards(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    plant_trees(parents, locals, count, true);
}

static void set_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        woods_pose_set_local(world, handles[slots[i]], locals[i]);
}

static void reparent(const Graft *grafts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        woods_tree_set_parent(world, handles[grafts[i].slot], handles[grafts[i].parent]);
}

static void fell(const uint32_t *trees, size_t count)
{
    for (size_t i = 0; i < count; i++)
        woods_entity_destroy(world, handles[(size_t)trees[i] * TREE_NODES]);
}

static void flush(void)
{
    woods_pose_flush(world);
}

/// A peek composes nothing, so whatever a flush left undone shows in the checksum.
static bool read_slot(uint32_t slot, MrtTrs3 *value)
{
    return woods_entity_alive(world, handles[slot]) && woods_pose_peek(world, handles[slot], value) == MRT_OK;
}

Contenders mortise_forest_contenders(void)
{
    static const Contender contender = {
        .library = LIBRARY_DIRECT,
        .operations = {.open = open_world,
                       .forest = {plant, plant_backwards, set_locals, reparent, fell, flush, read_slot}},
    };
    return (Contenders){&contender, 1};
}
