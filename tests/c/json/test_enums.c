/* A scene holds the names of enums, so that it means the same after they are reordered. */
#include <limits.h>
#include <stdio.h>

#include "camp_fixture.h"

static CampWorld *w;

static void set_up(void)
{
    w = new_camp();
}

static void tear_down(void)
{
    camp_world_destroy(w);
}

FIXTURE(set_up, tear_down);

static MrtStatus load_layers(const char *value)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{'version': 2, 'singletons': {'Rules': {'layers': %s}},"
                   " 'entities': [{'components': {'Body': {'layers': %s, 'each': ['water', %s]}}}]}",
                   value, value, value);
    return load_camp(w, text);
}

static const struct {
    const char *given;
    int value;
    const char *written;
} spellings[] = {
    {"'air|water'", 6, "'air|water'"},
    {"' water | sky '", 6, "'air|water'"},
    {"['water', 'air']", 6, "'air|water'"},
    {"6", 6, "'air|water'"},
    {"'wet_land|air'", 7, "'ground|air|water'"},
    {"'ground|water'", 5, "'wet_land'"},
    {"['top', 'ground']", INT_MIN + 1, "'ground|top'"},
    {"[]", 0, "0"},
    {"9", 9, "9"},
};

LOOP_TEST(flags_are_read_and_written_by_name, COUNT_OF(spellings))
{
    assert_ok(load_layers(spellings[_i].given));
    ck_assert_int_eq(camp_rules_get(w)->layers, spellings[_i].value);
    char expected[256];
    const char *written = spellings[_i].written;
    (void)snprintf(expected, sizeof expected,
                   "'layers':%s}},'entities':[{'components':{'Body':{'layers':%s,'each':['water',%s]}}}]}",
                   written, written, written);
    ck_assert_ptr_nonnull(strstr(camp_scene(w, (MrtJsonSaveDesc){0}), expected));
}

static const char *const misspellings[] = {"''",         "'air|'",     "'|air'",     "'air water'",
                                           "'air|fire'", "'ai'",       "['air', 1]", "[['air']]",
                                           "1.5",        "4294967296", "null"};

LOOP_TEST(other_spellings_are_refused, COUNT_OF(misspellings))
{
    assert_refused(load_layers(misspellings[_i]), MRT_INVALID);
    assert_said("Rules.layers: expected one of ground, air, water");
}

TEST(an_enum_is_left_out_only_if_the_schema_states_its_default)
{
    require(camp_plot_add(w, camp_entity_create(w)));
    camp_seed_insert(w, camp_seed_default());
    ck_assert_str_eq(camp_scene(w, (MrtJsonSaveDesc){0}),
                     "{'version':2,'hierarchy':'Stack','singletons':{'Rules':{'kind':'tree'}},"
                     "'pools':{'Seed':{'Seed#1':{'kind':'tree'}}},'entities':[{'components':{'Plot':"
                     "{'bare':'tree','row':['rock','tree','tree'],'prop':{'kind':'tree'}}}}]}");
}
