/* The hooks of lists. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

static char calls[128];

static void note(char sign, ColonyWatchedList list)
{
    size_t used = strlen(calls);
    (void)snprintf(calls + used, sizeof calls - used, "%c%zu:%d ", sign, list.count,
                   list.count != 0 ? list.values[0] : 0);
}

static void added(ColonyWorld *world, MrtEntity e, ColonyWatchedList list, void *context)
{
    (void)context;
    require(colony_watched_get(world, e).values == list.values);
    note('+', list);
}

static void removed(ColonyWorld *world, MrtEntity e, ColonyWatchedList list, void *context)
{
    (void)context;
    require(colony_watched_get(world, e).count == list.count);
    note('-', list);
}

FIXTURE(set_up_colony, tear_down_colony);

TEST(hooks_see_whole_lists_come_and_go)
{
    assert_ok(colony_watched_add_hooks(w, (ColonyWatchedHooks){added, removed, NULL}));
    colony_watched_push(w, a, 5);
    colony_watched_push(w, a, 6);
    colony_watched_set(w, a, INTS(7, 8, 9));
    colony_entity_destroy(w, colony_entity_clone(w, w, a));
    ck_assert_str_eq(calls, "+1:5 -2:5 +3:7 +3:7 -3:7 ");

    calls[0] = '\0';
    size_t size;
    void *save = save_colony(w, &size);
    assert_ok(colony_world_load_memory(w, save, size));
    free(save);
    colony_watched_remove(w, a);
    colony_walker_spawn(w, NULL);
    ck_assert_str_eq(calls, "-3:7 +3:7 -3:7 +0:0 ");
}

static void try_to_grow(ColonyWorld *world, MrtEntity e, ColonyWatchedList list, void *context)
{
    (void)list;
    (void)context;
    assert_refused(colony_watched_erase(world, e, 0), MRT_BUSY);
    assert_refused(colony_watched_resize(world, b, 63), MRT_BUSY);
    assert_refused(colony_numbers_resize(world, a, 200), MRT_BUSY);
    assert_ok(colony_path_resize(world, b, 200));
    assert_ok(colony_entity_destroy(world, b));
}

TEST(a_removed_hook_cannot_move_what_is_being_set)
{
    colony_numbers_set(w, b, INTS(1, 2, 3));
    colony_watched_push(w, a, 5);
    colony_watched_set_hooks(w, (ColonyWatchedHooks){.removed = try_to_grow});
    assert_ok(colony_watched_set(w, a, colony_numbers_get(w, b).values, 3));
    colony_watched_set_hooks(w, (ColonyWatchedHooks){0});
    ck_assert(colony_watched_get(w, a).values[2] == 3 && !colony_entity_alive(w, b));
    assert_ok(colony_numbers_resize(w, a, 200));
}

TEST(a_clone_shares_no_pointer_that_hooks_own)
{
    colony_pointers_push(w, a, calls);
    ColonyPointersView cloned = colony_pointers_get(w, colony_entity_clone(w, w, a));
    ck_assert(cloned.count == 1 && !cloned.values[0]);
}
