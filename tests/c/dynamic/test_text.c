/* Getting and setting fields as text. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

FIXTURE(set_up, tear_down);

// `shown` is NULL if it is the text itself.
static const struct {
    const char *type, *path, *text, *shown;
} accepted[] = {
    {"Body", "position.y", " 2.5 ", "2.5"},
    {"Body", "position", "{.z = 3}", "{0, 0, 3}"},
    {"Body", NULL, "{{1, 2, 3}, 4,}", "{.position = {1, 2, 3}, .mass = 4}"},
    {"Numbers", "flag", "0", "false"},
    {"Numbers", "letter", "255", NULL},
    {"Numbers", "tiny", "+1e2", "100"},
    {"Numbers", "byte", "0xFe", "254"},
    {"Numbers", "byte", "-0", "0"},
    {"Numbers", "wide", "9007199254740993", NULL},
    {"Numbers", "huge", "18446744073709551614", NULL},
    {"Numbers", "single", "-0", NULL},
    {"Numbers", "single", ".5E+1", "5"},
    {"Numbers", "single", "-inf", NULL},
    {"Numbers", "single", "nan:ffc00001", NULL},
    {"Numbers", "real", "nan", NULL},
    {"Numbers", "extended", "1.5", NULL},
    {"Numbers", "grid[1][2]", "-7", NULL},
    {"Numbers", "grid[1]", "{9}", "{9, 5, 6}"},
    {"Numbers", "matrix.m[15]", "2", NULL},
    {"Numbers", "names[1]", "é", NULL},
    {"Numbers", "names", "{\"\\t\", \"\\101\"}", "{\"\\011\", \"A\"}"},
    {"Numbers", "pointer", "<pointer>", NULL},
    {"Mind", "mood", "cross", "angry"},
    {"Mind", "mood", "-7", NULL},
    {"Mind", "layers", "water | 2", "air|water"},
    {"Mind", "layers", "9", NULL},
    {"Mind", "target", "3:1", "entity 3:1"},
    {"Mind", "target", "null", NULL},
    {"Mind", "mesh", "Mesh 5:3", NULL},
    {"Mind", "name", " \"as\" {it} is\\ ", NULL},
    {"Mind", "name", "", NULL},
    {"Bag", "items[1].count", "8", NULL},
    {"Bag", "items", "{{\"a\"}, {}, {.count = 3}}",
     "{{.kind = \"a\", .count = 2}, {.kind = \"\", .count = 5}, {.kind = \"\", .count = 3}}"},
    {"Bag", "owner", "1234567", NULL},
    {"Order", "as.tour[3]", "6", NULL},
    {"Order", "", "{.as = {.say = \"hi\"}, .kind = say}", "{.as = {.say = \"hi\"}, .stops = 4, .kind = say}"},
    {"Large", "numbers[1022]", "1", NULL},
    {"Badge", "number", "7", NULL},
    {"Pose", "position.x", "4", NULL},
    {"Faded", "opacity", "0.25", NULL},
    {"Path", "[0].y", "8", NULL},
    {"Path", "", "{{.y = 3}, {4, 5}}", "{{1, 3}, {4, 5}}"},
    {"Path", "", "{}", NULL},
    {"Cargo", "[0].kind", "ore", NULL},
    {"Words", "[0]", "one", NULL},
    {"Words", "", "{\"a,\", \"}\\\"\"}", NULL},
};

TEST(text_is_read_and_shown)
{
    MrtWorld *original = mrt_world_create_like(w, NULL);
    assert_ok(mrt_world_copy(original, w));
    for (size_t i = 0; i < COUNT_OF(accepted); i++) {
        ck_assert_msg(set_text(chief, accepted[i].type, accepted[i].path, accepted[i].text) == MRT_OK, "%s",
                      errors.message);
        assert_text(chief, accepted[i].type, accepted[i].path,
                    accepted[i].shown ? accepted[i].shown : accepted[i].text);
        ck_assert_pstr_eq(mrt_world_validate(w), NULL);
        assert_ok(mrt_world_copy(w, original));
    }
    mrt_world_destroy(original);
}

static const struct {
    const char *type, *path, *text, *said;
} refused[] = {
    {"Body", "speed", "1", "cannot set Body.speed: Body has no field \"speed\""},
    {"Body", "position.w", "1", "vec3 has no field \"w\""},
    {"Body", "position[0]", "1", "expected '.' and the name of a field"},
    {"Body", "mass.x", "1", "expected the end of the path, found \".x\""},
    {"Body", "mass", "1,5", "expected the end of the text, found \",5\""},
    {"Body", "mass", "", "found nothing"},
    {"Body", "mass", "1e", "expected a number that a float can hold, found \"1e\""},
    {"Body", "mass", "1e39", "a float can hold"},
    {"Body", "mass", NULL, "the text is NULL"},
    {"Body", "position", "1", "expected '{'"},
    {"Body", "position", "{1, 2", "expected ',' or '}'"},
    {"Body", "position", "{1, 2, 3, 4}", "vec3 has no field after z"},
    {"Body", "position", "{.x 1}", "expected '='"},
    {"Numbers", "flag", "2", "true or false"},
    {"Numbers", "tiny", "128", "from -128 to 127"},
    {"Numbers", "byte", "1.5", "a whole number from 0 to 255"},
    {"Numbers", "wide", "9007199254740993.0", "a whole number"},
    {"Numbers", "huge", "18446744073709551616", "a whole number"},
    {"Numbers", "real", "1e999999999999999999999", "a double can hold"},
    {"Numbers", "grid[2]", "{}", "there are 2 elements"},
    {"Numbers", "grid[-1]", "{}", "an index such as [0]"},
    {"Numbers", "grid[18446744073709551616]", "{}", "past the end"},
    {"Numbers", "grid[0]", "{1, 2, 3, 4}", "there are 4 elements, and grid holds 3"},
    {"Numbers", "pointer", "0x1000", "pointer is a pointer, which has no text"},
    {"Mind", "mood", "sad", "expected a value of Mood, found \"sad\""},
    {"Mind", "layers", "air|", "a value of Layers"},
    {"Mind", "target", "Mesh 0:1", "null or a handle such as \"entity 3:1\""},
    {"Mind", "target", "4294967296:1", "null or a handle"},
    {"Mind", "", "{.name = new}", "a text in quotes"},
    {"Mind", "", "{.name = \"new\", .mood = \033[2J}", "found \"?[2J}\""},
    {"Mind", "", "{.name = \"new", "a closing quote"},
    {"Mind", "", "{.name = \"\\0\"}", "an escape"},
    {"Mind", "", "{.name = \"\\", "an escape"},
    {"Bag", "items[2].count", "1", "there are 2 elements"},
    {"Bag", "used", "5", "used counts items, so it must be from 0 to 4"},
    {"Bag", "", "{.used = -1}", "from 0 to 4"},
    {"Bag", "owner", "12345678", "the text has 8 bytes, and owner holds 7"},
    {"Order", "as.move.x", "1", "move is not live, as kind selects another member"},
    {"Order", "as", "{.say = \"new\"}", "say is not live"},
    {"Order", "kind", "patrol", "stops counts patrol, so it must be from 0 to 2"},
    {"Pose", "rotation", "{0, 0, 0, 0}", "Pose"},
    {"Path", "[1].x", "1", "cannot set Path[1].x: the index is past the end, as there is 1 element"},
    {"Path", "x", "1", "an index such as [0]"},
    {"Words", "", "{\"new\"} x", "the end of the text"},
    {"Disabled", "", "{}", "it has no fields"},
};

TEST(bad_text_is_explained_and_changes_nothing)
{
    uint64_t hash = mrt_world_hash(w);
    MrtTick tick = mrt_world_tick(w);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        set_circumstances(refused[i].said);
        require(set_text(chief, refused[i].type, refused[i].path, refused[i].text) == MRT_INVALID);
        assert_said(refused[i].said);
        require(claim_error(MRT_INVALID) && mrt_same(errors.entity, chief) && mrt_world_hash(w) == hash);
    }
    ck_assert(!mrt_entity_changed(w, chief, id("Body"), tick) &&
              !mrt_entity_changed(w, chief, id("Path"), tick));
}

TEST(a_refusal_by_the_world_keeps_no_new_string)
{
    assert_ok(mrt_entity_add(w, cub, id("Badge")));
    uint64_t hash = mrt_world_hash(w);
    assert_refused(set_text(cub, "Badge", "", "{.title = \"new\", .number = 42}"), MRT_TAKEN);
    ck_assert(mrt_world_hash(w) == hash && mrt_string_find(w, "new") == 0);
    char many[400] = "{";
    for (size_t i = 0; i < 65; i++)
        memcpy(many + 1 + 3 * i, "{},}", sizeof "{},}");
    assert_refused(set_text(chief, "Path", "", many), MRT_FULL);
}

TEST(a_refused_text_takes_back_its_own_strings_and_no_others)
{
    assert_ok(mrt_entity_add(w, cub, id("Words")));
    for (int i = 0; i < 200; i++) {
        char kept[16];
        (void)snprintf(kept, sizeof kept, "word %d", i);
        ck_assert(mrt_string_intern(w, kept) != 0);
        assert_refused(set_text(cub, "Words", "", "{\"one\", \"two\", \"three\", 4}"), MRT_INVALID);
        require(mrt_string_find(w, "one") == 0 && mrt_string_find(w, "three") == 0 && !mrt_world_validate(w));
    }
}

// The cub gets each of the chief's values by way of its text, starting from other counts and tags.
TEST(every_value_round_trips)
{
    MrtWorld *expected = mrt_world_create_like(w, NULL);
    assert_ok(set_text(chief, "Badge", "number", "0"));
    MrtId ids[32];
    size_t count = mrt_entity_types(w, chief, ids, COUNT_OF(ids)), with_values = 0;
    for (size_t i = 0; i < count; i++) {
        const MrtType *type = mrt_world_type(w, ids[i]);
        if (type->role == MRT_ROLE_TAG)
            continue;
        assert_ok(mrt_entity_add(w, cub, ids[i]));
        assert_ok(mrt_world_copy(expected, w));
        assert_ok(mrt_entity_set(expected, cub, ids[i], mrt_entity_get(w, chief, ids[i])));
        assert_ok(set_text(cub, type->name, NULL, text_of(chief, type->name, NULL)));
        assert_ok(set_text(chief, type->name, NULL, text_of(chief, type->name, NULL)));
        MrtDifference difference;
        ck_assert_msg(!mrt_world_differs(w, expected, &difference), "%s", difference.message);
        with_values++;
    }
    ck_assert_uint_eq(with_values, 14);
    mrt_world_destroy(expected);
}

TEST(any_bits_of_a_float_round_trip)
{
    const MrtType *type = mrt_world_type(w, id("Numbers"));
    char *from = mrt_entity_edit(w, chief, id("Numbers"));
    assert_ok(mrt_entity_add(w, cub, id("Numbers")));
    const char *to = mrt_entity_get(w, cub, id("Numbers"));
    Random random = {1};
    for (int i = 0; i < 4000; i++) {
        const MrtField *field = mrt_type_field(type, i % 2 ? "single" : "real");
        for (size_t byte = 0; byte < field->size; byte++)
            from[field->offset + byte] = (char)random_below(&random, 256);
        require(set_text(cub, "Numbers", field->name, text_of(chief, "Numbers", field->name)) == MRT_OK);
        require(memcmp(from + field->offset, to + field->offset, field->size) == 0);
    }
}

TEST(what_has_no_exact_text_stays_if_its_text_does)
{
    const MrtType *type = mrt_world_type(w, id("Numbers"));
    char *value = mrt_entity_edit(w, chief, id("Numbers")), *before = malloc(type->size);
    *(long double *)(void *)(value + mrt_type_field(type, "extended")->offset) = 1.0L / 3;
    *(void **)(void *)(value + mrt_type_field(type, "pointer")->offset) = before;
    memcpy(value + mrt_type_field(type, "raw")->offset, (char[]){'a', 0, 'b', 'c'}, 4);
    memset(value + mrt_type_field(type, "names")->offset, 'x', 4);
    memcpy(before, value, type->size);
    assert_ok(set_text(chief, "Numbers", "", text_of(chief, "Numbers", "")));
    ck_assert_mem_eq(value, before, type->size);
    free(before);
}

TEST(what_becomes_live_starts_at_its_default)
{
    assert_ok(set_text(chief, "Bag", "used", "1"));
    assert_ok(set_text(chief, "Bag", "used", "2"));
    assert_text(chief, "Bag", "items[1]", "{.kind = \"\", .count = 1}");
    assert_ok(set_text(chief, "Order", "kind", "move"));
    assert_text(chief, "Order", "as", "{.move = {1, 2}}");
    assert_ok(set_text(chief, "Order", "as.move.x", "5"));
    assert_ok(set_text(chief, "Order", "kind", "move"));
    assert_text(chief, "Order", "as.move", "{5, 2}");
    assert_ok(set_text(chief, "Order", "kind", "say"));
    assert_text(chief, "Order", "as.say", "");
    assert_ok(set_text(cub, "Order", "as.patrol", "{3, 4}"));
    assert_text(cub, "Order", "stops", "2");
}

TEST(a_set_marks_changes_and_keeps_indexes_and_transforms_right)
{
    MrtTick tick = mrt_world_tick(w);
    assert_ok(set_text(chief, "Body", "mass", "2"));
    assert_ok(set_text(chief, "Path", "[0].x", "2"));
    ck_assert(mrt_entity_changed(w, chief, id("Body"), tick) &&
              mrt_entity_changed(w, chief, id("Path"), tick));
    ck_assert(!mrt_entity_changed(w, cub, id("Body"), tick));
    assert_ok(set_text(chief, "Badge", "team", "blue"));
    assert_same(mrt_index_find(w, id("Badge"), "team", "blue"), chief);
    assert_ok(mrt_entity_add(w, cub, id("Faded")));
    assert_ok(set_text(chief, "Faded", "opacity", "0.5"));
    ck_assert(*(const float *)mrt_transform_world(w, cub, id("Faded")) == 0.5f);
}

TEST(singletons_pools_links_and_events_have_text)
{
    char text[64];
    assert_ok(mrt_singleton_set_text(w, id("Clock"), "label", "noon"));
    mrt_singleton_get_text(w, id("Clock"), NULL, text, sizeof text);
    ck_assert_str_eq(text, "{.frame = 11, .label = \"noon\"}");
    MrtKey key = mrt_pool_insert(w, id("Mesh"), NULL);
    assert_ok(mrt_pool_set_text(w, id("Mesh"), key, "path", "a.glb"));
    mrt_pool_get_text(w, id("Mesh"), key, "", text, sizeof text);
    ck_assert_str_eq(text, "{.triangles = 12, .path = \"a.glb\"}");
    assert_ok(mrt_relation_set_text(w, id("Likes"), chief, cub, "amount", "0.125"));
    mrt_relation_get_text(w, id("Likes"), chief, cub, "amount", text, sizeof text);
    ck_assert_str_eq(text, "0.125");
    mrt_value_get_text(w, mrt_world_type(w, id("Hit")), mrt_world_get_event(w, id("Hit"), 0), "damage", text,
                       sizeof text);
    ck_assert_str_eq(text, "9");
}

TEST(getting_is_as_snprintf)
{
    char text[4] = "old";
    ck_assert_uint_eq(mrt_entity_get_text(w, chief, id("Mind"), "layers", NULL, 0), strlen("ground|water"));
    ck_assert_uint_eq(mrt_entity_get_text(w, chief, id("Mind"), "layers", text, sizeof text), 12);
    ck_assert_str_eq(text, "gro");
    assert_fails(mrt_entity_get_text(w, chief, id("Mind"), "x", text, sizeof text) == 0, MRT_INVALID);
    ck_assert_str_eq(text, "");
}

TEST(the_locale_has_no_say)
{
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, COMMA_LOCALE));
    assert_ok(set_text(chief, "Body", "position", "{1.5,2,0.25}"));
    assert_text(chief, "Body", "position", "{1.5, 2, 0.25}");
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "C"));
}

// Pieces of good text, cut and joined at random.
TEST(mangled_text_is_refused_or_gives_a_valid_world)
{
    static const char *const types[] = {"Mind", "Bag", "Order", "Numbers", "Cargo", "Words", "Pose"};
    static const char noise[] = "{},.=\"\\|[]0-9 e:";
    Random random = {2};
    int refusals = 0;
    for (int round = 0; round < 1500; round++) {
        const char *type = types[random_below(&random, COUNT_OF(types))];
        char text[4096];
        uint32_t length = (uint32_t)snprintf(text, sizeof text, "%s", text_of(chief, type, NULL));
        for (uint32_t edits = 1 + random_below(&random, 2); edits != 0; edits--)
            text[random_below(&random, length)] = noise[random_below(&random, sizeof noise)];
        uint64_t hash = mrt_world_hash(w);
        MrtStatus status = set_text(chief, type, NULL, text);
        set_circumstances(type);
        require(claim_error(status) &&
                (status == MRT_OK ? !mrt_world_validate(w) : mrt_world_hash(w) == hash));
        refusals += status != MRT_OK;
    }
    ck_assert(refusals > 100 && refusals < 1450);
}
