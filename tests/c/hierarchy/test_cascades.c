/* Destroying along hierarchies, and what hooks see of it. */
#include "fixture.h"

#include <string.h>

FIXTURE(create_world, destroy_world);

static char removed[32];
static void (*in_hook)(MrtEntity e);

static void note_removal(GraphWorld *w, MrtEntity e, GraphLabel *label, void *context)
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
    size_t before = graph_entity_count(world);
    graph_label_set_hooks(world, (GraphLabelHooks){.removed = note_removal});
    assert_ok(graph_entity_destroy(world, at(letter)));
    graph_label_set_hooks(world, (GraphLabelHooks){0});
    ck_assert_str_eq(removed, expected);
    ck_assert_uint_eq(graph_entity_count(world), before - strlen(expected));
}

static void expect_a_whole_tree(MrtEntity e)
{
    (void)e;
    ck_assert_str_eq(shape('a'), "a(b(cd)e)");
}

TEST(hooks_run_for_children_first_while_the_tree_is_whole)
{
    link_tree(graph_scene_set_parent, "a(b(cd)e)");
    assert_destroy_takes('a', expect_a_whole_tree, "cdbea");
}

TEST(hierarchies_that_disagree_take_each_entity_once)
{
    link_tree(graph_scene_set_parent, "a(b(c))");
    link_tree(graph_web_set_parent, "c(a(d))");
    link_tree(graph_rig_set_parent, "b(e)");
    assert_destroy_takes('b', NULL, "dacb");
    assert_is(graph_rig_parent(world, at('e')), '-');
}

static void destroy_the_parent(MrtEntity e)
{
    if (graph_scene_has_parent(world, e))
        assert_ok(graph_entity_destroy(world, graph_scene_parent(world, e)));
}

TEST(a_hook_may_destroy_its_parent)
{
    link_tree(graph_scene_set_parent, "a(b(cd)e)");
    assert_destroy_takes('c', destroy_the_parent, "cdbea");
}

static void try_to_link(MrtEntity e)
{
    assert_refused(graph_scene_set_parent(world, at('z'), e), MRT_DEAD);
    assert_refused(graph_scene_set_parent(world, e, at('z')), MRT_DEAD);
    assert_refused(graph_scene_insert_before(world, at('z'), e), MRT_DEAD);
}

TEST(a_dying_entity_cannot_be_linked)
{
    link_tree(graph_scene_set_parent, "a(b)z");
    assert_destroy_takes('a', try_to_link, "ba");
    ck_assert_str_eq(shape('z'), "z");
}

TEST(detached_debris_outlives_its_ship)
{
    link_tree(graph_scene_set_parent, "s(d(e)f)");
    assert_ok(graph_scene_set_parent(world, at('d'), MRT_NULL));
    assert_destroy_takes('s', NULL, "fs");
    ck_assert_str_eq(shape('d'), "d(e)");
}

TEST(a_cascade_does_not_follow_a_suspended_link)
{
    link_tree(graph_web_set_parent, "a(b(c))");
    assert_ok(graph_web_set_parent(world, at('a'), at('c')));
    assert_destroy_takes('b', NULL, "cb");
    assert_is(graph_web_parent(world, at('a')), '-');
    assert_is(graph_web_suspended_parent(world, at('a')), '-');
}
