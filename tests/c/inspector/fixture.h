/* A small game with an inspector, on a screen.
 *
 *     castle
 *       tower
 *         Tom      Pose, Health, Badge 1
 *       Ann        Pose, Health, Badge 2
 *     farm
 */
#ifndef TESTS_INSPECTOR_FIXTURE_H
#define TESTS_INSPECTOR_FIXTURE_H

#include "keep.h"
#include "runner.h"
#include "screen.h"

#include <mortise/inspector.h>

extern KeepWorld *w;
extern MrtInspector *inspector;
extern MrtEntity castle, tower, tom, ann, farm;

/// What each step of the game does. At first, nothing.
extern void (*game_step)();
/// A step that counts the clock's ticks, and moves Ann.
void tick();

/// How many Health values the hooks have seen come and not go.
extern int live_healths;

/// Whether mrt_inspector_draw is running.
extern bool inspecting;

void set_up();
/// It fails if the world is unsound, or its on_error was called.
void tear_down();
void reopen(size_t budget, bool record);

MrtEntity add_named(const char *name, MrtEntity parent = MRT_NULL);
uint64_t hash();

/// The hash that the world would have after a typed call.
template <typename Change> uint64_t hash_after(Change change)
{
    KeepWorld *copy = keep_world_create(nullptr);
    keep_world_copy(copy, w);
    change(copy);
    uint64_t result = keep_world_hash(copy);
    keep_world_destroy(copy);
    return result;
}

/// Checks that what the user does is one edit, which gives the hash `after`, and can be undone and redone.
template <typename Action> void check_edit(int line, uint64_t after, Action action)
{
    uint64_t before = hash();
    ck_assert_msg(after != before, "line %d: the typed call changes nothing", line);
    action();
    ck_assert_msg(hash() == after, "line %d: the edit is not the typed call", line);
    click("Undo");
    ck_assert_msg(hash() == before, "line %d: undo", line);
    click("Redo");
    ck_assert_msg(hash() == after, "line %d: redo", line);
}

/// In `typed`, `w` is a copy of the world.
#define CHECK_EDIT(action, typed)                                                                            \
    check_edit(__LINE__, hash_after([&](KeepWorld *w) { typed; }), [&] { action; })

#endif
