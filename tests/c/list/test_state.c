/* Lists in copies, saves, clones and compactions. */
#include "fixture.h"
#include "later.h"

#include <stdlib.h>

static void set_up(void)
{
    set_up_colony();
    colony_string_intern(w, "unused");
    ColonyItem item = {.name = colony_string_intern(w, "gold"), .owner = a, .amount = 12, .cache = 1};
    colony_cargo_resize(w, a, 1);
    colony_cargo_push(w, a, item);
    colony_friends_set(w, a, (MrtEntity[]){a, b}, 2);
    colony_numbers_set(w, b, INTS(1, 2, 3));
}

FIXTURE(set_up, tear_down_colony);

TEST(a_copy_has_its_own_elements_and_differs_says_which)
{
    ColonyWorld *copy = create_colony(256);
    assert_ok(colony_world_copy(copy, w));
    colony_notes_push(copy, a, "transient");
    colony_cargo_edit(copy, a).values[1].cache = 2;
    MrtDifference difference;
    ck_assert(!colony_world_differs(w, copy, &difference));
    colony_numbers_edit(copy, b).values[2] = 4;
    ck_assert(colony_world_differs(w, copy, &difference) && colony_world_hash(w) != colony_world_hash(copy));
    ck_assert_str_eq(difference.message, "entity 1:1, Numbers[2]: 3 against 4");
    colony_cargo_edit(copy, a).values[1].amount = 5;
    ck_assert(colony_world_differs(w, copy, &difference));
    ck_assert_str_eq(difference.message, "entity 0:1, Cargo[1].amount: 12 against 5");
    colony_cargo_erase(copy, a, 0);
    ck_assert(colony_world_differs(w, copy, &difference));
    ck_assert_str_eq(difference.message, "entity 0:1, Cargo: 2 elements against 1");
    colony_world_destroy(copy);
}

TEST(a_smaller_world_refuses_too_many_elements)
{
    ColonyWorld *small = create_colony(128);
    colony_path_resize(w, a, 8 * 128 + 1);
    assert_refused(colony_world_copy(small, w), MRT_FULL);
    assert_said("Path");
    size_t size;
    void *save = save_colony(w, &size);
    assert_refused(colony_world_load_memory(small, save, size), MRT_FULL);
    assert_said("Path");
    free(save);
    colony_world_destroy(small);
}

TEST(references_and_strings_follow_a_clone)
{
    MrtEntity twin = colony_entity_clone(w, w, a);
    ColonyFriendsView friends = colony_friends_get(w, twin);
    ck_assert(mrt_same(friends.values[0], twin) && mrt_same(friends.values[1], b));

    ColonyWorld *other = create_colony(16);
    colony_entity_create(other);
    MrtEntity clone = colony_entity_clone(other, w, a);
    ColonyItem item = colony_cargo_get(other, clone).values[1];
    ck_assert_str_eq(colony_string_text(other, item.name), "gold");
    ck_assert(mrt_same(item.owner, clone) && item.cache == 7);
    ck_assert(mrt_is_null(colony_friends_get(other, clone).values[1]));
    colony_world_destroy(other);
}

TEST(references_and_strings_follow_a_compaction)
{
    MrtEntity twin = colony_entity_clone(w, w, a);
    colony_friends_set(w, b, &twin, 1);
    colony_entity_destroy(w, a);
    assert_ok(colony_world_compact(w, &(MrtCompactDesc){.free_strings = true}));
    b = colony_recounted_first(w, 0);
    MrtEntity moved = colony_friends_get(w, b).values[0];
    ck_assert(!mrt_same(moved, twin) && colony_string_find(w, "unused") == 0);
    ColonyItem item = colony_cargo_get(w, moved).values[1];
    ck_assert_str_eq(colony_string_text(w, item.name), "gold");
    ck_assert(mrt_same(item.owner, moved));
}

TEST(validate_names_a_wrong_count_in_an_element)
{
    colony_cargo_edit(w, a).values[1].mark_count = 4;
    ck_assert(strstr(colony_world_validate(w), "Item.mark_count"));
    colony_cargo_remove(w, a);
}

TEST(a_load_converts_or_reports_whatever_changed)
{
    colony_speed_add(w, a);
    colony_path_resize(w, a, 1);
    size_t size;
    void *save = save_colony(w, &size);
    LaterWorld *later = later_world_create(&(MrtWorldDesc){.capacity = 256});
    assert_ok(later_world_load_with(later, &(MrtLoadDesc){.data = save, .size = size, .on_drop = note_drop}));
    ck_assert_str_eq(drops, "Speed: the type is a list now\n"
                            "Cargo.value.mark_count: the field is gone, or is no longer saved\n"
                            "Cargo.value.marks: the field is gone, or is no longer saved\n"
                            "Friends: the list is gone, or is no longer a saved list\n"
                            "Path: the list is gone, or is no longer a saved list\n");
    ck_assert(later_values_get(later, b).count == 3 && later_values_get(later, b).values[2] == 3);
    LaterItem item = later_cargo_get(later, a).values[1];
    ck_assert(item.weight == 3 && item.count == 12 && mrt_same(item.owner, a));
    ck_assert_str_eq(item.name, "gold");
    ck_assert_pstr_eq(later_world_validate(later), NULL);
    later_world_destroy(later);
    free(save);
}
