/* Inherited tags in loops, files and dumps, and on very deep chains. */
#define MRT_WITH_JSON
#include "grove.h"
#include "lawn.h"
#include "support.h"

#include <pthread.h>
#include <stdlib.h>

static GroveWorld *w;
static MrtEntity top, middle, bottom;

static MrtEntity create_under(MrtEntity parent)
{
    MrtEntity e = grove_entity_create(w);
    grove_health_add(w, e);
    assert_ok(grove_scene_set_parent(w, e, parent));
    return e;
}

static void set_up(void)
{
    w = grove_world_create(&(MrtWorldDesc){.on_error = record_error});
    top = create_under(MRT_NULL);
    middle = create_under(top);
    bottom = create_under(middle);
}

static void tear_down(void)
{
    ck_assert(claim_error(MRT_OK));
    ck_assert_pstr_eq(grove_world_validate(w), NULL);
    grove_world_destroy(w);
}

FIXTURE(set_up, tear_down);
TIMEOUT(120);

TEST(a_loop_skips_what_its_body_disables)
{
    int visits = 0;
    for (GroveAwake it = grove_awake_begin(w); grove_awake_next(&it); visits++)
        assert_ok(grove_disabled_add(w, it.entity));
    ck_assert_int_eq(visits, 1);
    ck_assert_uint_eq(grove_query_count(w, GROVE_MASK(GROVE_ID_DISABLED), GROVE_MASK_NONE), 3);
}

static void count_lit(const GroveAwake *it, void *context)
{
    *(int *)context += it->lit;
}

static void count_lit_span(const GroveAwakeSpan *span, void *context)
{
    *(int *)context += span->lit ? (int)span->count : 0;
}

TEST(every_kind_of_loop_shows_an_inherited_tag)
{
    grove_lit_add(w, middle);
    int each = 0, spans = 0, parallel = 0;
    grove_awake_each(w, count_lit, &each);
    for (GroveAwakeSpan span = grove_awake_spans(w); grove_awake_next_span(&span);)
        count_lit_span(&span, &spans);
    grove_awake_parallel(w, count_lit_span, &parallel);
    ck_assert(each == 2 && spans == 2 && parallel == 2);
}

TEST(a_dump_tells_an_inherited_tag_from_an_own_one)
{
    grove_disabled_add(w, middle);
    char text[128];
    grove_entity_dump(w, middle, text, sizeof text);
    ck_assert(strstr(text, "  Disabled\n") && !strstr(text, "inherited"));
    grove_entity_dump(w, bottom, text, sizeof text);
    ck_assert(strstr(text, "  Disabled inherited\n"));
    ck_assert_str_eq(grove_world_type(w, GROVE_ID_DISABLED)->inherited, "Scene");
}

TEST(a_scene_holds_own_tags_and_inherits_from_where_it_is_loaded)
{
    grove_disabled_add(w, top);
    grove_loud_add(w, middle);
    assert_ok(grove_world_save_json_with(w, &(MrtJsonSaveDesc){.path = "inherited.json", .root = middle}));
    assert_ok(grove_world_load_json(w, "inherited.json"));
    ck_assert(grove_disabled_count(w) == 3 && grove_loud_count(w) == 2);
    assert_ok(grove_world_load_json_with(w, &(MrtJsonLoadDesc){.path = "inherited.json", .parent = bottom}));
    ck_assert_uint_eq(grove_disabled_count(w), 5);
    grove_disabled_remove(w, top);
    ck_assert_uint_eq(grove_disabled_count(w), 0);
}

TEST(a_clone_takes_no_inherited_tag_along)
{
    grove_disabled_add(w, top);
    MrtEntity clone = grove_entity_clone(w, w, middle);
    grove_scene_set_parent(w, clone, MRT_NULL);
    ck_assert_uint_eq(grove_disabled_count(w), 3);
    grove_entity_clone(w, w, top);
    ck_assert_uint_eq(grove_disabled_count(w), 6);
}

