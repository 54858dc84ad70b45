#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

static const char sample[] =
    "{'version': 1, 'singletons': {'View': {'follows': 'eye'}},\r\n"
    "\t'pools': {'Mesh': {'a': {'path': 'ros\xc3\xa9', 'coarser': 'b'}, 'b': {}, 'spare': {}}},\r\n"
    "'entities': [{'label': 'body', 'components': {'Pose': {'position': [0, 2, 10]}, 'Frozen': {}},"
    "  'links': {'Owner': ['bag', 'eye']}, 'suspended': {'Owner': 'eye'}, 'children': ["
    "    {'label': 'eye', 'components': {'Name': {'text': 'camera'}, 'Pose': {'position': [0, 1, -0.75]}}},"
    "    {'label': 'lamp', 'pinned': ['Pose'],"
    "     'components': {'Pose': {}, 'Light': {'range': 0.1, 'mood': 'cross', 'mesh': 'a'}}}]},"
    "  {'label': 'bag', 'components': {'Bag': {'slots': [{}, {'holder': 'body'}]}}}]}";

TEST(a_scene_by_hand_loads_and_survives_a_round_trip)
{
    LevelWorld *w = new_world();
    assert_ok(load(w, json(sample)));
    MrtEntity body = labelled("body"), eye = labelled("eye"), lamp = labelled("lamp"), bag = labelled("bag");
    ck_assert(level_pose_world(w, eye).position.y == 3 && level_pose_world(w, eye).position.z == 9.25f);
    ck_assert(level_pose_pinned(w, lamp) && level_pose_world(w, lamp).position.y == 0);
    ck_assert(mrt_same(level_scene_next_sibling(w, eye), lamp) && level_frozen_has(w, body));
    ck_assert(mrt_same(level_owner_first_child(w, body), bag));
    ck_assert(mrt_same(level_owner_suspended_parent(w, body), eye));
    ck_assert(mrt_same(level_view_get(w)->follows, eye));
    ck_assert(mrt_same(level_bag_get(w, bag)->slots[1].holder, body));
    const LevelLamp *value = level_lamp_get(w, lamp);
    ck_assert(value->radius == 0.1f && value->mood == LEVEL_MOOD_ANGRY);
    ck_assert_str_eq(level_string_text(w, level_mesh_get(w, value->mesh)->path), "ros\xc3\xa9");

    LevelWorld *twin = reloaded(w);
    ck_assert(level_pose_world(twin, labelled("camera")).position.z == 9.25f);
    ck_assert(mrt_same(level_owner_suspended_parent(twin, labelled("Frozen#1")), labelled("camera")));
    ck_assert(level_pose_pinned(twin, level_scene_next_sibling(twin, labelled("camera"))));
    ck_assert_uint_eq(level_mesh_count(twin), 3);
    level_world_destroy(twin);
    level_world_destroy(w);
}

TEST(one_tree_holds_only_what_it_needs)
{
    LevelWorld *w = new_world();
    assert_ok(load(w, json(sample)));
    level_bag_add(w, labelled("lamp"))->slots[0] = (LevelSlot){2, labelled("body")};
    assert_ok(level_pose_set_local_position(w, labelled("lamp"), (MrtVec3){1, 0, 0.5f}));
    char *text = scene_of(w, labelled("lamp"));
    ck_assert_str_eq(text, json("{\n  'version': 2,\n  'hierarchy': 'Scene',\n  'pools': {\n    'Mesh': {\n"
                                "      'ros\xc3\xa9': {\n        'path': 'ros\xc3\xa9',\n"
                                "        'coarser': 'Mesh#1'\n      },\n      'Mesh#1': {}\n    }\n  },\n"
                                "  'entities': [\n    {\n      'components': {\n        'Lamp': {\n"
                                "          'radius': 0.1,\n          'mood': 'angry',\n"
                                "          'mesh': 'ros\xc3\xa9'\n        },\n        'Bag': {\n"
                                "          'slots': [\n            {\n              'count': 2\n"
                                "            }\n          ]\n        },\n        'Pose': {\n"
                                "          'position': [1, 0, 0.5]\n        }\n      },\n"
                                "      'pinned': ['Pose']\n    }\n  ]\n}\n"));
    free(text);
    level_world_destroy(w);
}

