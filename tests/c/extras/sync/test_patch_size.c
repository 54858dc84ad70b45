/* A patch's size follows the change, and not the size of what it is made in. */
#include <stdlib.h>

#include "fixture.h"

enum { MANY = 2000, EMPTY_PATCH = 46, SMALL_PATCH = EMPTY_PATCH + 40 };

static MrtEntity crowd[MANY];

static void create_crowded_worlds(void)
{
    create_worlds();
    mirror_crowd_spawn_many(leader, NULL, MANY, crowd);
    for (int32_t i = 1; i < MANY; i++) {
        mirror_tree_set_parent(leader, crowd[i], crowd[0]);
        mirror_likes_set(leader, crowd[0], crowd[i], (MirrorLikes){i, 0});
        mirror_cell_set(leader, crowd[i], (MirrorCell){5, (uint32_t)i});
        mirror_path_push(leader, crowd[0], (MirrorSlot){i, 0});
        mirror_hit_send(leader, (MirrorHit){i, 0});
    }
    mirror_world_copy(follower, leader);
}

FIXTURE(create_crowded_worlds, destroy_worlds);

static void make_small_change(int which)
{
    MrtEntity middle = crowd[MANY / 2];
    switch (which) {
    case 0: mirror_terrain_edit(leader)->tiles[1234] = 1; break;
    case 1: mirror_tree_insert_before(leader, middle, crowd[5]); break;
    case 2: mirror_likes_unlink(leader, crowd[0], middle); break;
    case 3:
        mirror_likes_unlink(leader, crowd[0], crowd[7]);
        mirror_likes_link(leader, crowd[0], crowd[7]);
        break;
    case 4: mirror_cell_set(leader, middle, (MirrorCell){6, 0}); break;
    case 5:
        mirror_path_erase(leader, crowd[0], 0);
        mirror_path_insert(leader, crowd[0], 900, (MirrorSlot){-1, 0});
        mirror_path_edit(leader, crowd[0]).values[1500].value = 0;
        break;
    case 6:
        mirror_hit_drop(leader, 2);
        mirror_hit_send(leader, (MirrorHit){-1, 0});
        break;
    case 7: mirror_string_intern(leader, "new"); break;
    case 8: mirror_crowd_spawn(leader, NULL); break;
    default: mirror_entity_destroy(leader, crowd[20]);
    }
}

LOOP_TEST(a_small_change_and_its_reverse_are_small, 10)
{
    MirrorWorld *old = create_world(0);
    mirror_world_copy(old, follower);
    make_small_change(_i);
    size_t forwards = follow_by_patch(follower, leader), backwards = follow_by_patch(follower, old);
    ck_assert(forwards > EMPTY_PATCH && backwards > EMPTY_PATCH);
    ck_assert_uint_le(forwards, SMALL_PATCH);
    ck_assert_uint_le(backwards, 2 * (size_t)SMALL_PATCH - EMPTY_PATCH);
    mirror_world_destroy(old);
}

TEST(no_change_takes_only_the_header)
{
    mirror_scratch_add(leader, crowd[0]);
    mirror_cached_edit(leader, crowd[0])->cache++;
    ck_assert_uint_le(follow_by_patch(follower, leader), EMPTY_PATCH);
}

TEST(two_hundred_values_of_twelve_bytes_take_under_four_kib)
{
    for (size_t i = 0; i < 200; i++)
        mirror_spot_set(leader, crowd[i * 10], (MirrorSpot){1.1f, 2.2f, 3.3f});
    ck_assert_uint_le(follow_by_patch(follower, leader), 4096);
}

TEST(too_little_room_gives_the_size_and_no_error)
{
    make_small_change(8);
    Patch patch = make_patch(follower, leader);
    for (size_t room = 0; room < patch.size; room++) {
        size_t size = 0;
        void *data = malloc(room + !room);
        ck_assert_int_eq(mirror_world_make_patch(follower, leader, data, room, &size), MRT_FULL);
        ck_assert_uint_eq(size, patch.size);
        free(data);
    }
    ck_assert(claim_error(MRT_OK));
    assert_refused(mirror_world_make_patch(follower, leader, patch.data, patch.size, NULL), MRT_INVALID);
    free(patch.data);
}

// Where values, links and elements lie follows from a world's history, and must not show.
TEST(equal_worlds_give_the_same_bytes)
{
    Random random = {5};
    for (int i = 0; i < 300; i++)
        change_something(leader, &random);
    MirrorWorld *loaded = create_world(5000);
    size_t size = mirror_world_save_size(leader);
    void *save = malloc(size);
    assert_ok(mirror_world_save_memory(leader, save, size));
    assert_ok(mirror_world_load_memory(loaded, save, size));
    Patch played = make_patch(follower, leader), other = make_patch(follower, loaded);
    ck_assert_uint_eq(played.size, other.size);
    ck_assert_mem_eq(played.data, other.data, played.size);
    free(save);
    free(played.data);
    free(other.data);
    mirror_world_destroy(loaded);
}
