/* flecs pairs, in tables and with EcsDontFragment. */
#include <flecs.h>

#include "operations.h"

static ecs_world_t *world;
static ecs_entity_t likes, first; ///< The entities have consecutive ids.

static void open_with(size_t count, bool fragments)
{
    world = ecs_mini();
    likes = ecs_new(world);
    if (!fragments)
        ecs_add_id(world, likes, EcsDontFragment);
    first = ecs_new(world);
    for (size_t i = 1; i < count; i++)
        ecs_new(world);
}

static void open_fragmenting(size_t count)
{
    open_with(count, true);
}

static void open_sparse(size_t count)
{
    open_with(count, false);
}

static void link_pairs(const Pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_add_pair(world, first + pairs[i].from, likes, first + pairs[i].to);
}

static void unlink_pairs(const Pair *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_remove_pair(world, first + pairs[i].from, likes, first + pairs[i].to);
}

static uint64_t sum_batch(const ecs_iter_t *it)
{
    uint64_t sum = 0;
    for (int32_t i = 0; i < it->count; i++)
        sum += it->entities[i] - first;
    return sum;
}

static uint64_t sum_by_each(const uint32_t *targets, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        for (ecs_iter_t it = ecs_each_id(world, ecs_pair(likes, first + targets[i])); ecs_each_next(&it);)
            sum += sum_batch(&it);
    return sum;
}

// ecs_each_id goes by tables, so sparse pairs need a query.
static uint64_t sum_by_query(const uint32_t *targets, size_t count)
{
    ecs_query_t *query = ecs_query(world, {.terms = {{.first.id = likes, .second.name = "$target"}}});
    int32_t variable = ecs_query_find_var(query, "target");
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        ecs_iter_t it = ecs_query_iter(world, query);
        for (ecs_iter_set_var(&it, variable, first + targets[i]); ecs_query_next(&it);)
            sum += sum_batch(&it);
    }
    return sum;
}

static void destroy(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_delete(world, first + slots[i]);
}

Contenders relations_flecs(void)
{
    static const RelationOperations in_tables = {open_fragmenting, link_pairs, unlink_pairs, sum_by_each,
                                                 destroy};
    static const RelationOperations sparse = {open_sparse, link_pairs, unlink_pairs, sum_by_query, destroy};
    static const Contender contenders[] = {
        {LIBRARY_FLECS, &in_tables, .form = "pairs in tables"},
        // Its process dies at a million entities.
        {LIBRARY_FLECS, &sparse, .form = "EcsDontFragment", .most_entities = 100000},
    };
    return (Contenders){contenders, COUNT_OF(contenders)};
}
