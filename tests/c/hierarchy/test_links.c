/* Linking, the getters, sorting, and loops. */
#include "fixture.h"

FIXTURE(create_world, destroy_world);

TEST(getters_follow_the_order_of_linking)
{
    link_tree(graph_scene_set_parent, "a(b(e)cd)");
    assert_is(graph_scene_parent(world, at('e')), 'b');
    assert_is(graph_scene_first_child(world, at('a')), 'b');
    assert_is(graph_scene_last_child(world, at('a')), 'd');
    assert_is(graph_scene_next_sibling(world, at('b')), 'c');
    assert_is(graph_scene_next_sibling(world, at('d')), '-');
    assert_is(graph_scene_prev_sibling(world, at('d')), 'c');
    assert_is(graph_scene_prev_sibling(world, at('b')), '-');
    assert_is(graph_scene_root(world, at('e')), 'a');
    assert_is(graph_scene_root(world, at('z')), 'z');
    ck_assert_uint_eq(graph_scene_child_count(world, at('a')), 3);
    ck_assert_uint_eq(graph_scene_depth(world, at('e')), 2);
    ck_assert(graph_scene_has_parent(world, at('b')) && !graph_scene_has_parent(world, at('a')));
    ck_assert(graph_scene_has_children(world, at('b')) && !graph_scene_has_children(world, at('c')));
    ck_assert(graph_scene_is_ancestor(world, at('a'), at('e')));
    ck_assert(!graph_scene_is_ancestor(world, at('c'), at('e')));
    ck_assert(!graph_scene_is_ancestor(world, at('a'), at('a')));
    ck_assert(!graph_rig_has_parent(world, at('b')));
}

TEST(insert_before_moves_within_and_between_parents)
{
    link_tree(graph_scene_set_parent, "a(b(e)cd)");
    assert_ok(graph_scene_insert_before(world, at('d'), at('b')));
    assert_ok(graph_scene_insert_before(world, at('e'), at('c')));
    assert_ok(graph_scene_insert_before(world, at('b'), at('b')));
    ck_assert_str_eq(shape('a'), "a(dbec)");
    assert_ok(graph_scene_set_parent(world, at('d'), at('a')));
    assert_refused(graph_scene_insert_before(world, at('b'), at('a')), MRT_INVALID);
    ck_assert_str_eq(shape('a'), "a(becd)");
}

TEST(a_loop_or_a_dead_entity_is_refused_and_changes_nothing)
{
    link_tree(graph_scene_set_parent, "a(b(c))");
    assert_ok(graph_entity_destroy(world, at('z')));
    assert_refused(graph_scene_set_parent(world, at('a'), at('c')), MRT_LOOP);
    assert_refused(graph_scene_set_parent(world, at('a'), at('a')), MRT_LOOP);
    assert_refused(graph_scene_insert_before(world, at('b'), at('c')), MRT_LOOP);
    assert_refused(graph_scene_set_parent(world, at('b'), at('z')), MRT_DEAD);
    assert_refused(graph_scene_set_parent(world, at('z'), at('b')), MRT_DEAD);
    assert_refused(graph_scene_insert_before(world, at('b'), at('z')), MRT_DEAD);
    assert_fails(mrt_is_null(graph_scene_parent(world, at('z'))), MRT_DEAD);
    assert_fails(graph_scene_depth(world, at('z')) == 0, MRT_DEAD);
    assert_fails(graph_scene_child_count(world, at('z')) == 0, MRT_DEAD);
    assert_refused(graph_scene_sort_children(world, at('z'), NULL, NULL), MRT_DEAD);
    ck_assert_str_eq(shape('a'), "a(b(c))");
    ck_assert_int_eq(loop_count, 0);
}

static int odd_letters_last(MrtEntity a, MrtEntity b, void *context)
{
    assert_refused(graph_scene_set_parent(context, a, MRT_NULL), MRT_BUSY);
    assert_refused(graph_scene_sort_children(context, a, odd_letters_last, context), MRT_BUSY);
    assert_refused(graph_label_sort_by_scene(context), MRT_BUSY);
    ck_assert_str_eq(errors.message,
                     "cannot sort Label: inside a parallel loop or a comparison only values may change");
    assert_fails(!graph_label_set(context, a, (GraphLabel){0}), MRT_BUSY);
    assert_refused(graph_entity_set(context, a, GRAPH_ID_LABEL, &(GraphLabel){0}), MRT_BUSY);
    return letter_of(a) % 2 - letter_of(b) % 2;
}

