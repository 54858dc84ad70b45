/* Hooks that change the world. */
#include "core_fixture.h"

#include <string.h>

FIXTURE(create_world, destroy_world);

typedef void Reaction(MrtEntity e, CoreBody *body);

/// Counts the hooks of Body and Sound. Those of Body go on to a test's reactions.
static struct {
    Reaction *on_added, *on_removed;
    int added, removed, sounds_added, sounds_removed, depth, deepest;
} seen;

static void react(Reaction *reaction, MrtEntity e, CoreBody *body)
{
    if (++seen.depth > seen.deepest)
        seen.deepest = seen.depth;
    if (reaction)
        reaction(e, body);
    seen.depth--;
}

static void body_added(CoreWorld *world, MrtEntity e, CoreBody *body, void *context)
{
    (void)world, (void)context;
    seen.added++;
    react(seen.on_added, e, body);
}

static void body_removed(CoreWorld *world, MrtEntity e, CoreBody *body, void *context)
{
    (void)world, (void)context;
    seen.removed++;
    react(seen.on_removed, e, body);
}

static void sound_added(CoreWorld *world, MrtEntity e, CoreSound *sound, void *context)
{
    (void)world, (void)e, (void)sound, (void)context;
    seen.sounds_added++;
}

static void sound_removed(CoreWorld *world, MrtEntity e, CoreSound *sound, void *context)
{
    (void)world, (void)e, (void)sound, (void)context;
    require(++seen.sounds_removed <= seen.sounds_added);
}

static void watch(Reaction *on_added, Reaction *on_removed)
{
    memset(&seen, 0, sizeof seen);
    seen.on_added = on_added;
    seen.on_removed = on_removed;
    core_body_set_hooks(w, (CoreBodyHooks){.added = body_added, .removed = body_removed});
    core_sound_set_hooks(w, (CoreSoundHooks){.added = sound_added, .removed = sound_removed});
}

static void destroy_self(MrtEntity e, CoreBody *body)
{
    assert_ok(core_entity_destroy(w, e));
    ck_assert_ptr_eq(core_body_get(w, e), body);
}

TEST(a_removed_hook_may_destroy_its_own_entity)
{
    watch(NULL, destroy_self);
    MrtEntity e[3];
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY, CORE_ID_SOUND), 3, e));
    assert_ok(core_entity_destroy(w, e[0]));
    assert_ok(core_body_remove(w, e[1]));
    ck_assert_ptr_null(core_body_set(w, e[2], core_body_default()));
    ck_assert_uint_eq(core_entity_count(w), 0);
    ck_assert_int_eq(seen.removed, seen.added);
    ck_assert_int_eq(seen.sounds_removed, 3);
}

TEST(an_added_hook_may_destroy_its_own_entity)
{
    watch(destroy_self, NULL);
    ck_assert_ptr_null(core_body_add(w, core_entity_create(w)));
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY, CORE_ID_SOUND), 3, NULL));
    ck_assert_uint_eq(core_entity_count(w), 0);
    ck_assert(seen.added == 4 && seen.removed == 4 && seen.sounds_added == 3 && seen.sounds_removed == 3);
}

static void destroy_next(MrtEntity e, CoreBody *body)
{
    (void)e;
    require(core_entity_destroy(w, body->next) == MRT_OK && core_entity_alive(w, body->next));
}

TEST(a_ring_of_200000_destroys_does_not_recurse)
{
    enum { RING = 200000 };
    static MrtEntity e[RING];
    watch(NULL, destroy_next);
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY), RING, e));
    for (size_t i = 0; i < RING; i++)
        core_body_edit(w, e[i])->next = e[(i + 1) % RING];
    assert_ok(core_entity_destroy(w, e[0]));
    ck_assert_uint_eq(core_entity_count(w), 0);
    ck_assert_int_eq(seen.removed, RING);
    ck_assert_int_eq(seen.deepest, 1);
}

static void modify_dying_entity(MrtEntity e, CoreBody *body)
{
    assert_fails(!core_light_add(w, e), MRT_DEAD);
    ck_assert_str_eq(errors.message, "cannot add Light: the entity is being destroyed");
    assert_fails(!core_light_add(w, MRT_NULL), MRT_DEAD);
    ck_assert_str_eq(errors.message, "cannot add Light: the handle is null");
    assert_fails(!core_score_set(w, e, (CoreScore){0}), MRT_DEAD);
    assert_refused(core_frozen_add(w, e), MRT_DEAD);
    assert_ok(core_entity_destroy(w, e));
    assert_ok(core_score_remove(w, e));
    assert_ok(core_body_remove(w, e));
    ck_assert(core_score_get(w, e)->value == 7 && core_body_get(w, e) == body);
    ck_assert(!mrt_same(scored(1), e));
}

