/* [transient] types, and migrations, which here carry over what making a type transient drops. */
#include <stdio.h>

#include "editor.h"
#include "fixture.h"
#include "saving_editor.h"

static EditorWorld *a, *b;
static SavingWorld *old;
static unsigned char save[1 << 16], other_save[1 << 16];
static char drops[512];

static void set_up(void)
{
    a = editor_world_create(&(MrtWorldDesc){.on_error = record_error});
    b = editor_world_create(NULL);
    old = saving_world_create(NULL);
    drops[0] = '\0';
}

static void tear_down(void)
{
    ck_assert_pstr_eq(editor_world_validate(a), NULL);
    ck_assert(claim_error(MRT_OK));
    editor_world_destroy(a);
    editor_world_destroy(b);
    saving_world_destroy(old);
}

FIXTURE(set_up, tear_down);

// Does the same to both worlds, but only `b` gets transient types.
static void step_both(Random *random, MrtEntity *e)
{
    switch (random_below(random, 8)) {
    case 0: require(mrt_same(*e = editor_plain_spawn(a, NULL), editor_drawn_spawn(b, NULL))); break;
    case 1: {
        MrtEntity twin;
        editor_entity_spawn(a, EDITOR_MASK(EDITOR_ID_PLACE), 1, e);
        editor_entity_spawn(b, EDITOR_MASK(EDITOR_ID_PLACE, EDITOR_ID_SELECTED), 1, &twin);
        require(mrt_same(*e, twin));
        break;
    }
    case 2: require(mrt_same(editor_entity_clone(a, a, *e), editor_entity_clone(b, b, *e))); break;
    case 3: require(editor_entity_destroy(a, *e) == editor_entity_destroy(b, *e)); break;
    case 4: editor_sprite_set(b, *e, (EditorSprite){7, *e}); break;
    case 5: editor_sprite_remove(b, *e); break;
    case 6: editor_mouse_edit(b)->x++; break;
    default: editor_sprite_sort_by_tree(b);
    }
    errors.count = 0;
}

TEST(transient_types_decide_no_handle_hash_or_save)
{
    Random random = {1};
    static MrtEntity e[300];
    for (int step = 1; step <= 3000; step++) {
        step_both(&random, &e[random_below(&random, COUNT_OF(e))]);
        if (step % 1000 == 500)
            require(editor_world_compact(a, NULL) == MRT_OK && editor_world_compact(b, NULL) == MRT_OK);
    }
    ck_assert(editor_sprite_count(b) > 50 && editor_selected_count(b) > 50);
    ck_assert(!editor_world_differs(a, b, NULL) && editor_world_hash(a) == editor_world_hash(b));
    assert_ok(editor_world_save_memory(a, save, sizeof save));
    assert_ok(editor_world_save_memory(b, other_save, sizeof other_save));
    ck_assert_mem_eq(save, other_save, sizeof save);
}

TEST(a_copy_and_a_clone_take_transient_types_and_a_load_resets_them)
{
    MrtEntity e = editor_drawn_spawn(b, NULL);
    editor_sprite_set(b, e, (EditorSprite){9, e});
    editor_mouse_edit(b)->x = 5;
    assert_ok(editor_world_copy(a, b));
    MrtEntity clone = editor_entity_clone(a, a, e);
    ck_assert(editor_sprite_get(a, clone)->texture == 9 &&
              mrt_same(editor_sprite_get(a, clone)->shadow, clone));
    ck_assert_int_eq(editor_mouse_get(a)->x, 5);
    assert_ok(editor_world_save_memory(a, save, sizeof save));
    MrtLoadDesc desc = {.data = save, .size = editor_world_save_size(a), .refuse_drops = true};
    assert_ok(editor_world_load_with(a, &desc));
    ck_assert(editor_place_has(a, clone) && editor_sprite_count(a) == 0 && editor_mouse_get(a)->x == 1);
    assert_ok(saving_world_load_with(old, &desc));
    ck_assert(saving_place_has(old, clone) && saving_sprite_count(old) == 0);
}

static void note_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    (void)snprintf(drops + strlen(drops), sizeof drops - strlen(drops), "%s\n", drop->message);
}

static MrtLoadDesc old_save(void)
{
    MrtEntity e = saving_entity_create(old);
    saving_sprite_add(old, e)->texture = 8;
    assert_ok(saving_world_save_memory(old, save, sizeof save));
    return (MrtLoadDesc){.data = save, .size = saving_world_save_size(old), .on_drop = note_drop};
}

TEST(a_type_that_became_transient_is_reported_as_dropped)
{
    MrtLoadDesc desc = old_save();
    assert_ok(editor_world_load_with(a, &desc));
    ck_assert_str_eq(drops, "Sprite: the type is transient now\nMouse: the type is transient now\n");
}

static MrtStatus move_texture(EditorWorld *loaded, MrtMigration *migration)
{
    ck_assert(!mrt_migration_take(migration, "Selected", NULL) &&
              !mrt_migration_take(migration, "Sprite", "x"));
    ck_assert(mrt_migration_take(migration, "Sprite", ""));
    assert_ok(saving_world_clear(old));
    assert_ok(saving_world_load_with(old, &migration->save));
    MrtEntity e = {0, 1};
    editor_place_set(loaded, e, (EditorPlace){saving_sprite_get(old, e)->texture});
    return *(MrtStatus *)migration->context;
}

TEST(what_a_migration_takes_is_not_reported)
{
    MrtLoadDesc desc = old_save();
    desc.context = &(MrtStatus){MRT_OK};
    assert_ok(editor_world_migrate(a, &desc, move_texture));
    ck_assert_int_eq(editor_place_get(a, (MrtEntity){0, 1})->x, 8);
    ck_assert_str_eq(drops, "Mouse: the type is transient now\n");
}

LOOP_TEST(a_migration_that_fails_or_leaves_a_refused_drop_changes_nothing, 2)
{
    editor_plain_spawn(a, NULL);
    uint64_t hash = editor_world_hash(a);
    MrtLoadDesc desc = old_save();
    desc.refuse_drops = _i == 1;
    desc.context = &(MrtStatus){_i == 0 ? MRT_FULL : MRT_OK};
    assert_refused(editor_world_migrate(a, &desc, move_texture), _i == 0 ? MRT_FULL : MRT_INVALID);
    assert_said(_i == 0 ? "its migration failed" : "it would drop Mouse");
    ck_assert(editor_world_hash(a) == hash && drops[0] == '\0');
}