TEST(a_save_loads_after_the_attribute_was_removed_or_added)
{
    grove_disabled_add(w, middle);
    assert_ok(grove_world_save(w, "inherited.sav"));
    LawnWorld *lawn = lawn_world_create(NULL);
    assert_ok(lawn_world_load(lawn, "inherited.sav"));
    ck_assert(lawn_disabled_has(lawn, middle) && lawn_disabled_count(lawn) == 1);
    lawn_disabled_add(lawn, top);
    lawn_disabled_remove(lawn, middle);
    assert_ok(lawn_world_save(lawn, "inherited.sav"));
    lawn_world_destroy(lawn);
    assert_ok(grove_world_load(w, "inherited.sav"));
    ck_assert(grove_disabled_count(w) == 3 && !grove_disabled_has_own(w, middle));
}

TEST(inheriting_decides_no_handle)
{
    LawnWorld *lawn = lawn_world_create(NULL);
    assert_ok(grove_world_save(w, "handles.sav"));
    assert_ok(lawn_world_load(lawn, "handles.sav"));
    MrtEntity made[300];
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        MrtEntity twin;
        grove_entity_spawn(w, i % 7 ? GROVE_MASK_NONE : GROVE_MASK(GROVE_ID_DISABLED), 1, &made[i]);
        lawn_entity_spawn(lawn, i % 7 ? LAWN_MASK_NONE : LAWN_MASK(LAWN_ID_DISABLED), 1, &twin);
        require(mrt_same(made[i], twin));
        grove_scene_set_parent(w, made[i], i % 3 ? made[i - 1] : top);
        lawn_scene_set_parent(lawn, twin, i % 3 ? made[i - 1] : top);
    }
    assert_ok(grove_world_compact(w, NULL));
    assert_ok(lawn_world_compact(lawn, NULL));
    for (uint32_t index = 0; index < COUNT_OF(made); index++)
        for (MrtEntity e = {index, 1}; e.generation < 6; e.generation += 2)
            require(grove_entity_alive(w, e) == lawn_entity_alive(lawn, e) &&
                    grove_disabled_has_own(w, e) == lawn_disabled_has(lawn, e));
    lawn_world_destroy(lawn);
}

TEST(a_transient_tag_changes_no_hash)
{
    uint64_t hash = grove_world_hash(w);
    grove_lit_add(w, top);
    ck_assert(grove_lit_has(w, bottom) && grove_world_hash(w) == hash);
}

TEST(it_works_in_a_static_buffer)
{
    MrtWorldDesc desc = {.capacity = 64};
    desc.buffer_size = grove_world_size(&desc);
    desc.buffer = malloc(desc.buffer_size);
    GroveWorld *small = grove_world_create(&desc);
    grove_disabled_add(w, top);
    grove_entity_clone(small, w, top);
    ck_assert_uint_eq(grove_disabled_count(small), 3);
    assert_ok(grove_world_clear(small));
    ck_assert(grove_disabled_count(small) == 0 && !grove_world_validate(small));
    grove_world_destroy(small);
    free(desc.buffer);
}

enum { DEPTH = 1000000 };

static void *use_deep_chain(void *from_top)
{
    MrtEntity *chain = malloc(DEPTH * sizeof *chain);
    require(grove_entity_spawn(w, GROVE_MASK_NONE, DEPTH, chain) == MRT_OK);
    grove_muted_add(w, chain[0]);
    for (size_t i = 1; i < DEPTH; i++) {
        size_t child = *(bool *)from_top ? i : DEPTH - i;
        require(grove_loose_set_parent(w, chain[child], chain[child - 1]) == MRT_OK);
    }
    require(grove_muted_count(w) == DEPTH);
    grove_muted_add(w, chain[DEPTH / 2]);
    grove_entity_destroy(w, chain[0]);
    require(grove_muted_count(w) == DEPTH / 2);
    grove_muted_remove(w, chain[DEPTH / 2]);
    require(grove_muted_count(w) == 0);
    free(chain);
    return NULL;
}

LOOP_TEST(a_chain_a_million_deep_needs_no_stack, 2)
{
    bool from_top = _i;
    pthread_attr_t small_stack;
    pthread_t thread;
    pthread_attr_init(&small_stack);
    pthread_attr_setstacksize(&small_stack, (size_t)256 * 1024);
    ck_assert_int_eq(pthread_create(&thread, &small_stack, use_deep_chain, &from_top), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&small_stack);
}