TEST(sorting_children_is_stable_and_its_comparison_cannot_relink)
{
    link_tree(graph_scene_set_parent, "a(gb(ih)cfed)");
    assert_ok(graph_scene_sort_children(world, at('a'), odd_letters_last, world));
    assert_ok(graph_scene_sort_children(world, at('z'), odd_letters_last, world));
    assert_refused(graph_scene_sort_children(world, at('a'), NULL, NULL), MRT_INVALID);
    ck_assert_str_eq(shape('a'), "a(b(ih)fdgce)");
}

TEST(a_packed_component_sorts_into_tree_order)
{
    link_tree(graph_scene_set_parent, "gfedcba");
    link_tree(graph_scene_set_parent, "a(b(cd)e)");
    assert_ok(graph_label_remove(world, at('b')));
    assert_ok(graph_label_sort_by_scene(world));
    GraphLabelPack all = graph_label_pack(world);
    ck_assert_uint_eq(all.count, 6);
    for (size_t i = 0; i < all.count; i++) {
        assert_is(all.entities[i], "gfacde"[i]);
        ck_assert_int_eq(all.values[i].value, "gfacde"[i]);
    }
}

static void assert_slice_travels(bool sorted)
{
    static unsigned char save[1 << 16];
    GraphWorld *copy = graph_world_create(NULL), *loaded = graph_world_create(NULL);
    assert_ok(graph_world_copy(copy, world));
    assert_ok(graph_world_save_memory(world, save, sizeof save));
    assert_ok(
        graph_world_load_with(loaded, &(MrtLoadDesc){.data = save, .size = graph_world_save_size(world)}));
    const GraphWorld *all[] = {world, copy, loaded};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        GraphLabelSlice slice;
        ck_assert(!graph_label_slice_by_rig(all[i], at('b'), &slice));
        ck_assert(graph_label_slice_by_scene(all[i], at('b'), &slice) == sorted);
        ck_assert(!sorted ||
                  (slice.count == 3 && slice.values[0].value == 'b' && slice.values[2].value == 'd'));
        ck_assert(graph_world_hash(all[i]) == graph_world_hash(world));
    }
    graph_world_destroy(copy);
    graph_world_destroy(loaded);
}

TEST(a_slice_is_the_same_after_a_copy_and_after_a_load)
{
    link_tree(graph_scene_set_parent, "edcba");
    link_tree(graph_scene_set_parent, "a(b(cd)e)");
    assert_slice_travels(false);
    assert_ok(graph_label_sort_by_scene(world));
    assert_slice_travels(true);

    // The links end as they were, so the worlds differ only in what slice_by_ returns.
    GraphWorld *sorted = graph_world_create(NULL);
    assert_ok(graph_world_copy(sorted, world));
    assert_ok(graph_scene_set_parent(world, at('e'), MRT_NULL));
    assert_ok(graph_scene_set_parent(world, at('e'), at('a')));
    assert_slice_travels(false);
    ck_assert(graph_world_differs(world, sorted, NULL) &&
              graph_world_hash(world) != graph_world_hash(sorted));
    graph_world_destroy(sorted);
}

static void close_ring(void)
{
    link_tree(graph_net_set_parent, "a(b(c))");
    assert_ok(graph_net_set_parent(world, at('a'), at('c')));
    ck_assert_int_eq(loop_count, 1);
    ck_assert_str_eq(last_loop.hierarchy, "Net");
    assert_is(last_loop.child, 'a');
    assert_is(last_loop.parent, 'c');
    assert_is(graph_net_parent(world, at('a')), '-');
    assert_is(graph_net_suspended_parent(world, at('a')), 'c');
}

static void assert_resumed(void)
{
    assert_is(graph_net_parent(world, at('a')), 'c');
    assert_is(graph_net_suspended_parent(world, at('a')), '-');
    ck_assert_int_eq(loop_count, 1);
}

TEST(a_suspended_link_resumes_after_an_unlink)
{
    close_ring();
    assert_ok(graph_net_set_parent(world, at('b'), MRT_NULL));
    assert_resumed();
}

TEST(a_suspended_link_resumes_after_a_relink)
{
    close_ring();
    assert_ok(graph_net_set_parent(world, at('c'), at('z')));
    assert_resumed();
}

TEST(a_suspended_link_resumes_after_a_destroy)
{
    close_ring();
    assert_ok(graph_entity_destroy(world, at('b')));
    assert_resumed();
}

TEST(a_suspended_link_takes_effect_in_a_clone_of_part_of_its_ring)
{
    close_ring();
    link_tree(graph_scene_set_parent, "t(ac)");
    MrtEntity top = graph_entity_clone(world, world, at('t'));
    MrtEntity a = graph_scene_first_child(world, top), c = graph_scene_last_child(world, top);
    ck_assert(mrt_same(graph_net_parent(world, a), c) && !graph_net_has_parent(world, c));
    assert_is(graph_net_suspended_parent(world, at('a')), 'c');
}
