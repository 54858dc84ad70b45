/* Hooks that change the world. */
#include "lab.h"

#include <string.h>

typedef void Reaction(MrtEntity e, LabBody *body);

/// Counts the hooks of Body and Sound. Those of Body go on to a test's reactions.
static struct {
    Reaction *on_added, *on_removed;
    int added, removed, sounds_added, sounds_removed, depth, deepest;
} seen;

static void react(Reaction *reaction, MrtEntity e, LabBody *body)
{
    if (++seen.depth > seen.deepest)
        seen.deepest = seen.depth;
    if (reaction)
        reaction(e, body);
    seen.depth--;
}

static void body_added(LabWorld *world, MrtEntity e, LabBody *body, void *context)
{
    (void)world, (void)context;
    seen.added++;
    react(seen.on_added, e, body);
}

static void body_removed(LabWorld *world, MrtEntity e, LabBody *body, void *context)
{
    (void)world, (void)context;
    seen.removed++;
    react(seen.on_removed, e, body);
}

static void sound_added(LabWorld *world, MrtEntity e, LabSound *sound, void *context)
{
    (void)world, (void)e, (void)sound, (void)context;
    seen.sounds_added++;
}

static void sound_removed(LabWorld *world, MrtEntity e, LabSound *sound, void *context)
{
    (void)world, (void)e, (void)sound, (void)context;
    require(++seen.sounds_removed <= seen.sounds_added);
}

static void watch(Reaction *on_added, Reaction *on_removed)
{
    memset(&seen, 0, sizeof seen);
    seen.on_added = on_added;
    seen.on_removed = on_removed;
    lab_body_set_hooks(w, (LabBodyHooks){.added = body_added, .removed = body_removed});
    lab_sound_set_hooks(w, (LabSoundHooks){.added = sound_added, .removed = sound_removed});
}

static void destroy_self(MrtEntity e, LabBody *body)
{
    assert_ok(lab_entity_destroy(w, e));
    ck_assert_ptr_eq(lab_body_get(w, e), body);
}

START_TEST(a_removed_hook_may_destroy_its_own_entity)
{
    watch(NULL, destroy_self);
    MrtEntity e[3];
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_BODY, LAB_ID_SOUND), 3, e));
    assert_ok(lab_entity_destroy(w, e[0]));
    assert_ok(lab_body_remove(w, e[1]));
    ck_assert_ptr_null(lab_body_set(w, e[2], lab_body_default()));
    ck_assert_uint_eq(lab_entity_count(w), 0);
    ck_assert_int_eq(seen.removed, seen.added);
    ck_assert_int_eq(seen.sounds_removed, 3);
}
END_TEST

START_TEST(an_added_hook_may_destroy_its_own_entity)
{
    watch(destroy_self, NULL);
    ck_assert_ptr_null(lab_body_add(w, lab_entity_create(w)));
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_BODY, LAB_ID_SOUND), 3, NULL));
    ck_assert_uint_eq(lab_entity_count(w), 0);
    ck_assert(seen.added == 4 && seen.removed == 4 && seen.sounds_added == 3 && seen.sounds_removed == 3);
}
END_TEST

static void destroy_next(MrtEntity e, LabBody *body)
{
    (void)e;
    require(lab_entity_destroy(w, body->next) == MRT_OK && lab_entity_alive(w, body->next));
}

START_TEST(a_ring_of_200000_destroys_does_not_recurse)
{
    enum { RING = 200000 };
    static MrtEntity e[RING];
    watch(NULL, destroy_next);
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_BODY), RING, e));
    for (size_t i = 0; i < RING; i++)
        lab_body_edit(w, e[i])->next = e[(i + 1) % RING];
    assert_ok(lab_entity_destroy(w, e[0]));
    ck_assert_uint_eq(lab_entity_count(w), 0);
    ck_assert_int_eq(seen.removed, RING);
    ck_assert_int_eq(seen.deepest, 1);
}
END_TEST

static void meddle_with_the_dying(MrtEntity e, LabBody *body)
{
    assert_fails(!lab_light_add(w, e), MRT_DEAD);
    ck_assert_str_eq(errors.message, "cannot add Light: the entity is being destroyed");
    assert_fails(!lab_light_add(w, MRT_NULL), MRT_DEAD);
    ck_assert_str_eq(errors.message, "cannot add Light: the handle is null");
    assert_fails(!lab_score_set(w, e, (LabScore){0}), MRT_DEAD);
    assert_refused(lab_frozen_add(w, e), MRT_DEAD);
    assert_ok(lab_entity_destroy(w, e));
    assert_ok(lab_score_remove(w, e));
    assert_ok(lab_body_remove(w, e));
    ck_assert(lab_score_get(w, e)->value == 7 && lab_body_get(w, e) == body);
    ck_assert(!mrt_same(scored(1), e));
}

START_TEST(a_dying_entity_stays_whole_while_the_rest_of_the_world_may_change)
{
    watch(NULL, meddle_with_the_dying);
    assert_ok(lab_entity_destroy(w, spawn_one(LAB_MASK(LAB_ID_BODY, LAB_ID_SCORE))));
    ck_assert_int_eq(seen.removed, 1);
    ck_assert_int_eq(lab_score_get(w, lab_scored_first(w))->value, 1);
}
END_TEST

