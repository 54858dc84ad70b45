/* Several listeners on one type. */
#include "runner.h"
#include "stage.h"

#include <stdio.h>
#include <string.h>

typedef void Reaction(MrtEntity e);

/// A listener is named by a letter. It logs that in upper case for `added`, and in lower case for `removed`.
typedef struct Listener {
    char letter;
    Reaction *on_added, *on_removed; ///< Each is called once.
} Listener;

static StageWorld *w;
static Listener listeners[10];
static char calls[256];

static void note(char letter, int watts, Reaction **pending, MrtEntity e)
{
    size_t used = strlen(calls);
    snprintf(calls + used, sizeof calls - used, "%s%c%d", used ? " " : "", letter, watts);
    Reaction *reaction = *pending;
    *pending = NULL;
    if (reaction)
        reaction(e);
}

static void added(StageWorld *world, MrtEntity e, StageLamp *lamp, void *context)
{
    Listener *listener = context;
    ck_assert_ptr_eq(lamp, stage_lamp_get(world, e));
    note(listener->letter, lamp->watts, &listener->on_added, e);
}

static void removed(StageWorld *world, MrtEntity e, StageLamp *lamp, void *context)
{
    Listener *listener = context;
    ck_assert_ptr_eq(lamp, stage_lamp_get(world, e));
    note((char)(listener->letter - 'A' + 'a'), lamp->watts, &listener->on_removed, e);
}

static StageLampHooks hooks_of(int letter)
{
    listeners[letter - 'A'].letter = (char)letter;
    return (StageLampHooks){added, removed, &listeners[letter - 'A']};
}

static void set_up(void)
{
    w = stage_world_create(NULL);
    calls[0] = '\0';
    memset(listeners, 0, sizeof listeners);
    for (int letter = 'A'; letter <= 'C'; letter++)
        ck_assert_int_eq(stage_lamp_add_hooks(w, hooks_of(letter)), MRT_OK);
}

static void tear_down(void)
{
    ck_assert_pstr_eq(stage_world_validate(w), NULL);
    stage_world_destroy(w);
}

FIXTURE(set_up, tear_down);

static MrtEntity light(int watts)
{
    MrtEntity e = stage_entity_create(w);
    stage_lamp_set(w, e, (StageLamp){watts});
    return e;
}

TEST(listeners_are_called_in_the_order_added)
{
    MrtEntity e = light(1);
    ck_assert_int_eq(stage_lamp_remove_hooks(w, hooks_of('A')), MRT_OK);
    ck_assert_int_eq(stage_lamp_remove_hooks(w, hooks_of('A')), MRT_MISSING);
    stage_lamp_add_hooks(w, hooks_of('A'));
    stage_lamp_set(w, e, (StageLamp){2});
    ck_assert_str_eq(calls, "A1 B1 C1 b1 c1 a1 B2 C2 A2");
}

TEST(set_hooks_replaces_only_its_own_listener)
{
    stage_lamp_set_hooks(w, hooks_of('D'));
    stage_lamp_add_hooks(w, hooks_of('E'));
    stage_lamp_remove_hooks(w, hooks_of('B'));
    stage_lamp_set_hooks(w, hooks_of('F'));
    light(1);
    stage_lamp_set_hooks(w, (StageLampHooks){0});
    light(2);
    ck_assert_str_eq(calls, "A1 C1 F1 E1 A2 C2 E2");
}

TEST(a_ninth_listener_is_refused_but_set_hooks_has_room)
{
    stage_lamp_set_hooks(w, (StageLampHooks){0});
    for (int letter = 'D'; letter <= 'H'; letter++)
        ck_assert_int_eq(stage_lamp_add_hooks(w, hooks_of(letter)), MRT_OK);
    ck_assert_int_eq(stage_lamp_add_hooks(w, hooks_of('I')), MRT_FULL);
    stage_lamp_set_hooks(w, hooks_of('J'));
    light(1);
    ck_assert_str_eq(calls, "A1 B1 C1 J1 D1 E1 F1 G1 H1");
}

static void remove_lamp(MrtEntity e)
{
    stage_lamp_remove(w, e);
}

static void overwrite_lamp(MrtEntity e)
{
    stage_lamp_set(w, e, (StageLamp){2});
}

static void replace_lamp(MrtEntity e)
{
    remove_lamp(e);
    overwrite_lamp(e);
}

static void destroy_owner(MrtEntity e)
{
    stage_entity_destroy(w, e);
}

static void drop_a(MrtEntity e)
{
    (void)e;
    stage_lamp_remove_hooks(w, hooks_of('A'));
}

static void drop_c(MrtEntity e)
{
    (void)e;
    stage_lamp_remove_hooks(w, hooks_of('C'));
}

static void rejoin_b(MrtEntity e)
{
    (void)e;
    stage_lamp_remove_hooks(w, hooks_of('B'));
    stage_lamp_add_hooks(w, hooks_of('B'));
}

static const struct {
    Reaction *a_added, *b_added, *b_removed;
    const char *calls;
} reactions[] = {
    {remove_lamp, NULL, NULL, "A1 B1 C1 a1 b1 c1"},
    {remove_lamp, remove_lamp, NULL, "A1 B1 C1 a1 b1 c1"},
    {destroy_owner, NULL, NULL, "A1 B1 C1 a1 b1 c1"},
    {NULL, NULL, destroy_owner, "A1 B1 C1 a1 b1 c1"},
    {NULL, NULL, remove_lamp, "A1 B1 C1 a1 b1 c1"},
    {overwrite_lamp, NULL, NULL, "A1 B1 C1 a1 b1 c1 A2 B2 C2 a2 b2 c2"},
    {NULL, replace_lamp, NULL, "A1 B1 C1 a1 b1 c1 A2 B2 C2 a2 b2 c2"},
    {NULL, drop_a, NULL, "A1 B1 C1 b1 c1"},
    {NULL, drop_c, NULL, "A1 B1 a1 b1"},
    {NULL, NULL, drop_a, "A1 B1 C1 a1 b1 c1"},
    {NULL, NULL, drop_c, "A1 B1 C1 a1 b1"},
    {NULL, rejoin_b, NULL, "A1 B1 C1 a1 c1 b1"},
    {NULL, NULL, rejoin_b, "A1 B1 C1 a1 b1 c1"},
};

LOOP_TEST(added_and_removed_pair_whatever_a_listener_does, sizeof reactions / sizeof *reactions)
{
    listeners[0].on_added = reactions[_i].a_added;
    listeners[1].on_added = reactions[_i].b_added;
    listeners[1].on_removed = reactions[_i].b_removed;
    remove_lamp(light(1));
    ck_assert_str_eq(calls, reactions[_i].calls);
}

static int by_watts(const StageLamp *a, const StageLamp *b, void *context)
{
    (void)context;
    return a->watts - b->watts;
}

static void sort_lamps(MrtEntity e)
{
    (void)e;
    stage_lamp_sort(w, by_watts, NULL);
}

TEST(a_later_listener_finds_a_value_that_an_earlier_one_moved)
{
    light(2);
    listeners[0].on_added = sort_lamps;
    light(1);
    ck_assert_str_eq(calls, "A2 B2 C2 A1 B1 C1");
}