static char calls[16];

static void mesh_added(LevelWorld *w, LevelMeshKey key, LevelMesh *mesh, void *context)
{
    (void)key, (void)mesh, (void)context;
    require(level_entity_count(w) == 5);
    calls[strlen(calls)] = 'm';
}

static void lamp_added(LevelWorld *w, MrtEntity e, LevelLamp *lamp, void *context)
{
    require(level_mesh_has(w, lamp->mesh) && mrt_same(level_scene_root(w, e), *(MrtEntity *)context));
    calls[strlen(calls)] = 'l';
}

TEST(a_scene_joins_a_populated_world)
{
    LevelWorld *w = new_world();
    MrtEntity parent = level_entity_create(w);
    assert_ok(level_pose_add(w, parent));
    assert_ok(level_pose_set_local_position(w, parent, (MrtVec3){5, 0, 0}));
    level_string_intern(w, "earlier");
    level_mesh_insert(w, level_mesh_default());
    level_view_edit(w)->window = w;
    level_mesh_set_hooks(w, (LevelMeshHooks){.added = mesh_added});
    level_lamp_set_hooks(w, (LevelLampHooks){.added = lamp_added, .context = &parent});

    assert_ok(level_world_load_json_with(w, &(MrtJsonLoadDesc){.text = json(sample), .parent = parent}));
    ck_assert_str_eq(calls, "mmml");
    MrtEntity eye = level_view_get(w)->follows;
    ck_assert_str_eq(level_string_text(w, level_name_get(w, eye)->text), "camera");
    ck_assert(level_pose_world(w, eye).position.x == 5 && level_scene_child_count(w, parent) == 2);
    ck_assert_ptr_eq(level_view_get(w)->window, w);
    ck_assert_ptr_null(level_world_validate(w));
    level_world_destroy(w);
}

TEST(a_chain_deeper_than_the_parser_allows_reads_back)
{
    LevelWorld *w = new_world();
    MrtEntity tip = level_entity_create(w);
    for (int depth = 0; depth < 3000; depth++) {
        MrtEntity next = level_entity_create(w);
        assert_ok(level_scene_set_parent(w, next, tip));
        assert_ok(level_scene_set_parent(w, level_entity_create(w), tip));
        tip = next;
    }
    level_view_edit(w)->follows = tip;
    LevelWorld *twin = reloaded(w);
    ck_assert_uint_eq(level_scene_depth(twin, level_view_get(twin)->follows), 3000);
    level_world_destroy(twin);
    level_world_destroy(w);
}

LOOP_TEST(random_worlds_give_stable_text, 20)
{
    Random random = {(uint64_t)_i};
    LevelWorld *w = level_world_create(NULL);
    MrtEntity all[40] = {{0}};
    for (int step = 0; step < 600; step++) {
        MrtEntity *a = &all[random_below(&random, COUNT_OF(all))],
                  b = all[random_below(&random, COUNT_OF(all))];
        if (!level_entity_alive(w, *a))
            *a = level_entity_create(w);
        switch (random_below(&random, 12)) {
        case 0: level_entity_destroy(w, *a); break;
        case 1: level_bag_add(w, *a)->slots[random_below(&random, 3)].holder = b; break;
        case 2: level_name_add(w, *a)->text = level_string_intern(w, step % 2 ? "x" : "x#2"); break;
        case 3: level_pose_add(w, *a); break;
        case 4: level_pose_pin(w, *a); break;
        case 5: level_scene_set_parent(w, *a, b); break;
        default: level_owner_set_parent(w, *a, b);
        }
    }
    LevelWorld *twin = reloaded(w);
    ck_assert_uint_eq(level_entity_count(twin), level_entity_count(w));
    level_world_destroy(twin);
    level_world_destroy(w);
}

