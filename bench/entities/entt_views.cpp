/* EnTT with views, and with no signals: its fastest form for creating, changing and destroying. */
#define ENTT_NO_MIXIN
#include "entt_operations.h"

namespace
{

void move_by_views()
{
    registry->view<BenchPos, BenchVel>().each(move);
}

void frame_by_views()
{
    move_by_views();
    each_value<BenchData>(age);
    registry->view<BenchData, BenchPos, BenchVel>().each(steer);
    each_value<BenchHealth>(heal);
    registry->view<BenchHealth, BenchDamage>().each(hurt);
    registry->view<BenchSprite, BenchHealth>().each(tint);
    registry->view<BenchPos, BenchSprite>().each(face);
}

} // namespace

Contenders entities_entt_views(void)
{
    static const EntityOperations views =
        operations(open_world, sort_storages, move_by_views, frame_by_views);
    static const Contender contender = {LIBRARY_ENTT, &views, "views", nullptr, WORLD_WORKLOADS, 0};
    return {&contender, 1};
}
