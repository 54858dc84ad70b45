/* Whole worlds of two schemas, from a program that was compiled with neither. */
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

FIXTURE(set_up, tear_down);

// Lists every entity's values, and sets each field of this name.
static void inspect(MrtWorld *world, const char *field, const char *text, char *listing, size_t size)
{
    size_t used = 0;
    for (MrtQuery it = mrt_query_begin(world, &(MrtQueryDesc){.include_excluded = true});
         mrt_query_next(&it);) {
        const MrtType *type;
        for (MrtId each = 0; (type = mrt_world_type(world, each)); each++) {
            if (!mrt_type_field(type, field) || !mrt_entity_has(world, it.entity, each))
                continue;
            assert_ok(mrt_entity_set_text(world, it.entity, each, field, text));
            used += mrt_entity_get_text(world, it.entity, each, NULL, listing + used, size - used);
        }
    }
}

TEST(one_function_lists_and_edits_both_schemas)
{
    char listing[256];
    MrtWorld *shop = create_shop(&recording);
    assert_ok(mrt_entity_spawn(shop, (MrtId[]){0, 1}, 2, 2, NULL));
    inspect(shop, "cents", "5", listing, sizeof listing);
    ck_assert_str_eq(listing, "{.cents = 5}{.cents = 5}");
    inspect(w, "mass", "2", listing, sizeof listing);
    ck_assert_str_eq(listing, "{.position = {0, 0, 0}, .mass = 2}{.position = {0, 0, 0}, .mass = 2}");
    ck_assert(mrt_world_hash(shop) == typed_shop_hash(shop) && mrt_world_hash(w) == typed_realm_hash(w));
    ck_assert(!mrt_world_hierarchy(shop, 0) && !mrt_world_query(shop, 0) &&
              !mrt_world_find_prefab(shop, "Orc"));
    assert_ok(mrt_world_compact(shop, NULL));
    ck_assert_pstr_eq(mrt_world_validate(shop), NULL);
    mrt_world_destroy(shop);
}

TEST(worlds_of_two_schemas_do_not_mix)
{
    MrtWorld *shop = create_shop(&recording);
    uint64_t hash = mrt_world_hash(shop);
    ck_assert(!mrt_world_same_schema(shop, w) && mrt_world_same_schema(w, w));
    assert_refused(mrt_world_copy(shop, w), MRT_MISMATCH);
    assert_fails(mrt_world_differs(w, shop, NULL), MRT_MISMATCH);
    assert_fails(mrt_is_null(mrt_entity_clone(shop, w, chief)), MRT_MISMATCH);
    assert_refused(mrt_entity_clone_with(shop, w, &(MrtCloneDesc){.roots = &chief, .root_count = 1}),
                   MRT_MISMATCH);
    ck_assert(mrt_world_hash(shop) == hash);
    mrt_world_destroy(shop);
}

TEST(a_like_world_is_empty_and_takes_only_the_sizes)
{
    MrtWorld *model =
        create_realm(&(MrtWorldDesc){.capacity = 100, .string_bytes = 64, .on_error = record_error});
    MrtWorldDesc desc = {.buffer_size = mrt_world_size_like(model, NULL)};
    desc.buffer = malloc(desc.buffer_size);
    MrtWorld *like = mrt_world_create_like(model, &desc);
    ck_assert(mrt_world_capacity(like) == 100 && mrt_entity_count(like) == 0 &&
              mrt_world_same_schema(like, w));
    ck_assert(mrt_entity_destroy(like, MRT_NULL) == MRT_DEAD && claim_error(MRT_OK));
    mrt_world_destroy(like);
    mrt_world_destroy(model);
    free(desc.buffer);
}

static MrtStatus rename_clock(MrtWorld *loaded, MrtMigration *migration)
{
    (void)migration;
    return mrt_singleton_set_text(loaded, id("Clock"), "label", "migrated");
}

TEST(copies_saves_and_compactions_cover_every_feature)
{
    MrtWorld *other = mrt_world_create_like(w, &recording);
    uint64_t hash = typed_realm_hash(w);
    size_t size = mrt_world_save_size(w);
    void *save = malloc(size);
    assert_ok(mrt_world_save_memory(w, save, size));
    assert_ok(mrt_world_load_memory(other, save, size));
    ck_assert(typed_realm_hash(other) == hash && mrt_entity_has(other, cub, id("Disabled")));
    assert_ok(mrt_world_migrate(other, &(MrtLoadDesc){.data = save, .size = size}, rename_clock));
    ck_assert(mrt_string_find(other, "migrated") != 0 && mrt_world_differs(w, other, NULL));
    assert_ok(mrt_world_load_with(other, &(MrtLoadDesc){.data = save, .size = size}));
    assert_ok(mrt_world_save(other, "dynamic.sav"));
    assert_ok(mrt_world_clear(other));
    assert_ok(mrt_world_load(other, "dynamic.sav"));
    ck_assert(remove("dynamic.sav") == 0 && typed_realm_hash(other) == hash);

    assert_ok(mrt_world_compact(w, NULL));
    assert_ok(typed_realm_compact(other));
    ck_assert(typed_realm_hash(w) != hash && typed_realm_hash(w) == typed_realm_hash(other));
    assert_ok(mrt_world_clear(other));
    assert_ok(mrt_world_copy(other, w));
    ck_assert(typed_realm_hash(w) == typed_realm_hash(other) && !mrt_world_validate(other));
    free(save);
    mrt_world_destroy(other);
}

