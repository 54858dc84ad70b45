/* EnTT with groups: its fastest form for loops. A type has one owner at most, so the later groups own less,
 * and Pos+Sprite is a view. */
#include "harness/entt_world.h"
#include "systems.h"

/// No group listens to Extra, so its storage needs no signals.
template <> struct entt::storage_type<BenchExtra, Entity> {
    using type = entt::basic_storage<BenchExtra, Entity>;
};

#include "entt_operations.h"

namespace
{

auto move_group()
{
    return registry->group<BenchPos, BenchVel>();
}

auto hurt_group()
{
    return registry->group<BenchHealth, BenchDamage>();
}

auto steer_group()
{
    return registry->group<BenchData>(entt::get<BenchPos, BenchVel>);
}

auto tint_group()
{
    return registry->group<BenchSprite>(entt::get<BenchHealth>);
}

void make_groups()
{
    move_group();
    hurt_group();
    steer_group();
    tint_group();
}

void open_with_groups(size_t capacity)
{
    open_world(capacity);
    make_groups();
}

/// A new group keeps the order of its storages. Sorting a partial group afterwards would also reorder the
/// storages that it only observes, and so break the groups that own them.
void sort_and_make_groups()
{
    sort_storages();
    make_groups();
}

void move_by_groups()
{
    each_in_pages<BenchPos, BenchVel>(move_group().size(), move);
}

void frame_by_groups()
{
    move_by_groups();
    each_value<BenchData>(age);
    steer_group().each(steer);
    each_value<BenchHealth>(heal);
    each_in_pages<BenchHealth, BenchDamage>(hurt_group().size(), hurt);
    tint_group().each(tint);
    registry->view<BenchPos, BenchSprite>().each(face);
}

} // namespace

Contenders entities_entt_groups(void)
{
    static const EntityOperations unsorted =
        operations(open_with_groups, nullptr, move_by_groups, frame_by_groups);
    static const EntityOperations sorted =
        operations(open_world, sort_and_make_groups, move_by_groups, frame_by_groups);
    constexpr const char *prepared = "frame-tidy,frame-added-compact,frame-survivors-compact";
    // A group only adds to the cost of structural changes, so groups enter only where there are loops.
    static const Contender contenders[] = {
        {LIBRARY_ENTT, &unsorted, "groups", "move,frame*", prepared, 0},
        {LIBRARY_ENTT, &sorted, "sorted groups", prepared, nullptr, 0},
    };
    return {contenders, COUNT_OF(contenders)};
}
