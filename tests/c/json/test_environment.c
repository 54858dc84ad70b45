/* One scene as editors save it, under another locale, and in worlds with other sources of memory. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

static const char clean[] = "{\n"
                            " 'version': 1,\n"
                            " 'pools': {'Mesh': {'rosé': {'path': 'modèles/rosé.glb'}}},\n"
                            " 'entities': [{'label': 'Zoë', 'components': {\n"
                            "  'Name': {'text': 'café'},\n"
                            "  'Lamp': {'radius': 1234.5, 'mesh': 'rosé'},\n"
                            "  'Pose': {'position': [0.25, -1.5e-7, 1000]}}}]\n"
                            "}\n";

static LevelWorld *w, *reference;

static void set_up(void)
{
    w = new_world();
    reference = new_world();
    assert_ok(load(reference, json(clean)));
}

static void tear_down(void)
{
    level_world_destroy(w);
    level_world_destroy(reference);
}

FIXTURE(set_up, tear_down);

static MrtStatus load_as_file(const void *bytes, size_t size)
{
    write_file("scène 場面.json", bytes, size);
    MrtStatus status = level_world_load_json(w, "scène 場面.json");
    ck_assert_int_eq(remove("scène 場面.json"), 0);
    return status;
}

static const struct {
    const char *start, *from, *to;
} habits[] = {{"", "\n", "\r\n"},  {"", "\n", "\r"},        {"", "\n", ""},
              {"", " ", "\t"},     {"\n\n", "\n", " \n\n"}, {"\xef\xbb\xbf", "\n", "\r\n"},
              {"", "é", "\\u00e9"}};

LOOP_TEST(an_editors_habits_change_nothing, COUNT_OF(habits))
{
    char text[1024];
    int length = snprintf(text, sizeof text, "%s", habits[_i].start);
    size_t step = strlen(habits[_i].from);
    for (const char *next = json(clean); *next;) {
        bool found = strncmp(next, habits[_i].from, step) == 0;
        length += snprintf(text + length, sizeof text - (size_t)length, "%.*s", found ? 8 : 1,
                           found ? habits[_i].to : next);
        next += found ? step : 1;
    }
    assert_ok(load_as_file(text, (size_t)length));
    ck_assert_uint_eq(level_world_hash(w), level_world_hash(reference));
}

static const struct {
    size_t width;
    bool big_endian, marked;
    const char *cause;
} encodings[] = {{1, false, false, "it may be in Latin-1"}, {2, false, false, "it is in UTF-16"},
                 {2, false, true, "it is in UTF-16"},       {2, true, false, "it is in UTF-16"},
                 {2, true, true, "it is in UTF-16"},        {4, false, false, "it is in UTF-32"},
                 {4, false, true, "it is in UTF-32"},       {4, true, false, "it is in UTF-32"},
                 {4, true, true, "it is in UTF-32"}};

LOOP_TEST(another_encoding_is_named, COUNT_OF(encodings))
{
    unsigned char bytes[4 * sizeof clean];
    size_t size = 0, width = encodings[_i].width;
    const unsigned char *next = (const unsigned char *)json(clean);
    for (bool mark = encodings[_i].marked; *next; mark = false) {
        uint32_t code = mark ? 0xfeff : *next++;
        if (code == 0xc3) // All the scene's accents start so in UTF-8.
            code = *next++ + 0x40u;
        for (size_t i = 0; i < width; i++)
            bytes[size++] = (unsigned char)(code >> 8 * (encodings[_i].big_endian ? width - 1 - i : i));
    }
    assert_refused(load_as_file(bytes, size), MRT_DAMAGED);
    assert_said(encodings[_i].cause);
    assert_said("save the file as UTF-8");
}

TEST(a_decimal_comma_changes_nothing)
{
    char dump[512], usual_dump[512], *usual_text = scene_of(reference, MRT_NULL);
    level_entity_dump(reference, labelled("Zoë"), usual_dump, sizeof usual_dump);
    use_decimal_comma();
    assert_ok(load(w, json(clean)));
    ck_assert_uint_eq(level_world_hash(w), level_world_hash(reference));
    char *text = scene_of(w, MRT_NULL);
    level_entity_dump(w, labelled("Zoë"), dump, sizeof dump);
    ck_assert_str_eq(text, usual_text);
    ck_assert_str_eq(dump, usual_dump);
    ck_assert(strstr(text, "1234.5") && strstr(dump, "1234.5"));
    (void)setlocale(LC_NUMERIC, "C");
    free(text);
    free(usual_text);
}

static size_t block_count, live_bytes;

static void *allocate(size_t size, void *refusing)
{
    if (*(bool *)refusing)
        return NULL;
    block_count++;
    live_bytes += size;
    return malloc(size);
}

static void release(void *block, size_t size, void *context)
{
    (void)context;
    live_bytes -= size;
    free(block);
}

static void assert_like_reference(const LevelWorld *world)
{
    char *text = scene_of(world, MRT_NULL), *expected = scene_of(reference, MRT_NULL);
    ck_assert_str_eq(text, expected);
    ck_assert_uint_eq(level_world_hash(world), level_world_hash(reference));
    free(text);
    free(expected);
}

TEST(a_worlds_allocator_gives_only_the_side_world)
{
    bool refusing = false;
    LevelWorld *own = level_world_create(
        &(MrtWorldDesc){.allocator = {allocate, release, &refusing}, .on_error = record_error});
    size_t world_bytes = live_bytes;
    assert_ok(load(own, json(clean)));
    refusing = true;
    assert_refused(load(own, json(clean)), MRT_NO_MEMORY);
    assert_like_reference(own);
    ck_assert(block_count == 2 && live_bytes == world_bytes);
    level_world_destroy(own);
}

TEST(a_world_in_a_buffer_takes_scenes)
{
    MrtWorldDesc desc = {.capacity = 1, .on_error = record_error};
    desc.buffer_size = level_world_size(&desc);
    desc.buffer = malloc(desc.buffer_size);
    LevelWorld *own = level_world_create(&desc);
    assert_ok(load(own, json(clean)));
    assert_refused(load(own, json(clean)), MRT_FULL);
    assert_like_reference(own);
    level_world_destroy(own);
    free(desc.buffer);
}