static void assert_order(const LevelWorld *w, const char *first, const char *second)
{
    char *text = scene_of(w, MRT_NULL);
    ck_assert(strstr(text, first) && strstr(strstr(text, first), second));
    free(text);
}

TEST(roots_go_by_age_until_a_copy_or_a_load_forgets_it)
{
    LevelWorld *w = new_world(), *copy = new_world(), *loaded = new_world();
    MrtEntity gone = level_entity_create(w);
    level_name_add(w, level_entity_create(w))->text = level_string_intern(w, "older");
    level_entity_destroy(w, gone);
    level_name_add(w, level_entity_create(w))->text = level_string_intern(w, "lower");
    assert_order(w, "older", "lower");

    char save[4096];
    assert_ok(level_world_save_memory(w, save, sizeof save));
    assert_ok(level_world_load_memory(loaded, save, level_world_save_size(w)));
    assert_ok(level_world_copy(copy, w));
    assert_order(loaded, "lower", "older");
    assert_order(copy, "lower", "older");
    level_world_destroy(loaded);
    level_world_destroy(copy);
    level_world_destroy(w);
}

TEST(a_file_may_nest_another_hierarchy)
{
    LevelWorld *w = new_world(), *twin = new_world();
    char marked[sizeof sample + 3];
    (void)snprintf(marked, sizeof marked, "\xef\xbb\xbf%s", sample);
    assert_ok(load(w, json(marked)));
    assert_ok(level_world_save_json_with(w, &(MrtJsonSaveDesc){.path = "owners.json", .hierarchy = "Owner"}));
    assert_ok(level_world_load_json(twin, "owners.json"));
    MrtEntity eye = level_view_get(twin)->follows;
    ck_assert(level_pose_world(twin, eye).position.z == 9.25f);
    ck_assert(mrt_same(level_owner_suspended_parent(twin, level_owner_parent(twin, eye)), eye));
    ck_assert_int_eq(remove("owners.json"), 0);
    level_world_destroy(twin);
    level_world_destroy(w);
}

TEST(defaults_are_written_only_on_request)
{
    LevelWorld *w = new_world(), *twin = new_world();
    MrtEntity e = level_entity_create(w);
    require(level_lamp_add(w, e) && level_bag_add(w, e) && level_exact_add(w, e));
    char all[4096], *brief = scene_of(w, MRT_NULL);
    assert_ok(level_world_save_json_with(
        w, &(MrtJsonSaveDesc){.text = all, .size = sizeof all, .all_fields = true}));
    const char *defaults[] = {"'radius': 10", "'open': false", "'mesh': null", "'count': 1", "'fov': 60"};
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        ck_assert_msg(strstr(all, json(defaults[i])) && !strstr(brief, json(defaults[i])), "%s", defaults[i]);
    assert_ok(load(twin, all));
    char *again = scene_of(twin, MRT_NULL);
    ck_assert_str_eq(again, brief);
    free(again);
    free(brief);
    level_world_destroy(w);
    level_world_destroy(twin);
}

// People keep scenes under version control, so even a change of layout would show in their diffs.
TEST(a_scene_of_version_1_loads_whole_and_is_written_back_with_only_a_new_version)
{
    const char *path = getenv("VERSION1_SCENE");
    char frozen[4096] = "";
    FILE *file = path ? fopen(path, "rb") : NULL;
    require(file && fread(frozen, 1, sizeof frozen - 1, file) != 0 && fclose(file) == 0);
    LevelWorld *w = new_world();
    assert_ok(level_world_load_json(w, path));
    char *text = scene_of(w, MRT_NULL);
    *strchr(frozen, '1') = '0' + MRT_JSON_VERSION;
    ck_assert_str_eq(text, frozen);
    free(text);
    level_world_destroy(w);
}
