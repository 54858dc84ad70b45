/* Lists in JSON scenes. */
#include "fixture.h"

FIXTURE(set_up_colony, tear_down_colony);

static MrtEntity last_loaded;

static void note_entity(const MrtJsonEntity *loaded, void *context)
{
    (void)context;
    last_loaded = loaded->entity;
}

static MrtStatus load(const char *text, bool may_drop)
{
    return colony_world_load_json_with(
        w,
        &(MrtJsonLoadDesc){.text = text, .on_entity = note_entity, .on_drop = may_drop ? note_drop : NULL});
}

#define SCENE(entities) "{\"version\": 2, \"entities\": [" entities "]}"

TEST(a_scene_holds_every_kind_of_element)
{
    colony_numbers_set(w, a, INTS(0, 2, 0));
    colony_cargo_resize(w, a, 1);
    colony_cargo_push(w, a, (ColonyItem){.name = colony_string_intern(w, "gold"), .owner = b});
    colony_friends_set(w, b, (MrtEntity[]){a, MRT_NULL}, 2);
    colony_path_resize(w, b, 100);
    colony_colours_push(w, b, (ColonyRgb){1, 0, 0});
    colony_wides_push(w, b, (ColonyWide){3});
    colony_pointers_resize(w, b, 2);
    colony_watched_add(w, b);
    static char text[8192];
    assert_ok(colony_world_save_json_with(w, &(MrtJsonSaveDesc){.text = text, .size = sizeof text}));
    ck_assert_msg(strstr(text, "\"Numbers\": [0, 2, 0]"), "%s", text);
    ColonyWorld *original = w;
    w = create_colony(256);
    assert_ok(load(text, false));
    // A scene's entities are spawned by their types, so only their order is the same.
    MrtEntity second = last_loaded, first = colony_friends_get(w, second).values[0];
    assert_numbers(first, 0, 2, 0);
    ck_assert(mrt_same(colony_cargo_get(w, first).values[1].owner, second));
    static char again[sizeof text];
    assert_ok(colony_world_save_json_with(w, &(MrtJsonSaveDesc){.text = again, .size = sizeof again}));
    ck_assert_str_eq(again, text);
    colony_world_destroy(original);
}

TEST(a_list_comes_from_a_base_unless_it_is_given)
{
    assert_ok(load(SCENE("{\"label\": \"x\", \"base\": \"Walker\", \"components\": {\"Numbers\": [1, 2], "
                         "\"Friends\": [null, null, null, null, null, null, null, null, null, null, null, "
                         "null, null, null, null, null, null, null, null, null, null, null, null, \"x\"]}},"
                         "{\"base\": \"x\"}, {\"base\": \"x\", \"components\": {\"Numbers\": [3]}}"),
                   false));
    assert_numbers(last_loaded, 3);
    ck_assert(colony_path_has(w, last_loaded) && colony_path_get(w, last_loaded).count == 0);
    assert_numbers(colony_friends_get(w, last_loaded).values[23], 1, 2);
}

TEST(a_list_that_is_replaced_takes_no_room)
{
    assert_ok(
        load(SCENE("{\"label\": \"x\", \"components\": {\"Cargo\": [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, "
                   "{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}},"
                   "{\"base\": \"x\", \"components\": {\"Cargo\": [{}]}}"),
             false));
    ck_assert_uint_eq(colony_cargo_get(w, last_loaded).count, 1);
}

TEST(a_wrong_list_is_refused_with_its_place)
{
    assert_refused(load(SCENE("{\"components\": {\"Cargo\": [{}, {\"amount\": \"x\"}]}}"), false),
                   MRT_INVALID);
    assert_said("Cargo[1].value.amount");
    colony_numbers_resize(w, a, 299);
    assert_refused(load(SCENE("{\"components\": {\"Numbers\": [1, 2]}}"), false), MRT_FULL);
    const char *changed = SCENE("{\"components\": {\"Path\": {\"x\": 1}, \"Speed\": [1]}}");
    assert_refused(load(changed, false), MRT_INVALID);
    ck_assert_uint_eq(colony_entity_count(w), 2);
    assert_ok(load(changed, true));
    ck_assert_str_eq(drops, "Path: the type is a list now\nSpeed: the type is no longer a list\n");
}
