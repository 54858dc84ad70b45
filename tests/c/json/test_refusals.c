#include <errno.h>
#include <stdlib.h>

#include "fixture.h"

#define ENTITIES(list) "{'version': 1, 'entities': [{'components': {'Name': {'text': 'new'}}}, " list "]}"
#define WITH(components) ENTITIES("{'label': 'a', 'children': [{'components': {" components "}}]}")
#define TEN "1234567890"
#define LAMP "{'components': {'Lamp': {}}}"

static const struct {
    const char *text;
    MrtStatus status;
    const char *message;
} faults[] = {
    {"", MRT_DAMAGED, "it is empty"},
    {"\xff\xfe{", MRT_DAMAGED, "UTF-16"},
    {"[]", MRT_DAMAGED, "it is not a scene"},
    {"{'version': 1,\n 'entities': [}", MRT_DAMAGED, "line 2, column 15"},
    {"{'version': 1, 'version': 1}", MRT_DAMAGED, "duplicate object key"},
    {"{'version': 3, 'novelty': 1}", MRT_TOO_NEW, "version 3"},
    {"{'version': 1.5}", MRT_INVALID, "version: expected a whole number from 1 on, found 1.5"},
    {"{'version': 1, 'entites': []}", MRT_INVALID, "found 'entites'"},
    {"{'version': 1, 'pools': {'Mesh': {'m': {'path': 3}}}}", MRT_INVALID,
     "pools.Mesh.'m'.path: expected a text, found 3"},
    {"{'version': 1, 'pools': {'Mesh': {'a': {}, 'b': {}, 'c': {}, 'd': {}}}}", MRT_FULL,
     "pools.Mesh: it has 4 values, and the pool has room for 3 more"},
    {WITH("'Name': {'text': 'caf\xe9'}"), MRT_DAMAGED, "save the file as UTF-8"},
    {WITH("'Lump': {}"), MRT_INVALID,
     "'a'.children[0]: the schema has no component, tag or transform 'Lump' (did you mean 'Lamp'?)"},
    {WITH("'pose': {}"), MRT_INVALID, "did you mean 'Pose'?"},
    {WITH("'Frozn': {}"), MRT_INVALID, "did you mean 'Frozen'?"},
    {WITH("'Bags': {}"), MRT_INVALID, "did you mean 'Bag'?"},
    {WITH("'View': {}"), MRT_INVALID, "it belongs under 'singletons'"},
    {"{'version': 1, 'singletons': {'Mesh': {}}}", MRT_INVALID, "it belongs under 'pools'"},
    {"{'version': 1, 'pools': {'Lamp': {}}}", MRT_INVALID, "it belongs under 'components'"},
    {WITH("'Lamp': {'size': 1}"), MRT_INVALID,
     "Lamp: there is no field 'size' (Lamp has radius, mood, mesh)"},
    {WITH("'Lamp': {'radius': 1, 'range': 1}"), MRT_INVALID, "given twice"},
    {WITH("'Lamp': {}, 'Light': {}"), MRT_INVALID, "given twice"},
    {WITH("'Lamp': {'radius': 1e39}"), MRT_INVALID, "radius: expected a number that a float can hold"},
    {WITH("'Lamp': {'mood': 'sad'}"), MRT_INVALID, "expected one of calm, angry, found 'sad'"},
    {WITH("'Lamp': {'mesh': 'a'}"), MRT_INVALID, "no Mesh in the scene has the label 'a'"},
    {WITH("'Bag': {'slots': [{}, {'count': 256}]}"), MRT_INVALID,
     "'a'.children[0].Bag.slots[1].count: expected a whole number from 0 to 255, found 256"},
    {WITH("'Lamp': {'radius': NaN}"), MRT_DAMAGED, "write 'nan' or 'inf'"},
    {"{'version': 1,\r\n}", MRT_DAMAGED, "no comma after the last item"},
    {ENTITIES(""), MRT_DAMAGED, "no comma after the last item"},
    {ENTITIES("{'label': 'ros\xc3\xa9'}, {'parent': 'rose\xcc\x81'}"), MRT_INVALID,
     "an accent has two encodings"},
    // A quotation is cut after 60 bytes, here within a character.
    {WITH("'Lamp': {'mood': '" TEN TEN TEN TEN TEN "123456789\xc3\xa9'}"), MRT_INVALID, "789?...'"},
    {WITH("/* none */"), MRT_DAMAGED, "JSON has no comments"},
    {WITH("'Bag': {'open': 1}"), MRT_INVALID, "expected true or false"},
    {WITH("'Bag': {'cache': 1}"), MRT_INVALID, "never saved"},
    {WITH("'Exact': {'code': 'four'}"), MRT_INVALID, "at most 3 bytes"},
    {WITH("'Exact': {'whole': 1.5}"), MRT_INVALID, "a whole number"},
    {WITH("'Exact': {'natural': 18446744073709551616}"), MRT_INVALID, "from 0 to 18446744073709551615"},
    {WITH("'Exact': {'real': 1e999}"), MRT_INVALID, "write 'inf' in quotes"},
    {WITH("'Exact': {'real': -Infinity}"), MRT_DAMAGED, "write '-inf', in quotes"},
    {WITH("'Pose': {'position': [1, 2]}"), MRT_INVALID, "expected a list of 3 numbers, found a list of 2"},
    {WITH("'Pose': {'rotation': [0, 0, 0, 0]}"), MRT_INVALID, "zero rotation"},
    {ENTITIES("{'label': 'a'}, {'label': 'a'}"), MRT_INVALID, "entities[2]: another entity has the label"},
    {ENTITIES("{'label': 'a', 'parent': 'b', 'children': [{'label': 'b'}]}"), MRT_INVALID,
     "its own ancestor"},
    {ENTITIES("{'label': 'a'}, {'links': {'Owner': ['a', 'a']}}"), MRT_INVALID, "a second parent in Owner"},
    {ENTITIES("{'label': 'a'}, {'suspended': {'Owner': 'a'}}"), MRT_INVALID, "can be suspended"},
    {ENTITIES("{'parent': 'b'}"), MRT_INVALID,
     "entities[1].parent: no entity in the scene has the label 'b'"},
    {ENTITIES("{'parent': 3}"), MRT_INVALID, "entities[1].parent: expected a label, found 3"},
    {ENTITIES("{'links': []}"), MRT_INVALID, "entities[1].links: expected an object, found a list of 0"},
    {ENTITIES("{'links': {'Stage': []}}"), MRT_INVALID,
     "entities[1].links: the schema has no hierarchy 'Stage'"},
    {ENTITIES("{'links': {'Owner': 1.5}}"), MRT_INVALID,
     "entities[1].links.Owner: expected a list of labels, found 1.5"},
    {ENTITIES("{'suspended': {'Owner': 'b'}}"), MRT_INVALID,
     "entities[1].suspended.Owner: no entity in the scene"},
    {ENTITIES("{'label': 'a', 'suspended': {'Scene': 'a'}}"), MRT_INVALID,
     "'a'.suspended.Scene: this hierarchy refuses loops"},
    {ENTITIES("{'children': {}}"), MRT_INVALID, "entities[1].children: expected a list, found an object"},
    {ENTITIES("{'label': ''}"), MRT_INVALID, "entities[1]: expected a label"},
    {ENTITIES("null"), MRT_INVALID, "entities[1]: expected an object, found null"},
    {WITH("'Frozen': true"), MRT_INVALID, "Frozen: expected {}, since a tag has no fields, found true"},
    {"{'version': 0}", MRT_INVALID, "version: expected a whole number from 1 on, found 0"},
    {"{'version': 1, 'hierarchy': 'Stage'}", MRT_INVALID, "hierarchy: expected the name of a hierarchy"},
    {"{'version': 1, 'pools': {'Mesh': []}}", MRT_INVALID, "pools.Mesh: expected an object of labels"},
    {"{'version': 1, 'singletons': {'View': {'fov': 'wide'}}}", MRT_INVALID, "singletons.View.fov: expected"},
    {WITH("'Exact': {'letter': 'xy'}"), MRT_INVALID, "letter: expected one ASCII character"},
    {WITH("'Exact': {'code': 7}"), MRT_INVALID, "code: expected a text"},
    {WITH("'Exact': {'single': 'nan:1'}"), MRT_INVALID, "single: expected a number"},
    {WITH("'Name': {'text': ['a', 0]}"), MRT_INVALID, "a string cannot hold a zero byte"},
    {WITH("'Lamp': []"), MRT_INVALID, "Lamp: expected an object"},
    {ENTITIES("{'pinned': ['Pose']}"), MRT_INVALID, "a transform that the entity has"},
    {ENTITIES(LAMP "," LAMP "," LAMP "," LAMP), MRT_FULL, "Lamp"},
};

