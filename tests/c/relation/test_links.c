/* Linking, loops, queries and refusals. */
#include <stdlib.h>

#include "fixture.h"

TEST(a_link_that_exists_keeps_its_value_and_its_place)
{
    Town t = open_town();
    assert_ok(town_likes_link(t.w, t.a, t.c));
    ck_assert_int_eq(town_likes_get(t.w, t.a, t.c)->amount, 7);
    const TownLikes *value = town_likes_set(t.w, t.a, t.b, (TownLikes){1});
    town_likes_edit(t.w, t.a, t.c)->amount = 9;
    assert_ok(town_likes_link(t.w, t.a, t.c));
    assert_ok(town_likes_link(t.w, t.a, t.a));
    ck_assert_int_eq(town_likes_get(t.w, t.a, t.c)->amount, 9);
    ck_assert_int_eq(digits_of(t.w, town_likes_from(t.w, t.a)), 321);
    ck_assert(!town_likes_has(t.w, t.b, t.a));
    ck_assert_int_eq(town_likes_unlink(t.w, t.b, t.a), MRT_MISSING);
    assert_ok(town_likes_unlink(t.w, t.a, t.c));
    ck_assert_ptr_eq(town_likes_get(t.w, t.a, t.b), value);
    close_world(t.w);
}

TEST(unlink_from_removes_only_the_links_from_that_entity)
{
    Town t = open_town();
    const MrtEntity ends[] = {t.a, t.b, t.c};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_ok(town_likes_link(t.w, t.a, ends[i]));
        assert_ok(town_likes_link(t.w, t.d, ends[i]));
        assert_ok(town_ally_link(t.w, ends[i], t.a));
    }
    assert_ok(town_likes_unlink_from(t.w, t.a));
    assert_ok(town_likes_unlink_from(t.w, t.a));
    ck_assert(town_likes_count(t.w) == 3 && town_likes_count_from(t.w, t.d) == 3);
    assert_ok(town_ally_unlink_from(t.w, t.a));
    ck_assert_uint_eq(town_ally_count(t.w), 0);
    ck_assert_int_eq(town_likes_unlink_from(t.w, MRT_NULL), MRT_DEAD);
    close_world(t.w);
}

static void hunt_again(TownWorld *w, MrtEntity from, MrtEntity to, TownHunts *value, void *next)
{
    (void)value;
    if (!mrt_same(to, *(MrtEntity *)next))
        assert_ok(town_hunts_link(w, from, *(MrtEntity *)next));
}

TEST(unlink_from_leaves_a_link_that_a_hook_makes)
{
    Town t = open_town();
    town_hunts_add_hooks(t.w, (TownHuntsHooks){.removed = hunt_again, .context = &t.c});
    assert_ok(town_hunts_link(t.w, t.a, t.b));
    assert_ok(town_hunts_unlink_from(t.w, t.a));
    ck_assert(mrt_same(town_hunts_target(t.w, t.a), t.c));
    close_world(t.w);
}

TEST(a_single_symmetric_link_replaces_those_of_both_ends)
{
    Town t = open_town();
    assert_ok(town_married_link(t.w, t.a, t.b));
    assert_ok(town_married_link(t.w, t.c, t.d));
    assert_ok(town_married_link(t.w, t.b, t.d));
    ck_assert_uint_eq(town_married_count(t.w), 1);
    ck_assert(mrt_same(town_married_target(t.w, t.d), t.b));
    ck_assert(mrt_is_null(town_married_target(t.w, t.a)));
    close_world(t.w);
}

TEST(queries_follow_the_links_from_an_entity)
{
    Town t = open_town();
    assert_ok(town_targets_link(t.w, t.a, t.b));
    assert_ok(town_targets_link(t.w, t.c, t.a));
    assert_ok(town_ally_link(t.w, t.a, t.d));
    ck_assert_uint_eq(town_fighters_count(t.w), 2);
    ck_assert_uint_eq(town_lonely_count(t.w), 2);
    int visits = 0;
    for (TownFighters it = town_fighters_begin(t.w); town_fighters_next(&it); visits++)
        assert_ok(town_entity_destroy(t.w, it.entity));
    ck_assert_int_eq(visits, 1);
    ck_assert_uint_eq(town_lonely_count(t.w), 3);
    ck_assert_int_eq(TOWN_MASK_BITS, 1);
    close_world(t.w);
}

