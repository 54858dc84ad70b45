/* Scenes that hold what the schema no longer has a place for. */
#include <stdio.h>

#include "camp_fixture.h"
#include "flat.h"

static char told[1024];

static void note_drop(const MrtDrop *drop, void *context)
{
    size_t used = strlen(context);
    require(strncmp(drop->message, drop->type, strlen(drop->type)) == 0);
    (void)snprintf((char *)context + used, sizeof told - used, "%s%s/%s", used ? " " : "", drop->type,
                   drop->field);
}

static MrtJsonLoadDesc dropping(const char *text)
{
    told[0] = '\0';
    return (MrtJsonLoadDesc){.text = json(text), .on_drop = note_drop, .context = told};
}

#define SCENE(keys) "{'version': 2, " keys "}"
#define TWICE(keys) SCENE("'entities': [{" keys "}, {" keys "}]")
#define WITH(components) TWICE("'components': {" components "}")

static const struct {
    const char *old, *kept, *told;
} changes[] = {
    {WITH("'Gone': {'x': 1}, 'Frozen': {}"), WITH("'Frozen': {}"), "Gone/"},
    {WITH("'View': {}, 'Frozen': {}"), WITH("'Frozen': {}"), "View/"},
    {WITH("'Light': {'a': [], 'radius': 2, 'b\\n': 1}"), WITH("'Lamp': {'radius': 2}"), "Lamp/a Lamp/b?"},
    {WITH("'Bag': {'cache': 1, 'open': true}"), WITH("'Bag': {'open': true}"), "Bag/cache"},
    {WITH("'Bag': {'slots': [{'x': 1}, {'x': 2, 'count': 3}]}"), WITH("'Bag': {'slots': [{}, {'count': 3}]}"),
     "Bag/slots[].x"},
    {WITH("'Bag': {'slots': [{}, {}, {'count': 3}, {}]}"), WITH("'Bag': {'slots': [{}, {}, {'count': 3}]}"),
     "Bag/slots"},
    {WITH("'Exact': {'code': 'ab\xc3\xa9'}"), WITH("'Exact': {'code': 'ab'}"), "Exact/code"},
    {WITH("'Frozen': {'since': 3}"), WITH("'Frozen': {}"), "Frozen/since"},
    {WITH("'Pose': {'degrees': 3}"), WITH("'Pose': {}"), "Pose/degrees"},
    {WITH("'Lamp': {'mood': 'sad|angry'}"), WITH("'Lamp': {'mood': 'angry'}"), "Lamp/mood"},
    {TWICE("'base': 'Beacon', 'components': {'Lamp': {'mood': 'sad'}}"), TWICE("'base': 'Beacon'"),
     "Lamp/mood"},
    {SCENE("'singletons': {'Gone': {}, 'View': {'x': 1, 'fov': 9}}"),
     SCENE("'singletons': {'View': {'fov': 9}}"), "Gone/ View/x"},
    {SCENE("'pools': {'Gone': {'a': {}}, 'Mesh': {'a': {'x': 1}}}"), SCENE("'pools': {'Mesh': {'a': {}}}"),
     "Gone/ Mesh/x"},
    {TWICE("'components': {'Gone': {}, 'Bag': {}, 'Pose': {}}, 'pinned': ['Gone', 'Bag', 'Pose']"),
     TWICE("'components': {'Bag': {}, 'Pose': {}}, 'pinned': ['Pose']"), "Gone/ Bag/"},
    {SCENE("'entities': [{'label': 'a'}, {'links': {'Gone': ['a'], 'Owner': ['a']}, 'suspended': {'Gone': "
           "'a'}}]"),
     SCENE("'entities': [{'label': 'a'}, {'links': {'Owner': ['a']}}]"), "Gone/"},
    {SCENE("'entities': [{'label': 'a', 'suspended': {'Scene': 'a'}}]"), SCENE("'entities': [{}]"), "Scene/"},
    {SCENE("'hierarchy': 'Gone', 'entities': [{'label': 'a', 'children': [{}]}, {'parent': 'a'}]"),
     SCENE("'entities': [{}, {}, {}]"), "Gone/"},
    {SCENE("'hierarchy': 'Gone', 'entities': [{}]"), SCENE("'entities': [{}]"), ""},
};

LOOP_TEST(with_on_drop_the_rest_loads_and_each_loss_is_told_once, COUNT_OF(changes))
{
    LevelWorld *w = new_world(), *expected = new_world();
    assert_refused(load(w, json(changes[_i].old)), MRT_INVALID);
    assert_ok(load(expected, json(changes[_i].kept)));
    MrtJsonLoadDesc desc = dropping(changes[_i].old);
    assert_ok(level_world_load_json_with(w, &desc));
    ck_assert_str_eq(told, changes[_i].told);
    ck_assert_uint_eq(level_world_hash(w), level_world_hash(expected));
    level_world_destroy(expected);
    level_world_destroy(w);
}

static const char *const faults[] = {
    WITH("'Gone': {}, 'Lamp': {'radius': 'wide'}"),
    WITH("'Gone': {}, 'Lamp': {'mood': 'calm,angry'}"),
    WITH("'Gone': {}, 'Lamp': {'mesh': 'absent'}"),
    WITH("'Gone': {}, 'Pose': {'position': [1, 2, 3, 4]}"),
    TWICE("'base': 'Gone'"),
    TWICE("'childern': []"),
};

LOOP_TEST(other_faults_are_still_refused_and_nothing_is_told, COUNT_OF(faults))
{
    LevelWorld *w = new_world();
    MrtJsonLoadDesc desc = dropping(faults[_i]);
    assert_refused(level_world_load_json_with(w, &desc), MRT_INVALID);
    ck_assert(told[0] == '\0' && level_entity_count(w) == 0);
    level_world_destroy(w);
}

TEST(entities_whose_hierarchy_is_gone_go_under_the_parent_of_the_load)
{
    LevelWorld *w = new_world();
    MrtJsonLoadDesc desc = dropping(SCENE("'hierarchy': 'Gone', 'entities': [{'children': [{}]}]"));
    desc.parent = level_entity_create(w);
    assert_ok(level_world_load_json_with(w, &desc));
    ck_assert_uint_eq(level_scene_child_count(w, desc.parent), 2);
    level_world_destroy(w);
}

TEST(a_schema_may_lose_all_its_hierarchies_and_transforms)
{
    FlatWorld *w = flat_world_create(&(MrtWorldDesc){.on_error = record_error});
    const char *old[] = {SCENE("'hierarchy': 'Scene', 'entities': [{'children': [{}]}]"),
                         TWICE("'links': {'Scene': []}"), TWICE("'suspended': {'Scene': 'a'}"),
                         TWICE("'components': {'Pose': {}}, 'pinned': ['Pose']")};
    for (size_t i = 0; i < COUNT_OF(old); i++) {
        assert_refused(flat_world_load_json_with(w, &(MrtJsonLoadDesc){.text = json(old[i])}), MRT_INVALID);
        MrtJsonLoadDesc desc = dropping(old[i]);
        assert_ok(flat_world_load_json_with(w, &desc));
        ck_assert_str_eq(told, i < 3 ? "Scene/" : "Pose/");
        ck_assert_uint_eq(flat_entity_count(w), 2 * (i + 1));
    }
    flat_world_destroy(w);
}
