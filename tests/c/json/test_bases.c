/* Entities that start from a prefab, or from an earlier entity. */
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

static LevelWorld *w;

static void create_world(void)
{
    w = new_world();
}

static void destroy_world(void)
{
    ck_assert_pstr_eq(level_world_validate(w), NULL);
    level_world_destroy(w);
}

FIXTURE(create_world, destroy_world);

#define SCENE(entities) json("{'version': 2, 'entities': [" entities "]}")

static const char *name_of(MrtEntity e)
{
    return level_string_text(w, level_name_get(w, e)->text);
}

TEST(an_entity_with_only_a_base_equals_a_spawn_of_the_prefab)
{
    assert_ok(load(w, SCENE("{'base': 'Beacon'}, {'base': 'Lighthouse'}, {'base': 'Post'}")));
    LevelWorld *spawned = new_world();
    level_beacon_spawn(spawned, NULL);
    level_beacon_spawn(spawned, NULL);
    level_post_spawn(spawned, NULL);
    char *actual = scene_of(w, MRT_NULL), *expected = scene_of(spawned, MRT_NULL);
    ck_assert_str_eq(actual, expected);
    free(actual);
    free(expected);
    level_world_destroy(spawned);
}

TEST(named_fields_override_the_base_even_with_the_default_of_their_type)
{
    assert_ok(load(w, SCENE("{'label': 'a', 'base': 'Beacon', 'components': {'Light': {'radius': 10},"
                            " 'Bag': {'slots': [{'count': 1}]}, 'Frozen': {}, 'Exact': {'whole': 4},"
                            " 'Pose': {'scale': [2, 2, 2]}}}")));
    MrtEntity e = labelled("a");
    ck_assert(level_lamp_get(w, e)->radius == 10 && level_lamp_get(w, e)->mood == LEVEL_MOOD_ANGRY);
    const LevelBag *bag = level_bag_get(w, e);
    ck_assert(bag->slots[0].count == 1 && bag->slots[1].count == 6 && bag->cache == 9);
    ck_assert(level_pose_world(w, e).position.y == 3 && level_pose_world(w, e).scale.x == 2);
    ck_assert(level_exact_get(w, e)->whole == 4 && level_frozen_has(w, e));
    ck_assert_str_eq(name_of(e), "post");
    level_world_destroy(reloaded(w));
}

TEST(a_labelled_base_gives_its_values_but_not_its_children)
{
    assert_ok(
        load(w, SCENE("{'label': 'a', 'base': 'Post', 'children': [{'label': 'child', 'base': 'a'}],"
                      " 'components': {'Name': {'text': 'first'}, 'Bag': {'slots': [{'holder': 'c'}]}}},"
                      "{'label': 'b', 'base': 'a', 'components': {'Bag': {'open': true}}},"
                      "{'label': 'c', 'base': 'b', 'components': {'Name': {'text': ''}}}")));
    MrtEntity b = labelled("b"), c = labelled("c");
    ck_assert(level_entity_count(w) == 4 && !level_scene_has_children(w, b) && level_frozen_has(w, c));
    ck_assert(level_bag_get(w, c)->open && !level_bag_get(w, labelled("a"))->open);
    ck_assert(mrt_same(level_bag_get(w, b)->slots[0].holder, c));
    ck_assert_str_eq(name_of(b), "first");
    ck_assert_str_eq(name_of(c), "");
    ck_assert(level_pose_world(w, labelled("child")).position.y == 6);
}

static void note_radius(LevelWorld *world, MrtEntity e, LevelLamp *lamp, void *sum)
{
    (void)world, (void)e;
    *(float *)sum += lamp->radius;
}

TEST(added_hooks_run_once_and_see_the_overrides)
{
    float sum = 0;
    level_lamp_set_hooks(w, (LevelLampHooks){.added = note_radius, .context = &sum});
    assert_ok(
        load(w, SCENE("{'base': 'Beacon', 'components': {'Lamp': {'radius': 1}}}, {'base': 'Beacon'}")));
    ck_assert(sum == 1 + 50);
}

// A scene may have been written before the prefab was declared.
TEST(a_label_may_be_the_name_of_a_prefab_while_no_base_names_it)
{
    assert_ok(load(w, SCENE("{'label': 'Post'}, {'parent': 'Post'}")));
    ck_assert(level_scene_has_children(w, labelled("Post")));
}

#define BEACON "{'base': 'Beacon'}"

static const struct {
    const char *entities;
    MrtStatus status;
    const char *message;
} faults[] = {
    {"{'base': 'Posts'}", MRT_INVALID, "entities[0].base: 'Posts' is neither a prefab nor a label"},
    {"{'base': 'Name'}", MRT_INVALID, "neither a prefab nor a label"},
    {"{'base': ['Post']}", MRT_INVALID, "base: expected the name of a prefab, or a label, found a list"},
    {"{'label': 'Post'}, {'base': 'Post'}", MRT_INVALID, "'Post' is both a prefab and a label"},
    {"{'base': 'Post'}, {'label': 'Post'}", MRT_INVALID, "'Post' is both a prefab and a label"},
    {"{'base': 'a'}, {'label': 'a'}", MRT_INVALID, "the entity 'a' must come earlier"},
    {"{'label': 'a', 'base': 'a'}", MRT_INVALID, "the entity 'a' must come earlier"},
    {"{'components': {'Post': {}}}", MRT_INVALID, "it is a prefab, which belongs under 'base'"},
    {"{'base': 'Beacon', 'components': {'Lamp': {}, 'Light': {}}}", MRT_INVALID, "given twice"},
    {BEACON "," BEACON "," BEACON "," BEACON "," BEACON, MRT_FULL, "entities[4].base: the capacity of Lamp"},
};

LOOP_TEST(a_bad_base_changes_nothing, COUNT_OF(faults))
{
    char scene[512];
    (void)snprintf(scene, sizeof scene, "{'version': 2, 'entities': [%s]}", faults[_i].entities);
    uint64_t before = level_world_hash(w);
    assert_refused(load(w, json(scene)), faults[_i].status);
    assert_said(json(faults[_i].message));
    ck_assert(level_world_hash(w) == before);
}