TEST(a_clone_takes_its_tree_and_a_sweep_destroys_it)
{
    MrtEntity clone = mrt_entity_clone(w, w, chief), child = mrt_hierarchy_first_child(w, SCENE, clone);
    ck_assert(mrt_entity_count(w) == 4 && mrt_relation_has(w, id("Likes"), clone, child));
    assert_ok(mrt_entity_destroy_later(w, clone));
    ck_assert(mrt_entity_alive(w, child));
    assert_ok(mrt_world_sweep(w));
    ck_assert_uint_eq(mrt_entity_count(w), 2);
    ck_assert_str_eq(mrt_string_text(w, mrt_string_intern(w, "word")), "word");
}

#ifdef WITH_JSON
TEST(a_scene_holds_every_feature)
{
    MrtWorld *other = mrt_world_create_like(w, &recording);
    static char first[16384], second[sizeof first];
    assert_ok(mrt_world_save_json_with(w, &(MrtJsonSaveDesc){.text = first, .size = sizeof first}));
    assert_ok(mrt_world_load_json_with(other, &(MrtJsonLoadDesc){.text = first}));
    assert_ok(mrt_world_save_json(other, "dynamic.json"));
    assert_ok(mrt_world_clear(other));
    assert_ok(mrt_world_load_json(other, "dynamic.json"));
    assert_ok(mrt_world_save_json_with(other, &(MrtJsonSaveDesc){.text = second, .size = sizeof second}));
    ck_assert_str_eq(first, second);
    MrtEntity top = mrt_index_find(other, id("Badge"), "team", "red");
    ck_assert(mrt_relation_has(other, id("Likes"), top, mrt_hierarchy_first_child(other, SCENE, top)));
    ck_assert(remove("dynamic.json") == 0 && !mrt_world_validate(other));
    mrt_world_destroy(other);
}
#endif

static void count_loop(const MrtLoop *loop, void *context)
{
    (void)loop;
    ++*(int *)context;
}

TEST(a_capture_borrows_failures_and_gives_them_back)
{
    int loops = 0;
    MrtWorld *game =
        create_realm(&(MrtWorldDesc){.on_error = record_error, .on_loop = count_loop, .context = &loops});
    MrtEntity e = mrt_entity_create(game);
    MrtCapture outer, inner;
    assert_ok(mrt_capture_begin(game, &outer));
    assert_ok(mrt_capture_begin(game, &inner));
    assert_ok(mrt_hierarchy_set_parent(game, CHAIN, e, e));
    ck_assert_int_eq(mrt_capture_end(game, &outer), MRT_INVALID);
    mrt_hierarchy_set_parent(game, SCENE, e, e);
    ck_assert_int_eq(mrt_capture_end(game, &inner), MRT_LOOP);
    ck_assert(mrt_same(inner.entity, e) && strstr(inner.message, "its own ancestor"));
    assert_ok(mrt_capture_end(game, &outer));
    ck_assert(loops == 1 && *outer.message == '\0' && claim_error(MRT_OK));
    assert_refused(mrt_hierarchy_set_parent(game, SCENE, e, e), MRT_LOOP);
    mrt_world_destroy(game);
}

static int blocks_left, blocks_held;

static void *allocate_few(size_t size, void *context)
{
    (void)context;
    if (blocks_left-- <= 0)
        return NULL;
    blocks_held++;
    char *block = malloc(size + 1);
    return block + 1; // An allocator need not align.
}

static void release_one(void *block, size_t size, void *context)
{
    (void)size, (void)context;
    blocks_held--;
    free((char *)block - 1);
}

TEST(only_a_large_value_needs_the_allocator)
{
    blocks_left = 2;
    MrtWorldDesc desc = {
        .capacity = 8, .allocator = {allocate_few, release_one, NULL}, .on_error = record_error};
    MrtWorld *tight = create_realm(&desc);
    MrtEntity e;
    assert_ok(mrt_entity_spawn(tight, (MrtId[]){id("Large"), id("Body")}, 2, 1, &e));
    assert_ok(mrt_entity_set_text(tight, e, id("Large"), "numbers[0]", "1"));
    assert_refused(mrt_entity_set_text(tight, e, id("Large"), "numbers[0]", "2"), MRT_NO_MEMORY);
    assert_ok(mrt_entity_set_text(tight, e, id("Body"), "mass", "2"));
    ck_assert(*(const int *)mrt_entity_get(tight, e, id("Large")) == 1 && blocks_held == 1);
    mrt_world_destroy(tight);
}
