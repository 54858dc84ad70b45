/* A [label] field keeps the labels of a scene. */
#include "camp_fixture.h"
#include "town.h"

static TownWorld *w;

static void set_up(void)
{
    w = town_world_create(&(MrtWorldDesc){.on_error = record_error});
}

static void tear_down(void)
{
    town_world_destroy(w);
}

FIXTURE(set_up, tear_down);

static MrtStatus load_town(TownWorld *town, const char *text)
{
    return town_world_load_json_with(town, &(MrtJsonLoadDesc){.text = json(text)});
}

static const char *town_scene(const TownWorld *town, bool all_fields)
{
    static char text[4096];
    assert_ok(town_world_save_json_with(
        town, &(MrtJsonSaveDesc){.text = text, .size = sizeof text, .all_fields = all_fields}));
    return condensed(text);
}

static const char *name_at(uint32_t index)
{
    const TownName *name = town_name_get(w, (MrtEntity){.index = index, .generation = 1});
    return name ? town_string_text(w, name->text) : "none";
}

#define SCENE(keys) "{'version':2,'hierarchy':'Scene'," keys "}"

static const char by_hand[] =
    SCENE("'pools':{'Mesh':{'knight':{},'horse':{'size':2}},'Sound':{'Sound#1':{}}},'entities':["
          "{'label':'gate','children':[{'label':'door#2','components':{'Name':{'rank':3}}}]},"
          "{'components':{'Guard':{'watches':'gate','mesh':'horse'}}}]");

TEST(a_scene_is_saved_with_the_labels_that_it_was_loaded_with)
{
    assert_ok(load_town(w, by_hand));
    ck_assert_str_eq(name_at(0), "gate");
    ck_assert_str_eq(name_at(1), "door#2");
    ck_assert_str_eq(name_at(2), "none");
    ck_assert_str_eq(town_mesh_get(w, town_guard_get(w, (MrtEntity){2, 1})->mesh)->name, "horse");
    ck_assert_str_eq(town_scene(w, false), by_hand);
    ck_assert_ptr_nonnull(
        strstr(town_scene(w, true), "'label':'gate','components':{'Name':{'rank':0,'text':'gate'}}"));
}

TEST(a_field_that_the_scene_sets_wins_and_a_label_wins_over_a_base)
{
    assert_ok(load_town(w, SCENE("'entities':[{'label':'a','components':{'Name':{'text':'b'}}},"
                                 "{'label':'c','components':{'Title':{'words':''}}},"
                                 "{'label':'d','base':'a'},{'base':'d'},{'label':'#e'}]")));
    const char *names[] = {"b", "", "d", "d", "none"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(name_at(i), names[i]);
}

TEST(what_cannot_be_a_label_is_written_as_a_field)
{
    const char *names[] = {"orc", "orc", "#orc", "", "caf\xe9", NULL};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        MrtEntity e = town_entity_create(w);
        town_guard_add(w, e)->watches = e;
        if (names[i])
            town_name_add(w, e)->text = town_string_intern(w, names[i]);
    }
    const TownMesh meshes[] = {{"a", 1}, {"a", 2}, {"", 3}, {{'n', 'o', 'e', 'n', 'd', 'i', 'n', 'g'}, 4}};
    for (size_t i = 0; i < COUNT_OF(meshes); i++)
        town_mesh_insert(w, meshes[i]);
    const char *text = town_scene(w, false);
    ck_assert_ptr_nonnull(strstr(text, "{'label':'orc','components':{'Guard':{'watches':'orc'}}},"
                                       "{'label':'#orc','components':{'Name':{'text':'orc'},"));
    TownWorld *twin = town_world_create(NULL);
    assert_ok(load_town(twin, text));
    ck_assert_uint_eq(town_name_count(twin), 5);
    town_world_destroy(w);
    w = twin;
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(name_at(i), names[i] ? names[i] : "none");
    for (uint32_t i = 0; i < COUNT_OF(meshes); i++)
        ck_assert_mem_eq(town_mesh_get(w, (TownMeshKey){i, 1})->name, meshes[i].name, sizeof meshes->name);
}

TEST(a_label_too_long_for_its_field_is_refused)
{
    assert_refused(load_town(w, SCENE("'pools':{'Mesh':{'champion':{}}}")), MRT_INVALID);
    assert_said(json("pools.Mesh.'champion'.name: expected a text of at most 7 bytes"));
}
