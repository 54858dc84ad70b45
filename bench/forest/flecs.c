/* flecs's own forest: EcsParent hierarchies, and a cached query grouped by depth. Each node keeps a pointer
 * to its parent's world value, which is looked up again only after the tables have changed. In a second form,
 * the query detects changes, and a flush does nothing if there are none. */
#include "operations.h"

#include <flecs.h>
#include <maths/compose.h>

typedef const MrtTrs3 *Above;

enum { FIELD_LOCAL, FIELD_WORLD, FIELD_ABOVE, FIELD_PARENT };

static ecs_world_t *world;
static ecs_entity_t *handles;
static ecs_entity_t local_id, world_id, above_id;
static ecs_query_t *by_depth;
static bool pointers_stale;

static ecs_entity_t declare(ecs_size_t size, ecs_size_t alignment)
{
    ecs_entity_t low_id = ecs_entity(world, {.use_low_id = true});
    return ecs_component(world, {.entity = low_id, .type = {.size = size, .alignment = alignment}});
}

static void open_with_flags(size_t capacity, ecs_flags32_t flags)
{
    world = ecs_mini();
    handles = allocate_warm(capacity, sizeof *handles);
    local_id = declare(sizeof(MrtTrs3), _Alignof(MrtTrs3));
    world_id = declare(sizeof(MrtTrs3), _Alignof(MrtTrs3));
    above_id = declare(sizeof(Above), _Alignof(Above));
    // Adding the local value then adds all three in one move between tables.
    ecs_add_pair(world, local_id, EcsWith, world_id);
    ecs_add_pair(world, local_id, EcsWith, above_id);
    by_depth = ecs_query(
        world, {.terms = {[FIELD_LOCAL] = {.id = local_id, .inout = EcsIn},
                          [FIELD_WORLD] = {.id = world_id, .inout = EcsOut},
                          [FIELD_ABOVE] = {.id = above_id, .inout = EcsOut},
                          [FIELD_PARENT] = {.id = ecs_id(EcsParent), .inout = EcsIn, .oper = EcsOptional}},
                .cache_kind = EcsQueryCacheAuto,
                .group_by = EcsParentDepth,
                .flags = EcsQueryGroupByOrdered | flags});
}

static void open_world(size_t capacity)
{
    open_with_flags(capacity, 0);
}

static void open_detecting(size_t capacity)
{
    open_with_flags(capacity, EcsQueryDetectChanges);
}

static void build(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    ecs_dim(world, (int32_t)count + 1024);
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t parent = parents[slot];
        handles[slot] = parent == NO_PARENT ? ecs_new(world) : ecs_new_w_parent(world, handles[parent], NULL);
        *(MrtTrs3 *)ecs_ensure_id(world, handles[slot], local_id, sizeof(MrtTrs3)) = locals[slot];
    }
    pointers_stale = true;
}

static void set_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *(MrtTrs3 *)ecs_get_mut_id(world, handles[slots[i]], local_id) = locals[i];
}

static void set_and_mark_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_set_id(world, handles[slots[i]], local_id, sizeof(MrtTrs3), &locals[i]);
}

static void reparent(const Reparenting *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        EcsParent parent = {handles[moves[i].parent]};
        ecs_set_id(world, handles[moves[i].slot], ecs_id(EcsParent), sizeof parent, &parent);
    }
    pointers_stale = true;
}

static void destroy_trees(const uint32_t *trees, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_delete(world, handles[(size_t)trees[i] * TREE_NODES]);
    pointers_stale = true;
}

static void flush(void)
{
    for (ecs_iter_t it = ecs_query_iter(world, by_depth); ecs_query_next(&it);) {
        const MrtTrs3 *locals = ecs_field(&it, MrtTrs3, FIELD_LOCAL);
        MrtTrs3 *worlds = ecs_field(&it, MrtTrs3, FIELD_WORLD);
        Above *above = ecs_field(&it, Above, FIELD_ABOVE);
        const EcsParent *parents = ecs_field(&it, EcsParent, FIELD_PARENT);
        if (!parents) {
            memcpy(worlds, locals, (size_t)it.count * sizeof *worlds);
            continue;
        }
        for (int32_t i = 0; pointers_stale && i < it.count; i++)
            above[i] = ecs_get_id(world, parents[i].value, world_id);
        for (int32_t i = 0, count = it.count; i < count; i++)
            mrti_compose_trs3(&worlds[i], above[i], &locals[i]);
    }
    pointers_stale = false;
}

/// flecs detects changes by table, and a table here is a whole level of every tree.
static void flush_if_changed(void)
{
    if (ecs_query_changed(by_depth))
        flush();
}

static bool read_slot(uint32_t slot, MrtTrs3 *value)
{
    if (!ecs_is_alive(world, handles[slot]))
        return false;
    *value = *(const MrtTrs3 *)ecs_get_id(world, handles[slot], world_id);
    return true;
}

Contenders forest_flecs(void)
{
    static const ForestOperations always = {.open = open_world,
                                            .read = read_slot,
                                            .build = build,
                                            .set_locals = set_locals,
                                            .flush = flush,
                                            .reparent = reparent,
                                            .destroy_trees = destroy_trees};
    static const ForestOperations detecting = {.open = open_detecting,
                                               .read = read_slot,
                                               .build = build,
                                               .set_locals = set_and_mark_locals,
                                               .flush = flush_if_changed};
    static const Contender contenders[] = {
        {LIBRARY_FLECS, &always, .form = "by depth", .except = "forest-leaves,forest-idle"},
        {LIBRARY_FLECS, &detecting, .form = "change detection", .only = "forest-leaves,forest-idle"},
    };
    return (Contenders){contenders, COUNT_OF(contenders)};
}