static void meddle_with_the_leaving(MrtEntity e, LabBody *body)
{
    assert_ok(lab_body_remove(w, e));
    assert_fails(!lab_body_add(w, e), MRT_BUSY);
    assert_fails(!lab_body_set(w, e, *body), MRT_BUSY);
    assert_refused(lab_world_clear(w), MRT_BUSY);
    ck_assert_str_eq(errors.message, "cannot clear the world: a hook is running");
    lab_world_destroy(w);
    ck_assert(claim_error(MRT_BUSY));
    ck_assert(lab_body_get(w, e) == body && lab_light_add(w, e));
}

START_TEST(a_value_cannot_be_replaced_inside_its_own_removed_hook)
{
    watch(NULL, meddle_with_the_leaving);
    MrtEntity e = spawn_one(LAB_MASK(LAB_ID_BODY));
    ck_assert_int_eq(lab_body_set(w, e, (LabBody){.value = 9})->value, 9);
    assert_ok(lab_body_remove(w, e));
    ck_assert(seen.added == 2 && seen.removed == 2);
    ck_assert(lab_mask_same(lab_mask_of(w, e), LAB_MASK(LAB_ID_LIGHT)));
}
END_TEST

static void remove_self(MrtEntity e, LabBody *body)
{
    (void)body;
    assert_ok(lab_body_remove(w, e));
}

START_TEST(add_and_set_give_null_if_a_hook_removed_the_value)
{
    watch(remove_self, NULL);
    MrtEntity e = lab_entity_create(w);
    ck_assert_ptr_null(lab_body_add(w, e));
    ck_assert_ptr_null(lab_body_set(w, e, lab_body_default()));
    ck_assert(seen.added == 2 && seen.removed == 2 && !lab_body_has(w, e));
}
END_TEST

static void replace_every_sound(MrtEntity e, LabBody *body)
{
    (void)e, (void)body;
    for (LabQuery it = lab_query_begin(w, LAB_MASK(LAB_ID_SOUND), LAB_MASK_NONE); lab_query_next(&it);) {
        if (it.entity.index % 2 == 0)
            lab_sound_set(w, it.entity, (LabSound){1});
        assert_ok(lab_sound_remove(w, it.entity));
    }
}

START_TEST(an_added_hook_that_is_due_runs_before_its_value_goes)
{
    watch(replace_every_sound, NULL);
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_BODY, LAB_ID_SOUND), 4, NULL));
    ck_assert(seen.added == 4 && seen.sounds_added == 6 && seen.sounds_removed == 6);
}
END_TEST

static void try_to_grow(LabWorld *world, LabClipKey key, LabClip *clip, void *calls)
{
    (void)key;
    assert_fails(mrt_is_null(lab_entity_create(world)), MRT_BUSY);
    assert_refused(lab_entity_spawn(world, LAB_MASK_NONE, 1, NULL), MRT_BUSY);
    assert_fails(lab_clip_insert(world, *clip).generation == 0, MRT_BUSY);
    ++*(int *)calls;
}

static void try_to_add(MrtEntity e, LabBody *body)
{
    (void)body;
    assert_fails(!lab_light_add(w, e), MRT_BUSY);
    ck_assert_str_eq(errors.message, "cannot add Light: the world is being cleared or destroyed");
    assert_fails(mrt_is_null(lab_entity_create(w)), MRT_BUSY);
}

START_TEST(nothing_can_be_created_during_a_clear_or_teardown)
{
    int calls = 0;
    watch(NULL, try_to_add);
    lab_clip_set_hooks(w, (LabClipHooks){.removed = try_to_grow, .context = &calls});
    spawn_one(LAB_MASK(LAB_ID_BODY));
    lab_clip_insert(w, (LabClip){1});
    assert_ok(lab_world_clear(w));
    spawn_one(LAB_MASK(LAB_ID_BODY));
    lab_clip_insert(w, (LabClip){2});
    destroy_world();
    ck_assert(calls == 2 && seen.removed == 2);
}
END_TEST

static void remove_every_body(MrtEntity e, LabBody *body)
{
    (void)e, (void)body;
    for (LabQuery it = lab_query_begin(w, LAB_MASK(LAB_ID_BODY), LAB_MASK_NONE); lab_query_next(&it);)
        assert_ok(lab_body_remove(w, it.entity));
}

START_TEST(a_due_added_hook_may_remove_the_value_that_is_being_removed)
{
    watch(remove_every_body, NULL);
    assert_ok(lab_entity_spawn(w, LAB_MASK(LAB_ID_BODY), 3, NULL));
    ck_assert(seen.added == 3 && seen.removed == 3 && lab_body_count(w) == 0);
}
END_TEST

TCase *reentry_tests(void)
{
    return lab_case("reentry",
                    TESTS(a_removed_hook_may_destroy_its_own_entity, an_added_hook_may_destroy_its_own_entity,
                          a_ring_of_200000_destroys_does_not_recurse,
                          a_dying_entity_stays_whole_while_the_rest_of_the_world_may_change,
                          a_value_cannot_be_replaced_inside_its_own_removed_hook,
                          add_and_set_give_null_if_a_hook_removed_the_value,
                          an_added_hook_that_is_due_runs_before_its_value_goes,
                          nothing_can_be_created_during_a_clear_or_teardown,
                          a_due_added_hook_may_remove_the_value_that_is_being_removed));
}
