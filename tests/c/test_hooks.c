/* When hooks run. */
#include "lab.h"

#include <stdio.h>
#include <string.h>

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

static void body_added(LabWorld *world, MrtEntity e, LabBody *body, void *context)
{
    ck_assert(world == w && context == journal && lab_body_get(w, e) == body);
    note('+', body->value);
}

static void body_removed(LabWorld *world, MrtEntity e, LabBody *body, void *context)
{
    ck_assert(world == w && context == journal && lab_body_get(w, e) == body);
    note('-', body->value);
}

static void clip_added(LabWorld *world, LabClipKey key, LabClip *clip, void *context)
{
    ck_assert(context == journal && lab_clip_get(world, key) == clip);
    note('<', clip->value);
}

static void clip_removed(LabWorld *world, LabClipKey key, LabClip *clip, void *context)
{
    ck_assert(context == journal && lab_clip_get(world, key) == clip);
    note('>', clip->value);
}

static void keep_journal(void)
{
    lab_body_set_hooks(w, (LabBodyHooks){body_added, body_removed, journal});
    lab_clip_set_hooks(w, (LabClipHooks){clip_added, clip_removed, journal});
    journal[0] = '\0';
}

static MrtEntity with_body(int value)
{
    MrtEntity e = scored(value);
    lab_body_set(w, e, (LabBody){.value = value});
    return e;
}

START_TEST(add_overwrite_and_remove_each_run_their_hooks_once)
{
    keep_journal();
    MrtEntity e = lab_entity_create(w);
    LabBody *body = lab_body_add(w, e);
    assert_journal("+5 ");
    ck_assert(lab_body_add(w, e) == body && lab_body_edit(w, e) == body);
    assert_ok(lab_world_tidy(w));
    assert_journal("");
    ck_assert_ptr_eq(lab_body_set(w, e, (LabBody){.value = 8}), body);
    assert_journal("-5 +8 ");
    assert_ok(lab_body_remove(w, e));
    assert_ok(lab_entity_destroy(w, e));
    assert_journal("-8 ");
}
END_TEST

START_TEST(spawn_destroy_and_sweep_run_hooks_in_index_order)
{
    keep_journal();
    MrtEntity e[4];
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_BODY), 4, e));
    assert_journal("+5 +5 +5 +5 ");
    for (int i = 3; i >= 0; i--) {
        lab_body_edit(w, e[i])->value = i;
        assert_ok(lab_entity_destroy_later(w, e[i]));
    }
    assert_ok(lab_entity_destroy(w, e[2]));
    assert_ok(lab_world_sweep(w));
    assert_journal("-2 -0 -1 -3 ");
}
END_TEST

START_TEST(a_pool_runs_its_hooks_on_insert_overwrite_and_erase)
{
    keep_journal();
    LabClipKey key = lab_clip_insert(w, (LabClip){1});
    lab_clip_set(w, key, (LabClip){2});
    assert_ok(lab_clip_erase(w, key));
    assert_journal("<1 >1 <2 >2 ");
}
END_TEST

START_TEST(clear_and_teardown_take_pools_last_and_a_clear_keeps_the_hooks)
{
    keep_journal();
    lab_clip_insert(w, (LabClip){1});
    with_body(2);
    with_body(3);
    assert_ok(lab_world_clear(w));
    assert_journal("<1 +2 +3 -2 -3 >1 ");
    lab_clip_insert(w, (LabClip){4});
    with_body(5);
    destroy_world();
    assert_journal("<4 +5 -5 >4 ");
}
END_TEST

START_TEST(hooks_may_be_absent_or_set_late)
{
    MrtEntity early = with_body(1);
    keep_journal();
    lab_body_set_hooks(w, (LabBodyHooks){.removed = body_removed, .context = journal});
    with_body(2);
    assert_ok(lab_entity_destroy(w, early));
    lab_body_set_hooks(w, (LabBodyHooks){0});
    assert_ok(lab_world_clear(w));
    assert_journal("-1 ");
}
END_TEST

START_TEST(a_call_that_fails_runs_no_hook)
{
    restart((MrtWorldDesc){.capacity = 2});
    keep_journal();
    assert_refused(lab_entity_spawn(w, LAB_MASK(LAB_ID_BODY), 3, NULL), MRT_FULL);
    assert_fails(!lab_body_add(w, MRT_NULL), MRT_DEAD);
    assert_journal("");
}
END_TEST

static void expect_three_whole_entities(LabWorld *world, MrtEntity e, LabBody *body, void *calls)
{
    ck_assert(lab_entity_alive(world, e) && body->value == 5);
    ck_assert_uint_eq(
        lab_query_count(world, LAB_MASK(LAB_ID_SCORE, LAB_ID_SOUND, LAB_ID_FROZEN), LAB_MASK_NONE), 3);
    ck_assert(lab_score_get(world, e)->value == 7 && lab_sound_get(world, e)->value == 6);
    ++*(int *)calls;
}

START_TEST(added_sees_the_whole_spawn_and_removed_sees_every_victim_whole)
{
    int calls = 0;
    lab_body_set_hooks(w, (LabBodyHooks){expect_three_whole_entities, expect_three_whole_entities, &calls});
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE, LAB_ID_BODY, LAB_ID_SOUND, LAB_ID_FROZEN), 3, NULL));
    ck_assert_int_eq(calls, 3);
    assert_ok(lab_world_clear(w));
    ck_assert_int_eq(calls, 6);
}
END_TEST

TCase *hook_tests(void)
{
    return lab_case("hooks", TESTS(add_overwrite_and_remove_each_run_their_hooks_once,
                                   spawn_destroy_and_sweep_run_hooks_in_index_order,
                                   a_pool_runs_its_hooks_on_insert_overwrite_and_erase,
                                   clear_and_teardown_take_pools_last_and_a_clear_keeps_the_hooks,
                                   hooks_may_be_absent_or_set_late, a_call_that_fails_runs_no_hook,
                                   added_sees_the_whole_spawn_and_removed_sees_every_victim_whole));
}
