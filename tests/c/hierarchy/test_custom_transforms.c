/* The transform engine, on a kind of the user's own. */
#include "fixture.h"

FIXTURE(create_world, destroy_world);

#define PLACE(transform, letter, value)                                                                      \
    (expect_ok(graph_##transform##_add(world, at(letter))),                                                  \
     expect_ok(graph_##transform##_set_local(world, at(letter), value)))
#define WORLD(transform, letter) graph_##transform##_world(world, at(letter))

static void expect_ok(MrtStatus status)
{
    assert_ok(status);
}

LOOP_TEST(worlds_do_not_depend_on_the_order_of_creation, 3)
{
    static const char *const orders[] = {"abcd", "dcba", "cadb"};
    link_tree(graph_scene_set_parent, orders[_i]);
    link_tree(graph_scene_set_parent, "a(b(d)c)");
    PLACE(pose, 'd', offset(0, 2));
    PLACE(pose, 'a', offset(1, 0));
    PLACE(pose, 'b', offset(0, 1));
    PLACE(pose, 'c', offset(0, -1));
    graph_pose_flush(world);
    assert_offset(WORLD(pose, 'a'), 1, 0);
    assert_offset(WORLD(pose, 'b'), 1, 1);
    assert_offset(WORLD(pose, 'c'), 1, -1);
    assert_offset(WORLD(pose, 'd'), 1, 3);
    assert_offset(graph_pose_local(world, at('d')), 0, 2);
}

static void assert_bones_at(int x)
{
    assert_offset(WORLD(bone, 'b'), x, 1);
    assert_offset(WORLD(bone, 'c'), x, 3);
}

TEST(a_parent_that_is_gone_or_bare_makes_a_root)
{
    link_tree(graph_rig_set_parent, "a(b(c))");
    PLACE(bone, 'a', offset(9, 0));
    PLACE(bone, 'b', offset(0, 1));
    PLACE(bone, 'c', offset(0, 2));
    assert_bones_at(9);
    assert_ok(graph_entity_destroy(world, at('a')));
    assert_bones_at(0);
    PLACE(bone, 'z', offset(50, 50));
    ck_assert_uint_eq(at('z').index, at('a').index);
    assert_bones_at(0);
    link_tree(graph_rig_set_parent, "p(b)");
    assert_bones_at(0);
    PLACE(bone, 'p', offset(5, 0));
    assert_bones_at(5);
}

TEST(a_ring_composes_from_its_acting_root)
{
    link_tree(graph_web_set_parent, "a(b(c))");
    assert_ok(graph_web_set_parent(world, at('a'), at('c')));
    ck_assert_int_eq(loop_count, 1);
    assert_ok(graph_web_set_parent(world, at('d'), at('d')));
    for (const char *letter = "abcd"; *letter; letter++)
        PLACE(strand, *letter, offset(1, 0));
    for (int round = 0; round < 3; round++, graph_strand_flush(world))
        for (int i = 0; i < 4; i++)
            assert_offset(WORLD(strand, "abcd"[i]), i % 3 + 1, 0);
    ck_assert_int_eq(loop_count, 2);
}

TEST(the_parent_comes_first_and_pinning_needs_no_inverse)
{
    link_tree(graph_scene_set_parent, "a(b(c))");
    PLACE(tint, 'a', ((GraphMap){2, 1, 0}));
    PLACE(tint, 'b', ((GraphMap){3, 4, 0}));
    PLACE(tint, 'c', ((GraphMap){1, 5, 0}));
    ck_assert(same_map(WORLD(tint, 'a'), (GraphMap){2, 1, 0}));
    ck_assert(same_map(WORLD(tint, 'b'), (GraphMap){6, 9, 0}));
    ck_assert(same_map(WORLD(tint, 'c'), (GraphMap){6, 39, 0}));
    assert_ok(graph_tint_pin(world, at('b')));
    PLACE(tint, 'a', offset(7, 7));
    ck_assert(same_map(WORLD(tint, 'c'), (GraphMap){6, 39, 0}));
}

static void build_steps(void)
{
    link_tree(graph_scene_set_parent, "r(a(b(c))d)");
    for (const char *letter = "rabcd"; *letter; letter++)
        PLACE(pose, *letter, offset(1, 0));
    graph_pose_flush(world);
    compositions = 0;
}

TEST(a_read_composes_only_the_dirty_path_above_it)
{
    static const struct {
        char letter;
        int x;
        size_t total;
    } reads[] = {{'b', 102, 2}, {'b', 102, 2}, {'c', 103, 3}, {'d', 101, 4}};
    build_steps();
    PLACE(pose, 'r', offset(100, 0));
    GraphMap peeked;
    assert_refused(graph_pose_peek(world, at('b'), &peeked), MRT_STALE);
    ck_assert_uint_eq(compositions, 0);
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        assert_offset(WORLD(pose, reads[i].letter), reads[i].x, 0);
        ck_assert_uint_eq(compositions, reads[i].total);
    }
    graph_pose_flush(world);
    ck_assert_uint_eq(compositions, 4);
}

TEST(a_child_follows_its_new_parent_every_frame)
{
    build_steps();
    assert_ok(graph_scene_set_parent(world, at('b'), MRT_NULL));
    assert_ok(graph_scene_set_parent(world, at('b'), at('z')));
    for (int frame = 0; frame < 4; frame++) {
        PLACE(pose, 'z', offset(0, frame));
        assert_offset(WORLD(pose, 'c'), 2, frame);
    }
}

TEST(a_change_reaches_children_that_nobody_reads)
{
    build_steps();
    for (int frame = 0; frame < 2; frame++) {
        MrtTick since = graph_world_tick(world);
        PLACE(pose, 'b', offset(0, frame));
        ck_assert(graph_pose_changed(world, at('c'), since));
        ck_assert_uint_eq(graph_moved_count(world, since), 2);
    }
    ck_assert_uint_eq(compositions, 0);
}

TEST(queries_and_spans_see_current_values)
{
    build_steps();
    uint32_t sum = 0;
    PLACE(pose, 'r', offset(0, 1));
    for (GraphPlaced it = graph_placed_begin(world); graph_placed_next(&it);)
        sum += it.pose->y;
    PLACE(pose, 'r', offset(0, 10));
    for (GraphPlacedSpan s = graph_placed_spans(world); graph_placed_next_span(&s);)
        for (size_t i = 0; i < s.count; i++)
            sum += s.pose[i].y;
    ck_assert_uint_eq(sum, 55);
}

TEST(a_refused_reparent_changes_nothing)
{
    build_steps();
    assert_ok(graph_entity_destroy(world, at('z')));
    MrtTick since = graph_world_tick(world);
    assert_refused(graph_pose_reparent(world, at('a'), at('c')), MRT_LOOP);
    assert_refused(graph_pose_reparent(world, at('a'), at('z')), MRT_DEAD);
    ck_assert_str_eq(shape('r'), "r(a(b(c))d)");
    assert_offset(graph_pose_local(world, at('a')), 1, 0);
    ck_assert_uint_eq(graph_moved_count(world, since), 0);
}

static void refuse_tasks(MrtTask *task, void *job, size_t count, void *context)
{
    (void)task, (void)job, (void)count, (void)context;
    ck_abort_msg("A compose function of the user's was handed to the task hook");
}

TEST(a_large_flush_composes_each_once_on_the_calling_thread)
{
    enum { COUNT = 20000 };
    static MrtEntity e[COUNT];
    GraphWorld *large = graph_world_create(&(MrtWorldDesc){.capacity = COUNT, .tasks.run = refuse_tasks});
    assert_ok(graph_entity_spawn(large, GRAPH_MASK(GRAPH_ID_POSE), COUNT, e));
    for (size_t i = 1; i < COUNT; i++)
        require(graph_scene_set_parent(large, e[i], e[0]) == MRT_OK);
    compositions = 0;
    graph_pose_flush(large);
    ck_assert_uint_eq(compositions, COUNT - 1);
    graph_world_destroy(large);
}