TEST(a_dead_end_and_a_full_relation_change_nothing)
{
    Town t = open_town();
    assert_ok(town_targets_link(t.w, t.a, t.b));
    assert_ok(town_owes_link(t.w, t.a, t.a));
    assert_ok(town_owes_link(t.w, t.a, t.b));
    assert_ok(town_owes_link(t.w, t.a, t.c));
    assert_ok(town_entity_destroy(t.w, t.d));
    assert_ok(town_likes_link(t.w, town_entity_create(t.w), t.a));
    uint64_t hash = town_world_hash(t.w);
    assert_refused(town_owes_link(t.w, t.b, t.a), MRT_FULL);
    assert_said("Owes: its capacity of 3");
    assert_ok(town_owes_link(t.w, t.a, t.c));
    const MrtEntity dead[] = {t.d, MRT_NULL, {UINT32_MAX, 1}, {60, 0}};
    for (size_t i = 0; i < COUNT_OF(dead); i++) {
        assert_refused(town_targets_link(t.w, t.a, dead[i]), MRT_DEAD);
        assert_fails(!town_likes_set(t.w, dead[i], t.a, (TownLikes){1}), MRT_DEAD);
        ck_assert_int_eq(town_likes_unlink(t.w, dead[i], t.a), MRT_DEAD);
        ck_assert(!town_likes_get(t.w, dead[i], t.a) && mrt_is_null(town_likes_target(t.w, dead[i])));
        ck_assert_uint_eq(town_likes_count_from(t.w, dead[i]), 0);
        ck_assert_int_eq(digits_of(t.w, town_likes_from(t.w, dead[i])), 0);
    }
    ck_assert_uint_eq(town_world_hash(t.w), hash);
    close_world(t.w);
}

static void change_links(const TownFighters *it, void *context)
{
    Town *t = context;
    assert_refused(town_likes_link(t->w, it->entity, t->c), MRT_BUSY);
    assert_refused(town_targets_unlink(t->w, it->entity, t->b), MRT_BUSY);
    assert_refused(town_targets_unlink_from(t->w, it->entity), MRT_BUSY);
    ck_assert(town_likes_set(t->w, t->a, t->b, (TownLikes){2}));
}

TEST(inside_each_only_the_values_of_links_may_change)
{
    Town t = open_town();
    assert_ok(town_targets_link(t.w, t.a, t.b));
    assert_ok(town_likes_link(t.w, t.a, t.b));
    town_fighters_each(t.w, change_links, &t);
    ck_assert_int_eq(town_likes_get(t.w, t.a, t.b)->amount, 2);
    close_world(t.w);
}

TEST(links_work_in_a_static_buffer_at_any_alignment)
{
    MrtWorldDesc desc = {.capacity = 8, .on_error = record_error};
    desc.buffer_size = town_world_size(&desc);
    char *buffer = malloc(desc.buffer_size + 1);
    desc.buffer = buffer + 1;
    TownWorld *w = town_world_create(&desc);
    MrtEntity all[8];
    assert_ok(town_entity_spawn(w, TOWN_MASK_NONE, 8, all));
    for (int i = 0; i < 32; i++)
        assert_ok(town_likes_link(w, all[i % 8], all[i / 8]));
    assert_refused(town_likes_link(w, all[0], all[7]), MRT_FULL);
    ck_assert_uint_eq((uintptr_t)town_owes_set(w, all[0], all[1], town_owes_default()) % 128, 0);
    assert_ok(town_world_clear(w));
    ck_assert_uint_eq(town_likes_count(w), 0);
    close_world(w);
    free(buffer);
}

// A quadratic step would run into the test's time limit.
TEST(one_entity_may_have_a_million_links)
{
    enum { MANY = 1000000 };
    TownWorld *w = create_world(MANY + 1);
    MrtEntity hub = town_entity_create(w);
    for (int i = 0; i < MANY; i++)
        require(town_likes_link(w, hub, town_entity_create(w)) == MRT_OK);
    // Of each four, the body keeps two, and then removes the current one and the next.
    int visits = 0;
    for (TownLikesIter it = town_likes_from(w, hub); town_likes_next(&it);) {
        TownLikesIter ahead = it;
        if (++visits % 3 == 0 && town_likes_next(&ahead))
            require(town_likes_unlink(w, hub, ahead.entity) == MRT_OK &&
                    town_likes_unlink(w, hub, it.entity) == MRT_OK);
    }
    ck_assert_int_eq(visits, MANY / 4 * 3);
    ck_assert_uint_eq(town_likes_count_from(w, hub), MANY / 2);
    assert_ok(town_entity_destroy(w, hub));
    ck_assert_uint_eq(town_likes_count(w), 0);
    town_world_destroy(w);
}
