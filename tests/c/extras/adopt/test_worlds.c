/* The worlds on either side of an adoption: their memory, limits, callbacks and ticks. */
#include "fixture.h"

#include <stdlib.h>

FIXTURE(create_old, destroy_both);

static void count_hook(OldWorld *w, MrtEntity owner, OldBody *body, void *context)
{
    (void)w, (void)owner, (void)body;
    ++*(int *)context;
}

static void count_next_hook(NextWorld *w, MrtEntity owner, NextBody *body, void *context)
{
    (void)w, (void)owner, (void)body;
    ++*(int *)context;
}

TEST(no_hook_runs_and_no_callback_stays)
{
    int old_runs = 0, runs = 0;
    old_body_add(old, e);
    old_body_set_hooks(old, (OldBodyHooks){count_hook, count_hook, &old_runs});
    ck_assert(try_adopt(NULL, NULL));
    ck_assert(next_body_add(next, next_entity_create(next)) && !next_body_add(next, MRT_NULL));
    next_body_set_hooks(next, (NextBodyHooks){count_next_hook, count_next_hook, &runs});
    assert_ok(next_world_clear(next));
    ck_assert(old_runs == 0 && runs == 2 && errors.count == 0);
}

TEST(handles_and_ticks_from_before_still_work)
{
    MrtEntity stale = old_entity_create(old);
    assert_ok(old_entity_destroy(old, stale));
    old_body_add(old, e);
    MrtTick since = 0;
    for (int frame = 0; frame < 10; frame++)
        since = old_world_tick(old);
    adopt();
    ck_assert(next_body_changed(next, e, since));
    MrtTick later = next_world_tick(next);
    ck_assert(later > since && !next_body_changed(next, e, later));
    next_body_edit(next, e);
    ck_assert(next_body_changed(next, e, later));
    ck_assert(next_entity_create(next).index == stale.index && !next_entity_alive(next, stale));
}

TEST(the_limits_stay_unless_the_description_states_others)
{
    recreate_old((MrtWorldDesc){.capacity = 5000});
    assert_ok(old_entity_spawn(old, OLD_MASK_NONE, 4999, NULL));
    assert_fails(!try_adopt(&(MrtWorldDesc){.capacity = 4096}, NULL), MRT_FULL);
    assert_said("cannot adopt a world: the world needs a capacity of at least");
    adopt();
    assert_fails(mrt_is_null(next_entity_create(next)), MRT_FULL);
}

LOOP_TEST(a_transient_type_that_no_longer_fits_fails_it, 2)
{
    assert_ok(_i == 0 ? old_entity_spawn(old, OLD_MASK(OLD_ID_SPRITE), 101, NULL)
                      : old_trail_resize(old, e, 101));
    assert_fails(!try_adopt(NULL, NULL), MRT_FULL);
    assert_said("needs a capacity of at least 101, and has 100");
}

TEST(drops_can_be_refused)
{
    assert_ok(old_forgotten_add(old, e));
    assert_fails(!try_adopt(NULL, &(MrtLoadDesc){.on_drop = record_drop, .refuse_drops = true}), MRT_INVALID);
    assert_said("it would drop Forgotten");
    ck_assert(drops[0] == '\0' && old_forgotten_has(old, e));
}

static void *allocate_counted(size_t size, void *context)
{
    *(size_t *)context += size;
    return malloc(size);
}

static void release_counted(void *block, size_t size, void *context)
{
    *(size_t *)context -= size;
    free(block);
}

TEST(each_world_has_its_own_allocator)
{
    static size_t old_bytes, bytes, working_bytes;
    recreate_old(
        (MrtWorldDesc){.capacity = 64, .allocator = {allocate_counted, release_counted, &old_bytes}});
    ck_assert(try_adopt(&(MrtWorldDesc){.allocator = {allocate_counted, release_counted, &bytes}},
                        &(MrtLoadDesc){.allocator = {allocate_counted, release_counted, &working_bytes}}));
    ck_assert(old_bytes == 0 && working_bytes == 0 &&
              bytes == next_world_size(&(MrtWorldDesc){.capacity = 64}));
}

TEST(the_new_world_may_have_the_buffer_of_the_old)
{
    static char buffer[1 << 20];
    MrtWorldDesc desc = {.capacity = 64, .buffer = buffer, .buffer_size = sizeof buffer};
    recreate_old(desc);
    old_body_add(old, e)->native = things;
    assert_ok(old_trail_push(old, e, 5));
    MrtTick since = old_world_tick(old);

    desc.buffer_size = next_world_size(&desc) - 1;
    assert_fails(!try_adopt(&desc, NULL), MRT_NO_MEMORY);
    desc.buffer_size++;
    ck_assert(try_adopt(&desc, NULL));
    ck_assert((uintptr_t)next_trail_get(next, e).values - (uintptr_t)buffer < desc.buffer_size);
    ck_assert(next_trail_get(next, e).values[0] == 5 && next_body_get(next, e)->native == things);
    ck_assert(next_body_changed(next, e, since) && !next_body_changed(next, e, next_world_tick(next)));
}

static void adopt_in_hook(OldWorld *w, MrtEntity owner, OldBody *body, void *context)
{
    (void)owner, (void)body, (void)context;
    require(!next_world_adopt(old_world_base(w), NULL, NULL));
}

TEST(misuse_is_refused)
{
    assert_fails(!next_world_adopt(NULL, &(MrtWorldDesc){.on_error = record_error}, NULL), MRT_INVALID);
    assert_fails(!try_adopt(NULL, &(MrtLoadDesc){.path = "slot.sav"}), MRT_INVALID);
    assert_fails(!try_adopt(NULL, &(MrtLoadDesc){.allocator.allocate = allocate_counted}), MRT_INVALID);
    assert_fails(!try_adopt(&(MrtWorldDesc){.allocator.release = release_counted}, NULL), MRT_INVALID);
    assert_fails(!try_adopt(&(MrtWorldDesc){.buffer_size = 1}, NULL), MRT_INVALID);
    old_body_set_hooks(old, (OldBodyHooks){.added = adopt_in_hook});
    assert_fails(old_body_add(old, e), MRT_BUSY);
}