LOOP_TEST(a_fault_is_named_and_changes_nothing, COUNT_OF(faults))
{
    LevelWorld *w = new_world();
    level_lamp_add(w, level_entity_create(w));
    level_mesh_insert(w, level_mesh_default());
    uint64_t hash = level_world_hash(w);
    assert_refused(load(w, json(faults[_i].text)), faults[_i].status);
    ck_assert_msg(strstr(errors.message, json(faults[_i].message)), "%s", errors.message);
    ck_assert(level_world_hash(w) == hash);
    level_world_destroy(w);
}

TEST(a_full_string_table_changes_nothing)
{
    LevelWorld *w = level_world_create(&(MrtWorldDesc){.string_bytes = 16, .on_error = record_error});
    level_string_intern(w, "old");
    uint64_t hash = level_world_hash(w);
    assert_refused(load(w, json(WITH("'Name': {'text': 'newer'}"))), MRT_FULL);
    ck_assert(level_world_hash(w) == hash);
    level_world_destroy(w);
}

TEST(a_count_of_one_is_singular)
{
    LevelWorld *w = new_world();
    assert_ok(load(w, json("{'version': 1, 'pools': {'Mesh': {'a': {}, 'b': {}, 'c': {}, 'd': {}}}}")));
    assert_refused(load(w, json("{'version': 1, 'pools': {'Mesh': {'a': {}}}}")), MRT_FULL);
    assert_said("it has 1 value, and");
    level_world_destroy(w);
}

