/* Destroying along hierarchies, and what hooks see of it. */
#include "fixture.h"

#include <string.h>

static char removed[32];
static void (*in_hook)(MrtEntity e);

static void note_removal(GroveWorld *w, MrtEntity e, GroveLabel *label, void *context)
{
    (void)w, (void)context;
    removed[strlen(removed)] = (char)label->value;
    if (in_hook)
        in_hook(e);
}

static void assert_destroy_takes(char letter, void (*action)(MrtEntity e), const char *expected)
{
    memset(removed, 0, sizeof removed);
    in_hook = action;
    size_t before = grove_entity_count(world);
    grove_label_set_hooks(world, (GroveLabelHooks){.removed = note_removal});
    assert_ok(grove_entity_destroy(world, at(letter)));
    grove_label_set_hooks(world, (GroveLabelHooks){0});
    ck_assert_str_eq(removed, expected);
    ck_assert_uint_eq(grove_entity_count(world), before - strlen(expected));
}

static void expect_a_whole_tree(MrtEntity e)
{
    (void)e;
    ck_assert_str_eq(shape('a'), "a(b(cd)e)");
}

START_TEST(hooks_run_for_children_first_while_the_tree_is_whole)
{
    plant(grove_scene_set_parent, "a(b(cd)e)");
    assert_destroy_takes('a', expect_a_whole_tree, "cdbea");
}
END_TEST

START_TEST(hierarchies_that_disagree_take_each_entity_once)
{
    plant(grove_scene_set_parent, "a(b(c))");
    plant(grove_web_set_parent, "c(a(d))");
    plant(grove_rig_set_parent, "b(e)");
    assert_destroy_takes('b', NULL, "dacb");
    assert_is(grove_rig_parent(world, at('e')), '-');
}
END_TEST

static void destroy_the_parent(MrtEntity e)
{
    if (grove_scene_has_parent(world, e))
        assert_ok(grove_entity_destroy(world, grove_scene_parent(world, e)));
}

START_TEST(a_hook_may_destroy_its_parent)
{
    plant(grove_scene_set_parent, "a(b(cd)e)");
    assert_destroy_takes('c', destroy_the_parent, "cdbea");
}
END_TEST

static void try_to_link(MrtEntity e)
{
    assert_refused(grove_scene_set_parent(world, at('z'), e), MRT_DEAD);
    assert_refused(grove_scene_set_parent(world, e, at('z')), MRT_DEAD);
    assert_refused(grove_scene_insert_before(world, at('z'), e), MRT_DEAD);
}

START_TEST(a_dying_entity_cannot_be_linked)
{
    plant(grove_scene_set_parent, "a(b)z");
    assert_destroy_takes('a', try_to_link, "ba");
    ck_assert_str_eq(shape('z'), "z");
}
END_TEST

START_TEST(detached_debris_outlives_its_ship)
{
    plant(grove_scene_set_parent, "s(d(e)f)");
    assert_ok(grove_scene_set_parent(world, at('d'), MRT_NULL));
    assert_destroy_takes('s', NULL, "fs");
    ck_assert_str_eq(shape('d'), "d(e)");
}
END_TEST

START_TEST(a_cascade_does_not_follow_a_suspended_link)
{
    plant(grove_web_set_parent, "a(b(c))");
    assert_ok(grove_web_set_parent(world, at('a'), at('c')));
    assert_destroy_takes('b', NULL, "cb");
    assert_is(grove_web_parent(world, at('a')), '-');
    assert_is(grove_web_suspended_parent(world, at('a')), '-');
}
END_TEST

TCase *cascade_tests(void)
{
    return grove_case("cascades",
                      TESTS(hooks_run_for_children_first_while_the_tree_is_whole,
                            hierarchies_that_disagree_take_each_entity_once, a_hook_may_destroy_its_parent,
                            a_dying_entity_cannot_be_linked, detached_debris_outlives_its_ship,
                            a_cascade_does_not_follow_a_suspended_link));
}
