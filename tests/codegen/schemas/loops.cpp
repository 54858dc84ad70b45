// Uses mortise.hpp on loops.ecs and two more schemas. The test writes includes.h, in each order.
#include "includes.h"

#include <cassert>
#include <type_traits>
#include <unordered_set>

// Each loop is summed up as the digits of what it visited, so a wrong order shows too.
#define ASSERT_VISITS(expected, loop, digit)                                                                 \
    do {                                                                                                     \
        int digits = 0;                                                                                      \
        for (auto &it : loop)                                                                                \
            digits = 10 * digits + static_cast<int>(digit);                                                  \
        assert(digits == (expected));                                                                        \
    } while (0)

static GameWorld *w;
static MrtEntity one, two, three;

static int number(MrtEntity e)
{
    return game_pos_get(w, e)->x;
}

static MrtEntity create(int x)
{
    MrtEntity e = game_entity_create(w);
    game_pos_set(w, e, {x});
    game_heat_set(w, e, {x});
    return e;
}

static void queries()
{
    ASSERT_VISITS(123, game_placed_begin(w), it.pos->x);
    ASSERT_VISITS(3, game_placed_spans(w), it.count);
    ASSERT_VISITS(123, game_query_begin(w, GAME_MASK(GAME_ID_POS), GAME_MASK_NONE), number(it.entity));

    MrtTick since = game_world_tick(w);
    ASSERT_VISITS(0, game_warmed_begin(w, since), it.heat->degrees);
    game_heat_edit(w, two);
    ASSERT_VISITS(2, game_warmed_begin(w, since), it.heat->degrees);
    ASSERT_VISITS(2, game_warmed_spans(w, since), it.heat[0].degrees);

    game_begin_set(w, one, {4});
    game_end_set(w, one, {9});
    ASSERT_VISITS(5, mrt::range(game_timed_begin(w)), it.end->at - it.begin->at);
}

static void a_named_loop_goes_on_after_a_break()
{
    GamePlaced loop = game_placed_begin(w);
    for (auto &it : loop)
        if (it.entity == two)
            break;
    ASSERT_VISITS(3, loop, it.pos->x);
}

static void hierarchies()
{
    game_scene_set_parent(w, three, one);
    game_scene_set_parent(w, two, one);
    ASSERT_VISITS(32, game_scene_children(w, one), number(it.entity));
    game_scene_set_parent(w, two, three);
    ASSERT_VISITS(132, game_scene_walk(w, one), number(it.entity));
    ASSERT_VISITS(13, game_scene_walk(w, one),
                  (it.depth == 1 ? game_scene_skip_subtree(&it) : void(), number(it.entity)));
}

static void a_loop_is_steered_however_its_variable_is_declared()
{
    int visits = 0;
    for (auto it : game_scene_walk(w, one)) {
        game_scene_skip_subtree(&it);
        visits++;
    }
    for (GameSceneWalk &it : game_scene_walk(w, one)) {
        game_scene_skip_subtree(&it);
        visits++;
    }
    for (auto it : mrt_query_begin(game_world_base(w), nullptr)) {
        mrt_query_skip(&it, 2);
        visits++;
    }
    assert(visits == 3);
    for (const GameSceneWalk &it : game_scene_walk(w, two))
        assert(it.entity == two);
}

static void links_holders_and_events()
{
    game_likes_set(w, one, three, {7});
    game_likes_set(w, one, two, {8});
    game_targets_link(w, three, two);
    ASSERT_VISITS(78, game_likes_from(w, one), it.value->amount);
    ASSERT_VISITS(3, game_targets_to(w, two), number(it.entity));

    game_cell_set(w, three, {5});
    game_cell_set(w, one, {5});
    ASSERT_VISITS(31, game_cell_begin_by_tile(w, 5), number(it.entity));

    game_hit_send(w, {6});
    game_hit_send(w, {4});
    game_ping_send(w);
    ASSERT_VISITS(64, game_hit_begin(w), it.value->amount);
    ASSERT_VISITS(1, game_ping_begin(w), (void(it), 1));
}

static void arrays()
{
    ASSERT_VISITS(0, game_path_get(w, one), it);
    game_path_push(w, one, 1);
    game_path_push(w, one, 5);
    for (int &step : game_path_edit(w, one))
        step++;
    ASSERT_VISITS(26, game_path_get(w, one), it);
    for (const auto &walker : game_walking_begin(w))
        ASSERT_VISITS(26, walker.path, it);
    static_assert(std::is_same<decltype(*begin(game_path_get(w, one))), const int &>::value,
                  "a view only reads");

    const int corner[2] = {3, 4};
    game_corners_push(w, one, corner);
    ASSERT_VISITS(4, game_corners_get(w, one), it[1]);

    ASSERT_VISITS(123, game_heat_pack(w), it.degrees);
    game_heat_sort_by_scene(w);
    GameHeatSlice slice = {};
    assert(game_heat_slice_by_scene(w, three, &slice));
    ASSERT_VISITS(32, slice, it.degrees);
}

static void pools()
{
    GameMeshKey key = game_mesh_insert(w, {8});
    game_mesh_insert(w, {9});
    ASSERT_VISITS(89, game_mesh_begin(w), it.value->size);
    ASSERT_VISITS(10, game_mesh_begin(w), it.key == key);
    ASSERT_VISITS(89, game_mesh_pack(w), it.size);
}

static void without_the_schema()
{
    MrtWorld *base = game_world_base(w);
    ASSERT_VISITS(123, mrt_query_begin(base, nullptr), number(it.entity));
    ASSERT_VISITS(32, mrt_relation_from(base, GAME_RELATION_LIKES, one), number(it.entity));
}

template <typename Handle> static void handles()
{
    static_assert(Handle{1, 3} == Handle{1, 3} && Handle{1, 3} != Handle{1, 5} &&
                      Handle{1, 3} != Handle{2, 3},
                  "both halves count");
    std::hash<Handle> hash;
    assert(hash({1, 3}) == hash({1, 3}) && hash({1, 3}) != hash({2, 3}));
    assert(sizeof(size_t) < 8 || hash({1, 3}) != hash({1, 5}));
    assert((std::unordered_set<Handle>{{1, 3}, {1, 5}, {1, 3}}.size() == 2));
}

int main()
{
    w = game_world_create(nullptr);
    one = create(1);
    two = create(2);
    three = create(3);
    queries();
    a_named_loop_goes_on_after_a_break();
    hierarchies();
    a_loop_is_steered_however_its_variable_is_declared();
    links_holders_and_events();
    arrays();
    pools();
    without_the_schema();
    handles<MrtEntity>();
    handles<GameMeshKey>();
    handles<GameSoundKey>();
    handles<MenuFontKey>();
    handles<ShopItemKey>();
    game_world_destroy(w);
}