TEST(bad_arguments_are_refused)
{
    LevelWorld *w = new_world();
    char text[9];
    MrtEntity dead = {3, 1};
    assert_refused(level_world_load_json_with(w, &(MrtJsonLoadDesc){.text = json(WITH("")), .parent = dead}),
                   MRT_DEAD);
    assert_refused(level_world_load_json(w, "absent.json"), MRT_IO);
    assert_refused(level_world_load_json(w, NULL), MRT_INVALID);
    assert_refused(level_world_save_json(w, "absent/scene.json"), MRT_IO);
    assert_refused(level_world_save_json_with(w, &(MrtJsonSaveDesc){.text = text, .size = 9}), MRT_FULL);
    assert_refused(level_world_save_json_with(w, &(MrtJsonSaveDesc){.root = dead}), MRT_DEAD);
    assert_refused(level_world_save_json_with(w, &(MrtJsonSaveDesc){.hierarchy = "Stage"}), MRT_INVALID);
    ck_assert_uint_eq(level_entity_count(w), 0);
    level_world_destroy(w);
}

TEST(a_long_path_leaves_room_for_the_cause)
{
    LevelWorld *w = new_world();
    char path[2000] = "";
    for (size_t i = 0; i + 1 < sizeof path; i++)
        path[i] = i % 8 == 7 ? '/' : 'a';
    assert_refused(level_world_load_json(w, path), MRT_IO);
    assert_said(strerror(ENOENT));
    assert_refused(level_world_save_json(w, path), MRT_IO);
    assert_said(strerror(ENOENT));
    level_world_destroy(w);
}

TEST(a_struct_is_no_type_of_a_scene)
{
    LevelWorld *w = new_world();
    assert_refused(load(w, json("{'version': 1, 'pools': {'Slot': {}}}")), MRT_INVALID);
    ck_assert_str_eq(errors.message, json("cannot load a scene: pools: the schema has no pool 'Slot'"));
    level_world_destroy(w);
}
