/* Mortise's forest. A transform has one layout: it lies at its entity's index, as a direct component does. */
#include "harness/mortise_moves.h"
#include "operations.h"
#include "trees.h"

static TreesWorld *world;
static MrtEntity *handles;
static size_t slot_count, world_capacity;

static void open_with_tasks(size_t capacity, MrtTaskHook tasks)
{
    world_capacity = 2 * capacity + 65536;
    slot_count = capacity;
    world = trees_world_create(&(MrtWorldDesc){.capacity = world_capacity, .tasks = tasks});
    handles = allocate_warm(capacity, sizeof *handles);
}

static void open_world(size_t capacity)
{
    open_with_tasks(capacity, (MrtTaskHook){0});
}

static void open_with_two_threads(size_t capacity)
{
    static MrtThreadPool *pool;
    if (!pool)
        pool = mrt_thread_pool_create(2);
    open_with_tasks(capacity, mrt_thread_pool_tasks(pool));
}

static void build_trees(const uint32_t *parents, const MrtTrs3 *locals, size_t count, bool children_first)
{
    for (size_t root = 0; root < count; root += TREE_NODES) {
        for (size_t i = 0; i < TREE_NODES; i++) {
            size_t slot = root + (children_first ? TREE_NODES - 1 - i : i);
            handles[slot] = trees_node_spawn(world, &(TreesNode){.pose = locals[slot]});
        }
        for (size_t slot = root + 1; slot < root + TREE_NODES; slot++)
            trees_tree_set_parent(world, handles[slot], handles[parents[slot]]);
    }
}

static void build(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    build_trees(parents, locals, count, false);
}

static void build_children_first(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    build_trees(parents, locals, count, true);
}

static void set_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        trees_pose_set_local(world, handles[slots[i]], locals[i]);
}

static void reparent(const Reparenting *moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        trees_tree_set_parent(world, handles[moves[i].slot], handles[moves[i].parent]);
}

static void destroy_trees(const uint32_t *trees, size_t count)
{
    for (size_t i = 0; i < count; i++)
        trees_entity_destroy(world, handles[(size_t)trees[i] * TREE_NODES]);
}

static void flush(void)
{
    trees_pose_flush(world);
}

static void compact(void)
{
    MrtEntity **kept_at = allocate_cold(world_capacity, sizeof(MrtEntity *));
    for (size_t slot = 0; slot < slot_count; slot++)
        kept_at[handles[slot].index] = &handles[slot];
    trees_world_compact(world, &(MrtCompactDesc){.on_move = update_handle, .context = kept_at});
}

/// A peek composes nothing, so whatever a flush left undone shows in the checksum.
static bool read_slot(uint32_t slot, MrtTrs3 *value)
{
    return trees_entity_alive(world, handles[slot]) && trees_pose_peek(world, handles[slot], value) == MRT_OK;
}

#define SHARED_OPERATIONS                                                                                    \
    .read = read_slot, .build = build, .set_locals = set_locals, .flush = flush, .reparent = reparent,       \
    .destroy_trees = destroy_trees, .build_children_first = build_children_first, .compact = compact

Contenders forest_mortise(void)
{
    static const ForestOperations one_thread = {.open = open_world, SHARED_OPERATIONS};
    static const ForestOperations two_threads = {.open = open_with_two_threads, SHARED_OPERATIONS};
    static const Contender contenders[] = {
        {LIBRARY_DIRECT, &one_thread, .except = "forest-roots-threads"},
        {LIBRARY_DIRECT, &two_threads, .only = "forest-roots-threads"},
    };
    return (Contenders){contenders, COUNT_OF(contenders)};
}