TEST(a_dying_entity_stays_whole_while_the_rest_of_the_world_may_change)
{
    watch(NULL, modify_dying_entity);
    assert_ok(core_entity_destroy(w, spawn_one(CORE_MASK(CORE_ID_BODY, CORE_ID_SCORE))));
    ck_assert_int_eq(seen.removed, 1);
    ck_assert_int_eq(core_score_get(w, core_scored_first(w))->value, 1);
}

static void modify_removed_value(MrtEntity e, CoreBody *body)
{
    assert_ok(core_body_remove(w, e));
    assert_fails(!core_body_add(w, e), MRT_BUSY);
    assert_fails(!core_body_set(w, e, *body), MRT_BUSY);
    assert_refused(core_world_clear(w), MRT_BUSY);
    ck_assert_str_eq(errors.message, "cannot clear the world: a hook is running");
    core_world_destroy(w);
    ck_assert(claim_error(MRT_BUSY));
    ck_assert(core_body_get(w, e) == body && core_light_add(w, e));
}

TEST(a_value_cannot_be_replaced_inside_its_own_removed_hook)
{
    watch(NULL, modify_removed_value);
    MrtEntity e = spawn_one(CORE_MASK(CORE_ID_BODY));
    ck_assert_int_eq(core_body_set(w, e, (CoreBody){.value = 9})->value, 9);
    assert_ok(core_body_remove(w, e));
    ck_assert(seen.added == 2 && seen.removed == 2);
    ck_assert(core_mask_same(core_mask_of(w, e), CORE_MASK(CORE_ID_LIGHT)));
}

static void remove_self(MrtEntity e, CoreBody *body)
{
    (void)body;
    assert_ok(core_body_remove(w, e));
}

TEST(add_and_set_return_null_if_a_hook_removed_the_value)
{
    watch(remove_self, NULL);
    MrtEntity e = core_entity_create(w);
    ck_assert_ptr_null(core_body_add(w, e));
    ck_assert_ptr_null(core_body_set(w, e, core_body_default()));
    ck_assert(seen.added == 2 && seen.removed == 2 && !core_body_has(w, e));
}

static void replace_every_sound(MrtEntity e, CoreBody *body)
{
    (void)e, (void)body;
    for (CoreQuery it = core_query_begin(w, CORE_MASK(CORE_ID_SOUND), CORE_MASK_NONE);
         core_query_next(&it);) {
        if (it.entity.index % 2 == 0)
            core_sound_set(w, it.entity, (CoreSound){1});
        assert_ok(core_sound_remove(w, it.entity));
    }
}

TEST(an_added_hook_that_is_due_runs_before_its_value_goes)
{
    watch(replace_every_sound, NULL);
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY, CORE_ID_SOUND), 4, NULL));
    ck_assert(seen.added == 4 && seen.sounds_added == 6 && seen.sounds_removed == 6);
}

static void try_to_grow(CoreWorld *world, CoreClipKey key, CoreClip *clip, void *calls)
{
    (void)key;
    assert_fails(mrt_is_null(core_entity_create(world)), MRT_BUSY);
    assert_refused(core_entity_spawn(world, CORE_MASK_NONE, 1, NULL), MRT_BUSY);
    assert_fails(core_clip_insert(world, *clip).generation == 0, MRT_BUSY);
    ++*(int *)calls;
}

static void try_to_add(MrtEntity e, CoreBody *body)
{
    (void)body;
    assert_fails(!core_light_add(w, e), MRT_BUSY);
    ck_assert_str_eq(errors.message, "cannot add Light: the world is being cleared or destroyed");
    assert_fails(mrt_is_null(core_entity_create(w)), MRT_BUSY);
}

TEST(nothing_can_be_created_during_a_clear_or_teardown)
{
    int calls = 0;
    watch(NULL, try_to_add);
    core_clip_set_hooks(w, (CoreClipHooks){.removed = try_to_grow, .context = &calls});
    spawn_one(CORE_MASK(CORE_ID_BODY));
    core_clip_insert(w, (CoreClip){1});
    assert_ok(core_world_clear(w));
    spawn_one(CORE_MASK(CORE_ID_BODY));
    core_clip_insert(w, (CoreClip){2});
    destroy_world();
    ck_assert(calls == 2 && seen.removed == 2);
}

static void remove_every_body(MrtEntity e, CoreBody *body)
{
    (void)e, (void)body;
    for (CoreQuery it = core_query_begin(w, CORE_MASK(CORE_ID_BODY), CORE_MASK_NONE); core_query_next(&it);)
        assert_ok(core_body_remove(w, it.entity));
}

TEST(a_due_added_hook_may_remove_the_value_that_is_being_removed)
{
    watch(remove_every_body, NULL);
    assert_ok(core_entity_spawn(w, CORE_MASK(CORE_ID_BODY), 3, NULL));
    ck_assert(seen.added == 3 && seen.removed == 3 && core_body_count(w) == 0);
}
