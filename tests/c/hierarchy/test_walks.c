/* The loop over children and the walk, with bodies that change the tree. */
#include "fixture.h"

#include <string.h>

FIXTURE(create_world, destroy_world);

typedef struct Trip {
    char turn;             ///< The body acts when it visits this entity.
    const char *destroyed; ///< The entities that it destroys,
    const char *moved;     ///< and those that it moves under z.
    const char *children, *walk;
} Trip;

static const char tree[] = "a(b(fg)c(h)d(i)e)";
static const Trip trips[] = {
    {'b', "", "", "bcde", "abfgchdie"},  {'b', "b", "", "bcde", "abchdie"},
    {'b', "", "b", "bcde", "abchdie"},   {'b', "c", "", "bde", "abfgdie"},
    {'b', "", "c", "bde", "abfgdie"},    {'b', "bc", "", "bde", "abdie"},
    {'c', "c", "d", "bce", "abfgce"},    {'c', "b", "", "bcde", "abfgchdie"},
    {'e', "e", "", "bcde", "abfgchdie"}, {'g', "g", "", "bcde", "abfgchdie"},
    {'g', "c", "", "bcde", "abfgdie"},   {'c', "a", "", "bc", "abfgc"},
};

static void visit_and_modify(const Trip *trip, MrtEntity e, char *visits)
{
    require(strlen(visits) < sizeof tree - 1);
    visits[strlen(visits)] = letter_of(e);
    if (letter_of(e) != trip->turn)
        return;
    for (const char *letter = trip->destroyed; *letter; letter++)
        assert_ok(graph_entity_destroy(world, at(*letter)));
    for (const char *letter = trip->moved; *letter; letter++)
        assert_ok(graph_scene_set_parent(world, at(*letter), at('z')));
}

LOOP_TEST(the_loop_over_children_survives_its_body, COUNT_OF(trips))
{
    char visits[sizeof tree] = "";
    link_tree(graph_scene_set_parent, tree);
    for (GraphSceneChildren it = graph_scene_children(world, at('a')); graph_scene_next_child(&it);)
        visit_and_modify(&trips[_i], it.entity, visits);
    ck_assert_str_eq(visits, trips[_i].children);
}

static const struct {
    const char *sent_back, *result;
} reorders[] = {
    {"bcde", "a(bcde)"}, {"b", "a(cdeb)"}, {"cd", "a(becd)"}, {"be", "a(cdbe)"}, {"e", "a(bcde)"}};

LOOP_TEST(a_child_that_is_made_the_last_has_no_second_turn, COUNT_OF(reorders))
{
    char visits[sizeof tree] = "";
    link_tree(graph_scene_set_parent, "a(bcde)");
    for (GraphSceneChildren it = graph_scene_children(world, at('a')); graph_scene_next_child(&it);) {
        visit_and_modify(&trips[0], it.entity, visits);
        if (strchr(reorders[_i].sent_back, letter_of(it.entity)))
            assert_ok(graph_scene_set_parent(world, it.entity, at('a')));
    }
    ck_assert_str_eq(visits, "bcde");
    ck_assert_str_eq(shape('a'), reorders[_i].result);
}

LOOP_TEST(the_walk_survives_its_body, COUNT_OF(trips))
{
    char visits[sizeof tree] = "";
    link_tree(graph_scene_set_parent, tree);
    for (GraphSceneWalk it = graph_scene_walk(world, at('a')); graph_scene_next_in_walk(&it);)
        visit_and_modify(&trips[_i], it.entity, visits);
    ck_assert_str_eq(visits, trips[_i].walk);
}

TEST(the_walk_skips_a_subtree_and_stays_below_its_top)
{
    char visits[sizeof tree] = "";
    link_tree(graph_scene_set_parent, tree);
    for (GraphSceneWalk it = graph_scene_walk(world, at('a')); graph_scene_next_in_walk(&it);) {
        visit_and_modify(&trips[0], it.entity, visits);
        if (strchr("bd", letter_of(it.entity)))
            graph_scene_skip_subtree(&it);
    }
    ck_assert_str_eq(visits, "abchde");
    ck_assert_str_eq(shape('b'), "b(fg)");
    ck_assert_str_eq(shape('e'), "e");
}

static void add_new_neighbours(MrtEntity e, char *visits)
{
    visit_and_modify(&trips[0], e, visits);
    MrtEntity parent = graph_scene_parent(world, e), child = graph_scene_first_child(world, e);
    assert_ok(graph_scene_set_parent(world, graph_entity_create(world), parent));
    assert_ok(graph_scene_set_parent(world, graph_entity_create(world), e));
    if (!mrt_is_null(child))
        assert_ok(graph_scene_insert_before(world, graph_entity_create(world), child));
}

TEST(entities_created_in_a_loop_have_no_turn_in_it)
{
    char walked[sizeof tree] = "", children[sizeof tree] = "";
    link_tree(graph_scene_set_parent, tree);
    GraphSceneChildren child = graph_scene_children(world, at('a'));
    for (GraphSceneWalk it = graph_scene_walk(world, at('a')); graph_scene_next_in_walk(&it);)
        add_new_neighbours(it.entity, walked);
    while (graph_scene_next_child(&child))
        add_new_neighbours(child.entity, children);
    ck_assert_str_eq(walked, "abfgchdie");
    ck_assert_str_eq(children, "bcde");
}

TEST(a_walk_that_is_sent_in_circles_ends_with_an_error)
{
    link_tree(graph_scene_set_parent, "a(bcd)");
    int turns = 0;
    for (GraphSceneWalk it = graph_scene_walk(world, at('a')); turns < 99 && graph_scene_next_in_walk(&it);
         turns++)
        assert_ok(graph_scene_set_parent(world, it.entity, graph_scene_parent(world, it.entity)));
    assert_fails(turns == 8, MRT_INVALID);
}
