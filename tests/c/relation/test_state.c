/* Links in copies, saves, clones, compactions, dumps and reflection. */
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"
#include "later.h"

TEST(the_order_of_links_is_state_and_their_place_is_not)
{
    Town t = open_town(), u = open_town();
    assert_ok(town_likes_link(u.w, u.d, u.d));
    for (TownWorld *w = t.w; w; w = w == t.w ? u.w : NULL) {
        assert_ok(town_likes_link(w, t.a, t.b));
        assert_ok(town_likes_link(w, t.c, t.d));
    }
    MrtDifference difference;
    ck_assert(town_world_differs(t.w, u.w, &difference) && mrt_same(difference.entity, t.d));
    assert_ok(town_likes_unlink(u.w, u.d, u.d));
    ck_assert(!town_world_differs(t.w, u.w, NULL));
    town_likes_edit(u.w, u.a, u.b)->amount++;
    ck_assert(town_world_differs(t.w, u.w, &difference));
    ck_assert_str_eq(difference.field, "amount");
    assert_ok(town_likes_unlink(u.w, u.a, u.b));
    assert_ok(town_likes_link(u.w, u.a, u.b));
    ck_assert(town_world_hash(t.w) != town_world_hash(u.w) && town_world_differs(t.w, u.w, &difference));
    ck_assert(strstr(difference.message, "another order"));
    close_world(t.w);
    close_world(u.w);
}

TEST(a_copy_needs_room_only_for_the_links_that_exist)
{
    TownWorld *large = create_world(4096), *small = create_world(64);
    MrtEntity all[40];
    for (int i = 0; i < 40; i++)
        all[i] = town_entity_create(large);
    for (int i = 0; i < 1600; i++)
        require(town_likes_set(large, all[i % 40], all[i / 40], (TownLikes){i}));
    assert_refused(town_world_copy(small, large), MRT_FULL);
    for (int i = 0; i < 1600 - 256; i++)
        require(town_likes_unlink(large, all[i % 40], all[i / 40]) == MRT_OK);
    assert_ok(town_world_copy(small, large));
    ck_assert(!town_world_differs(small, large, NULL));
    TownLikesIter it = town_likes_to(small, all[39]);
    assert_ok(town_world_copy(small, large));
    ck_assert(!town_likes_next(&it));
    close_world(large);
    close_world(small);
}

TEST(a_clone_gets_the_links_from_it_in_their_order)
{
    Town t = open_town();
    assert_ok(town_family_set_parent(t.w, t.b, t.a));
    assert_ok(town_likes_link(t.w, t.b, t.a));
    assert_ok(town_likes_link(t.w, t.a, t.a));
    assert_ok(town_likes_link(t.w, t.a, t.c));
    assert_ok(town_likes_link(t.w, t.d, t.a));
    assert_ok(town_ally_link(t.w, t.c, t.a));
    assert_ok(town_married_link(t.w, t.a, t.c));
    town_owes_set(t.w, t.a, t.b, (TownOwes){.note = town_string_intern(t.w, "a hen"), .witness = t.b});
    MrtEntity near = town_entity_clone(t.w, t.w, t.a);
    ck_assert_int_eq(digits_of(t.w, town_likes_to(t.w, near)), 21);
    ck_assert(town_likes_has(t.w, near, near) && town_likes_has(t.w, near, t.c) &&
              town_ally_has(t.w, near, t.c));
    ck_assert(mrt_same(town_married_target(t.w, t.c), t.a));

    TownWorld *other = create_world(64);
    town_string_intern(other, "an egg");
    MrtEntity far = town_entity_clone(other, t.w, t.a), child = town_family_first_child(other, far);
    ck_assert_uint_eq(town_likes_count(other) + town_ally_count(other), 2);
    ck_assert_str_eq(town_string_text(other, town_owes_get(other, far, child)->note), "a hen");
    ck_assert(mrt_same(town_owes_get(other, far, child)->witness, child));
    close_world(other);

    assert_ok(town_owes_link(t.w, t.d, t.d));
    uint64_t hash = town_world_hash(t.w);
    assert_fails(mrt_is_null(town_entity_clone(t.w, t.w, t.a)), MRT_FULL);
    ck_assert_uint_eq(town_world_hash(t.w), hash);
    close_world(t.w);
}

