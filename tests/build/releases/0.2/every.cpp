// What mortise.hpp declares as of 0.2. Later versions must compile it as it is.
#include <mortise/mortise.hpp>

#include "every.h"

template <typename Handle> static size_t compare_and_hash(Handle a, Handle b)
{
    return a == b || a != b ? std::hash<Handle>()(a) : 0;
}

size_t use_every_loop(EveryWorld *w, MrtEntity e, EveryLookPack pack, EveryLookSlice slice)
{
    size_t sum = 0;
    for (auto &it : every_moving_begin(w))
        sum += compare_and_hash(it.entity, e);
    for (auto &it : mrt::range(every_moving_begin(w)))
        sum += it.entity.index;
    for (auto &span : every_moving_spans(w))
        sum += span.count;
    for (auto &it : every_query_begin(w, EVERY_MASK_NONE, EVERY_MASK_NONE))
        sum += it.entity.index;
    for (auto &it : every_mesh_begin(w))
        sum += compare_and_hash(it.key, it.key);
    for (auto &it : every_scene_children(w, e))
        sum += it.entity.index;
    for (auto &it : every_scene_walk(w, e))
        sum += it.depth;
    for (auto &it : every_likes_from(w, e))
        sum += it.entity.index;
    for (auto &it : every_cell_begin_by_tile(w, 7))
        sum += it.entity.index;
    for (auto &it : every_hit_begin(w))
        sum += it.value->victim.index;
    for (auto &it : mrt_query_begin(every_world_base(w), nullptr))
        sum += it.entity.index;
    for (auto &it : mrt_pool_begin(every_world_base(w), EVERY_POOL_MESH))
        sum += it.entity.index;
    for (MrtVec2 &point : every_path_edit(w, e))
        point.x = 0;
    for (const MrtVec2 &point : every_path_get(w, e))
        sum += point.x > 0;
    for (EveryLook &look : pack)
        look.owner = e;
    for (const EveryLook &look : slice)
        sum += look.owner.index;
    return sum;
}
