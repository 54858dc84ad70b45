/* Scenes past a limit are refused before they are parsed, which is what takes the memory. */
#define _POSIX_C_SOURCE 200809L // NOLINT: truncate needs it.
#include <jansson.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fixture.h"

static size_t parser_bytes, parser_budget;

static void *parser_allocate(size_t size)
{
    parser_bytes += size;
    return parser_bytes <= parser_budget ? malloc(size) : NULL;
}

static void set_up(void)
{
    parser_bytes = 0;
    parser_budget = SIZE_MAX;
    json_set_alloc_funcs(parser_allocate, free);
}

static void tear_down(void)
{
    json_set_alloc_funcs(malloc, free);
}

FIXTURE(set_up, tear_down);

// Loads `start`, then `count` times `piece`, and then `end`.
static MrtStatus load_repeated(LevelWorld *w, const char *start, const char *piece, size_t count,
                               const char *end)
{
    size_t step = strlen(piece), size = count * step;
    char *text = malloc(strlen(start) + size + step + strlen(end) + 1), *middle = stpcpy(text, json(start));
    stpcpy(middle, json(piece));
    for (size_t done = step; done < size; done *= 2)
        memcpy(middle + done, middle, done < size - done ? done : size - done);
    stpcpy(middle + size, json(end));
    parser_bytes = 0;
    MrtStatus status = load(w, text);
    free(text);
    return status;
}

static void assert_refused_unparsed(MrtStatus status, const char *cause)
{
    assert_refused(status, MRT_FULL);
    assert_said(cause);
    ck_assert_uint_lt(parser_bytes, 1000);
}

TEST(a_file_too_large_is_not_read)
{
    LevelWorld *w = new_world();
    write_file("huge.json", "{", 1);
    ck_assert_int_eq(truncate("huge.json", (off_t)MRT_JSON_MAX_BYTES + 1), 0);
    MrtStatus status = level_world_load_json(w, "huge.json");
    ck_assert_int_eq(remove("huge.json"), 0);
    assert_refused_unparsed(status, "larger than the 512 MiB");
    // Only the first byte is there, so a sanitizer would see any look at the rest.
    status = level_world_load_json_with(w, &(MrtJsonLoadDesc){.text = "{", .length = MRT_JSON_MAX_BYTES + 1});
    assert_refused_unparsed(status, "larger than the 512 MiB");
    level_world_destroy(w);
}

TEST(brackets_nest_2000_deep)
{
    LevelWorld *w = new_world();
    assert_refused(load_repeated(w, "", "[", 2000, "0"), MRT_DAMAGED);
    assert_said("']' expected near end of file");
    assert_refused_unparsed(load_repeated(w, "", "[", 2001, "0"), "nest more than 2000 deep");
    assert_ok(load_repeated(w, "{'version': 1, 'entities': [{'label': '\\'", "[", 3000, "\\\\'}]}"));
    level_world_destroy(w);
}

static void *load_deepest(void *w)
{
    static char closers[2048];
    for (char *end = closers; end != closers + 2 * 999; end += 2)
        stpcpy(end, "}]");
    stpcpy(closers + 2 * 999, "}");
    assert_ok(load_repeated(w, "{'version': 1, 'entities': [{", "'children': [{", 998, closers));
    memset(closers, '}', 2000);
    assert_refused(load_repeated(w, "{'version': 1, 'pools': {", "'a': {", 1998, closers), MRT_INVALID);
    return NULL;
}

TEST(the_deepest_scene_needs_no_more_stack_than_the_manual_says)
{
    LevelWorld *w = new_world();
    pthread_attr_t attributes;
    pthread_t thread;
    require(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, 256 << 10) == 0);
    require(pthread_create(&thread, &attributes, load_deepest, w) == 0 && pthread_join(thread, NULL) == 0);
    require(pthread_attr_destroy(&attributes) == 0);
    ck_assert_uint_eq(level_entity_count(w), 999);
    level_world_destroy(w);
}

TEST(values_are_counted_before_they_are_parsed)
{
    LevelWorld *w = new_world();
    assert_refused_unparsed(load_repeated(w, "[[ ], {'a,': 0}", ",0", (1 << 24) - 3, "]"),
                            "more than the 16777216 values");
    // With one fewer it goes to the parser, which is stopped here.
    parser_budget = 10000;
    assert_refused(load_repeated(w, "[[ ], {'a,': 0}", ",0", (1 << 24) - 4, "]"), MRT_NO_MEMORY);
    level_world_destroy(w);
}

TEST(entities_are_counted_before_they_are_parsed)
{
    static const char pair[] = "{'components': {'Bag': {'slots': [{}, {}]}}, 'children': [{}]},";
    LevelWorld *w = level_world_create(&(MrtWorldDesc){.capacity = 102, .on_error = record_error});
    level_entity_create(w);
    assert_refused_unparsed(load_repeated(w, "{'version': 1, 'entities': [", pair, 50, "{}, {}]}"),
                            "it has 102 entities, and the world has room for 101 more");
    assert_refused(load_repeated(w, "{'version': 1, 'entitie\\u0073': [", pair, 50, "{}, {}]}"), MRT_FULL);
    assert_said("it has 102 entities, and the world has room for 101 more");
    assert_ok(load_repeated(w, "{'version': 1, 'entities': [", pair, 50, "{}]}"));
    assert_refused(load_repeated(w, "{'version': 1, 'entities': [", pair, 0, "{}]}"), MRT_FULL);
    assert_said("it has 1 entity, and");
    level_world_destroy(w);
}

TEST(parsing_takes_no_more_memory_than_the_manual_says)
{
    LevelWorld *w = new_world();
    assert_ok(load_repeated(w, "{'version': 1, 'entities': [", "{},", 8000, "{}]}"));
    ck_assert_uint_lt(parser_bytes, 80 * 3 * 8000);
    level_world_destroy(w);
}