TEST(the_references_in_a_link_follow_a_compaction)
{
    Town t = open_town();
    town_string_intern(t.w, "unused");
    town_owes_set(t.w, t.d, t.b, (TownOwes){.note = town_string_intern(t.w, "a hen"), .witness = t.c});
    assert_ok(town_entity_destroy(t.w, t.a));
    assert_ok(town_world_compact(t.w, &(MrtCompactDesc){.free_strings = true}));
    const TownOwes *owes = town_owes_get(t.w, entity_at(t.w, 4), entity_at(t.w, 2));
    ck_assert(mrt_same(owes->witness, entity_at(t.w, 3)));
    ck_assert_str_eq(town_string_text(t.w, owes->note), "a hen");
    close_world(t.w);
}

static void list_drop(const MrtDrop *drop, void *context)
{
    size_t used = strlen(context);
    (void)snprintf((char *)context + used, 128 - used, "%s.%s ", drop->type, drop->field);
}

TEST(a_save_loads_after_fields_and_attributes_changed)
{
    Town t = open_town();
    town_likes_set(t.w, t.a, t.c, (TownLikes){5});
    assert_ok(town_likes_link(t.w, t.a, t.b));
    town_ally_set(t.w, t.a, t.b, (TownAlly){9});
    assert_ok(town_knows_link(t.w, t.d, t.a));
    assert_ok(town_knows_link(t.w, t.a, t.d));
    assert_ok(town_targets_link(t.w, t.b, t.c));
    assert_ok(town_married_link(t.w, t.b, t.c));
    LaterWorld *w = later_world_create(&(MrtWorldDesc){.capacity = 256, .on_error = record_error});
    char drops[128] = "";
    MrtLoadDesc save = save_of(t.w);
    save.on_drop = list_drop;
    save.context = drops;
    assert_ok(later_world_load_with(w, &save));
    ck_assert_str_eq(drops, "Loves. Knows.amount Knows. Married. ");
    const LaterLoves *loves = later_loves_get(w, t.a, t.c);
    ck_assert(loves->weight == 5 && loves->known && later_loves_count(w) == 1);
    ck_assert(later_ally_get(w, t.a, t.b)->since == 9 && later_ally_get(w, t.b, t.a)->since == 9);
    ck_assert_uint_eq(later_knows_count(w), 1);
    ck_assert_int_eq(later_targets_get(w, t.b, t.c)->priority, 3);
    ck_assert_pstr_eq(later_world_validate(w), NULL);
    free((void *)save.data);

    assert_ok(town_trades_link(t.w, t.a, t.b));
    assert_ok(town_trades_link(t.w, t.a, t.c));
    save = save_of(t.w);
    assert_refused(later_world_load_with(w, &save), MRT_FULL);
    free((void *)save.data);
    later_world_destroy(w);
    close_world(t.w);
}

TEST(dumps_reflection_and_validate_know_links)
{
    Town t = open_town();
    assert_ok(town_targets_link(t.w, t.a, t.b));
    assert_ok(town_likes_link(t.w, t.a, t.c));
    char text[200];
    town_entity_dump(t.w, t.a, text, sizeof text);
    ck_assert_str_eq(
        text, "entity 0:1\n  Pos {.x = 1}\n  Targets -> entity 1:1\n  Likes -> entity 2:1 {.amount = 7}\n");
    ck_assert_int_eq(town_world_find_type(t.w, "Married"), TOWN_RELATION_MARRIED);
    const MrtType *type = town_world_type(t.w, TOWN_RELATION_MARRIED);
    ck_assert(type->role == MRT_ROLE_RELATION && type->single && type->symmetric);
    TownOwes *owes = town_owes_set(t.w, t.a, t.b, (TownOwes){.used = 3});
    ck_assert(strstr(town_world_validate(t.w), "Owes.used"));
    owes->used = 2;
    close_world(t.w);
}
