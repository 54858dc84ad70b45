/* When hooks run. */
#include "core_fixture.h"

#include <stdio.h>
#include <string.h>

FIXTURE(create_world, destroy_world);

/// Such as "+5 -5 ": a sign for each hook that ran, and the value that it saw.
static char journal[256];

static void note(char sign, int value)
{
    size_t used = strlen(journal);
    (void)snprintf(journal + used, sizeof journal - used, "%c%d ", sign, value);
}

#define assert_journal(expected)                                                                             \
    do {                                                                                                     \
        ck_assert_str_eq(journal, expected);                                                                 \
        journal[0] = '\0';                                                                                   \
    } while (0)

static void body_added(CoreWorld *world, MrtEntity e, CoreBody *body, void *context)
{
    ck_assert(world == w && context == journal && core_body_get(w, e) == body);
    note('+', body->value);
}

static void body_removed(CoreWorld *world, MrtEntity e, CoreBody *body, void *context)
{
    ck_assert(world == w && context == journal && core_body_get(w, e) == body);
    note('-', body->value);
}

static void clip_added(CoreWorld *world, CoreClipKey key, CoreClip *clip, void *context)
{
    ck_assert(context == journal && core_clip_get(world, key) == clip);
    note('<', clip->value);
}

static void clip_removed(CoreWorld *world, CoreClipKey key, CoreClip *clip, void *context)
{
    ck_assert(context == journal && core_clip_get(world, key) == clip);
    note('>', clip->value);
}

static void keep_journal(void)
{
    core_body_set_hooks(w, (CoreBodyHooks){body_added, body_removed, journal});
    core_clip_set_hooks(w, (CoreClipHooks){clip_added, clip_removed, journal});
    journal[0] = '\0';
}

static MrtEntity with_body(int value)
{
    MrtEntity e = scored(value);
    core_body_set(w, e, (CoreBody){.value = value});
    return e;
}

TEST(add_overwrite_and_remove_each_run_their_hooks_once)
{
    keep_journal();
    MrtEntity e = core_entity_create(w);
    CoreBody *body = core_body_add(w, e);
    assert_journal("+5 ");
    ck_assert(core_body_add(w, e) == body && core_body_edit(w, e) == body);
    assert_ok(core_world_tidy(w));
    assert_journal("");
    ck_assert_ptr_eq(core_body_set(w, e, (CoreBody){.value = 8}), body);
    assert_journal("-5 +8 ");
    assert_ok(core_body_remove(w, e));
    assert_ok(core_entity_destroy(w, e));
    assert_journal("-8 ");
}

TEST(spawn_destroy_and_sweep_run_hooks_in_index_order)
{
    keep_journal();
    MrtEntity e[4];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY), 4, e));
    assert_journal("+5 +5 +5 +5 ");
    for (int i = 3; i >= 0; i--) {
        core_body_edit(w, e[i])->value = i;
        assert_ok(core_entity_destroy_later(w, e[i]));
    }
    assert_ok(core_entity_destroy(w, e[2]));
    assert_ok(core_world_sweep(w));
    assert_journal("-2 -0 -1 -3 ");
}

TEST(a_pool_runs_its_hooks_on_insert_overwrite_and_erase)
{
    keep_journal();
    CoreClipKey key = core_clip_insert(w, (CoreClip){1});
    core_clip_set(w, key, (CoreClip){2});
    assert_ok(core_clip_erase(w, key));
    assert_journal("<1 >1 <2 >2 ");
}

TEST(clear_and_teardown_take_pools_last_and_a_clear_keeps_the_hooks)
{
    keep_journal();
    core_clip_insert(w, (CoreClip){1});
    with_body(2);
    with_body(3);
    assert_ok(core_world_clear(w));
    assert_journal("<1 +2 +3 -2 -3 >1 ");
    core_clip_insert(w, (CoreClip){4});
    with_body(5);
    destroy_world();
    assert_journal("<4 +5 -5 >4 ");
}

TEST(hooks_may_be_absent_or_set_late)
{
    MrtEntity early = with_body(1);
    keep_journal();
    core_body_set_hooks(w, (CoreBodyHooks){.removed = body_removed, .context = journal});
    with_body(2);
    assert_ok(core_entity_destroy(w, early));
    core_body_set_hooks(w, (CoreBodyHooks){0});
    assert_ok(core_world_clear(w));
    assert_journal("-1 ");
}

TEST(a_call_that_fails_runs_no_hook)
{
    restart((MrtWorldDesc){.capacity = 2});
    keep_journal();
    assert_refused(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY), 3, NULL), MRT_FULL);
    assert_fails(!core_body_add(w, MRT_NULL), MRT_DEAD);
    assert_journal("");
}

static void expect_three_whole_entities(CoreWorld *world, MrtEntity e, CoreBody *body, void *calls)
{
    ck_assert(core_entity_alive(world, e) && body->value == 5);
    ck_assert_uint_eq(
        core_query_count(world, CORE_MASK(CORE_ID_SCORE, CORE_ID_SOUND, CORE_ID_FROZEN), CORE_MASK_NONE), 3);
    ck_assert(core_score_get(world, e)->value == 7 && core_sound_get(world, e)->value == 6);
    ++*(int *)calls;
}

TEST(added_sees_the_whole_spawn_and_removed_sees_every_destroyed_entity_whole)
{
    int calls = 0;
    core_body_set_hooks(w, (CoreBodyHooks){expect_three_whole_entities, expect_three_whole_entities, &calls});
    assert_ok(
        core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_BODY, CORE_ID_SOUND, CORE_ID_FROZEN), 3, NULL));
    ck_assert_int_eq(calls, 3);
    assert_ok(core_world_clear(w));
    ck_assert_int_eq(calls, 6);
}
