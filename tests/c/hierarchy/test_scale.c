/* A million entities on a small stack. Anything recursive overflows it, and anything quadratic never ends. */
#define _POSIX_C_SOURCE 200809L // NOLINT: pthread_attr_setstacksize needs it.
#include "fixture.h"

#include <limits.h>
#include <pthread.h>

FIXTURE(create_world, destroy_world);

enum { MILLION = 1000000, SMALL_STACK = 64 * 1024 };

static MrtEntity entities[MILLION + 1];

static void run_on_small_stack(void *(*body)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_t thread;
    size_t least = PTHREAD_STACK_MIN;
    require(pthread_attr_init(&attributes) == 0);
    require(pthread_attr_setstacksize(&attributes, least > SMALL_STACK ? least : SMALL_STACK) == 0);
    require(pthread_create(&thread, &attributes, body, argument) == 0);
    require(pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
}

static void spawn_steps(size_t count)
{
    assert_ok(graph_entity_spawn(world, GRAPH_MASK(GRAPH_ID_POSE), count, entities));
    for (size_t i = 0; i < count; i++)
        require(graph_pose_set_local(world, entities[i], offset(1, 0)) == MRT_OK);
}

static void *use_a_chain(void *argument)
{
    int variant = *(int *)argument;
    bool from_the_leaf = variant & 1, children_first = variant & 2;
    spawn_steps(MILLION);
    const MrtEntity *top = &entities[children_first ? MILLION - 1 : 0];
    ptrdiff_t down = children_first ? -1 : 1;
    for (ptrdiff_t i = 1; i < MILLION; i++) {
        const MrtEntity *child = top + down * (from_the_leaf ? MILLION - i : i);
        require(graph_scene_set_parent(world, *child, child[-down]) == MRT_OK);
    }
    MrtEntity leaf = top[down * (MILLION - 1)];
    assert_offset(graph_pose_world(world, leaf), MILLION, 0);
    assert_ok(graph_pose_set_local(world, *top, offset(1, 7)));
    graph_pose_flush(world);
    ck_assert_uint_eq(compositions, 2 * (size_t)(MILLION - 1));
    assert_offset(graph_pose_world(world, leaf), MILLION, 7);
    assert_refused(graph_scene_set_parent(world, *top, leaf), MRT_LOOP);

    size_t visits = 0;
    for (GraphSceneWalk it = graph_scene_walk(world, *top); graph_scene_next_in_walk(&it); visits++)
        require(it.depth == visits);
    ck_assert_uint_eq(visits, MILLION);
    assert_ok(graph_entity_destroy(world, *top));
    return NULL;
}

LOOP_TEST(a_chain_of_a_million_needs_no_stack, 4)
{
    run_on_small_stack(use_a_chain, &_i);
    ck_assert_uint_eq(graph_entity_count(world), 0);
}

static void *use_a_fan(void *argument)
{
    spawn_steps(MILLION + 1);
    MrtEntity parent = entities[MILLION];
    for (size_t i = 0; i < MILLION; i++)
        require(graph_scene_set_parent(world, entities[i], parent) == MRT_OK);
    graph_pose_flush(world);
    size_t visits = 0;
    for (GraphSceneWalk it = graph_scene_walk(world, parent); graph_scene_next_in_walk(&it); visits++)
        require(graph_pose_world(world, it.entity).x == it.depth + 1);
    ck_assert_uint_eq(visits, MILLION + 1);
    for (uint32_t left = MILLION; left > 0; left--) {
        MrtEntity *child = &entities[random_below(argument, left)];
        require(graph_entity_destroy(world, *child) == MRT_OK);
        require(graph_scene_child_count(world, parent) == left - 1);
        *child = entities[left - 1];
    }
    return NULL;
}

TEST(a_million_children_go_in_random_order)
{
    run_on_small_stack(use_a_fan, &(Random){1});
    ck_assert_uint_eq(graph_entity_count(world), 1);
}
