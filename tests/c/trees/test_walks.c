/* The loop over children and the walk, with bodies that change the tree. */
#include "fixture.h"

#include <string.h>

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

static void take_turn(const Trip *trip, MrtEntity e, char *visits)
{
    require(strlen(visits) < sizeof tree - 1);
    visits[strlen(visits)] = letter_of(e);
    if (letter_of(e) != trip->turn)
        return;
    for (const char *letter = trip->destroyed; *letter; letter++)
        assert_ok(grove_entity_destroy(world, at(*letter)));
    for (const char *letter = trip->moved; *letter; letter++)
        assert_ok(grove_scene_set_parent(world, at(*letter), at('z')));
}

START_TEST(the_loop_over_children_survives_its_body)
{
    char visits[sizeof tree] = "";
    plant(grove_scene_set_parent, tree);
    for (GroveSceneChildren it = grove_scene_children(world, at('a')); grove_scene_next_child(&it);)
        take_turn(&trips[_i], it.entity, visits);
    ck_assert_str_eq(visits, trips[_i].children);
}
END_TEST

static const struct {
    const char *sent_back, *result;
} reorders[] = {
    {"bcde", "a(bcde)"}, {"b", "a(cdeb)"}, {"cd", "a(becd)"}, {"be", "a(cdbe)"}, {"e", "a(bcde)"}};

START_TEST(a_child_that_is_made_the_last_has_no_second_turn)
{
    char visits[sizeof tree] = "";
    plant(grove_scene_set_parent, "a(bcde)");
    for (GroveSceneChildren it = grove_scene_children(world, at('a')); grove_scene_next_child(&it);) {
        take_turn(&trips[0], it.entity, visits);
        if (strchr(reorders[_i].sent_back, letter_of(it.entity)))
            assert_ok(grove_scene_set_parent(world, it.entity, at('a')));
    }
    ck_assert_str_eq(visits, "bcde");
    ck_assert_str_eq(shape('a'), reorders[_i].result);
}
END_TEST

START_TEST(the_walk_survives_its_body)
{
    char visits[sizeof tree] = "";
    plant(grove_scene_set_parent, tree);
    for (GroveSceneWalk it = grove_scene_walk(world, at('a')); grove_scene_next_in_walk(&it);)
        take_turn(&trips[_i], it.entity, visits);
    ck_assert_str_eq(visits, trips[_i].walk);
}
END_TEST

START_TEST(the_walk_skips_a_subtree_and_stays_below_its_top)
{
    char visits[sizeof tree] = "";
    plant(grove_scene_set_parent, tree);
    for (GroveSceneWalk it = grove_scene_walk(world, at('a')); grove_scene_next_in_walk(&it);) {
        take_turn(&trips[0], it.entity, visits);
        if (strchr("bd", letter_of(it.entity)))
            grove_scene_skip_subtree(&it);
    }
    ck_assert_str_eq(visits, "abchde");
    ck_assert_str_eq(shape('b'), "b(fg)");
    ck_assert_str_eq(shape('e'), "e");
}
END_TEST

static void surround_with_newborn(MrtEntity e, char *visits)
{
    take_turn(&trips[0], e, visits);
    MrtEntity parent = grove_scene_parent(world, e), child = grove_scene_first_child(world, e);
    assert_ok(grove_scene_set_parent(world, grove_entity_create(world), parent));
    assert_ok(grove_scene_set_parent(world, grove_entity_create(world), e));
    if (!mrt_is_null(child))
        assert_ok(grove_scene_insert_before(world, grove_entity_create(world), child));
}

START_TEST(entities_created_in_a_loop_have_no_turn_in_it)
{
    char walked[sizeof tree] = "", children[sizeof tree] = "";
    plant(grove_scene_set_parent, tree);
    GroveSceneChildren child = grove_scene_children(world, at('a'));
    for (GroveSceneWalk it = grove_scene_walk(world, at('a')); grove_scene_next_in_walk(&it);)
        surround_with_newborn(it.entity, walked);
    while (grove_scene_next_child(&child))
        surround_with_newborn(child.entity, children);
    ck_assert_str_eq(walked, "abfgchdie");
    ck_assert_str_eq(children, "bcde");
}
END_TEST

START_TEST(a_walk_that_is_sent_in_circles_ends_with_an_error)
{
    plant(grove_scene_set_parent, "a(bcd)");
    int turns = 0;
    for (GroveSceneWalk it = grove_scene_walk(world, at('a')); turns < 99 && grove_scene_next_in_walk(&it);
         turns++)
        assert_ok(grove_scene_set_parent(world, it.entity, grove_scene_parent(world, it.entity)));
    assert_fails(turns == 8, MRT_INVALID);
}
END_TEST

TCase *walk_tests(void)
{
    TCase *test_case = grove_case("walks", TESTS(the_walk_skips_a_subtree_and_stays_below_its_top,
                                                 entities_created_in_a_loop_have_no_turn_in_it,
                                                 a_walk_that_is_sent_in_circles_ends_with_an_error));
    tcase_add_loop_test(test_case, the_loop_over_children_survives_its_body, 0, (int)COUNT_OF(trips));
    tcase_add_loop_test(test_case, the_walk_survives_its_body, 0, (int)COUNT_OF(trips));
    tcase_add_loop_test(test_case, a_child_that_is_made_the_last_has_no_second_turn, 0,
                        (int)COUNT_OF(reorders));
    return test_case;
}
