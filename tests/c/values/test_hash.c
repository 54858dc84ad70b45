/* What the hash covers, and that the comparison agrees with it and names the place. */
#include "fixture.h"

static MrtEntity root, first, second;
static KitMeshKey mesh;

static void make_twins(void)
{
    root = child_of(w, MRT_NULL);
    first = child_of(w, root);
    second = child_of(w, root);
    kit_body_add(w, first);
    kit_note_add(w, first);
    kit_bag_add(w, second);
    kit_bag_add(w, first);
    mesh = kit_mesh_insert(w, (KitMesh){3});
    assert_ok(kit_world_copy(other, w));
}

// Expects this difference, and then makes the worlds equal again.
static MrtDifference assert_difference(const char *message)
{
    MrtDifference difference;
    ck_assert(kit_world_differs(w, other, &difference) && kit_world_differs(other, w, NULL));
    ck_assert_str_eq(difference.message, message);
    ck_assert_uint_ne(kit_world_hash(w), kit_world_hash(other));
    assert_ok(kit_world_copy(other, w));
    return difference;
}

START_TEST(what_is_not_saved_is_not_hashed)
{
    make_twins();
    unsigned char *body = (unsigned char *)kit_body_edit(other, first);
    ck_assert_uint_gt(sizeof(KitBody), offsetof(KitBody, solid) + 1);
    body[sizeof(KitBody) - 1] ^= 0xff;
    kit_bag_edit(other, first)->slots[1].cache = 99;
    kit_note_edit(other, first)->user = other;
    kit_note_edit(other, first)->split.rem = 4;
    kit_pose_flush(other);
    kit_world_tick(other);
    ck_assert_uint_eq(kit_world_hash(w), kit_world_hash(other));
    ck_assert(!kit_world_differs(w, other, NULL));
}
END_TEST

START_TEST(the_first_entity_type_and_field_are_named)
{
    make_twins();
    kit_bag_edit(other, second)->slots[0].count = 9;
    kit_note_edit(other, first)->mood = KIT_MOOD_ANGRY;
    kit_bag_edit(other, first)->grid[0][0] = root;
    kit_bag_edit(other, first)->slots[1].count = 2;
    MrtDifference difference = assert_difference("entity 1:1, Bag.slots[1].count: 1 against 2");
    assert_same(difference.entity, first);
    ck_assert_str_eq(difference.type, "Bag");
    ck_assert_str_eq(difference.field, "slots[1].count");

    kit_bag_edit(other, first)->grid[1][0] = root;
    assert_difference("entity 1:1, Bag.grid[1][0]: null against entity 0:1");
    kit_note_edit(other, first)->mood = KIT_MOOD_ANGRY;
    assert_difference("entity 1:1, Note.mood: calm against angry");
    kit_body_edit(other, first)->position.y = -0.0f;
    assert_difference("entity 1:1, Body.position.y: 0 against -0");
    kit_pose_set_local_position(other, second, (MrtVec2){0.5f, 0});
    assert_difference("entity 2:1, Pose.position.x: 0 against 0.5");
    kit_clock_edit(other)->frame = 1;
    ck_assert(mrt_is_null(assert_difference("Clock.frame: 0 against 1").entity));
    kit_mesh_edit(other, mesh)->triangles = 4;
    assert_difference("Mesh.triangles: 3 against 4");
}
END_TEST

START_TEST(differences_of_structure_are_named)
{
    make_twins();
    kit_entity_destroy(other, root);
    assert_difference("entity 0:1: it is alive in only one world");
    kit_frozen_add(other, root);
    assert_difference("entity 0:1, Frozen: only the second world has it");
    kit_pose_pin(other, first);
    assert_difference("entity 1:1, Pose: it is pinned in only one world");
    kit_follows_set_parent(other, second, first);
    assert_difference("entity 2:1, Follows: its parent differs");
    kit_scene_insert_before(other, second, first);
    assert_difference("entity 1:1, Scene: its next sibling differs");
    kit_entity_destroy_later(other, first);
    assert_difference("entity 1:1: it awaits the sweep in only one world");
    kit_mesh_erase(other, mesh);
    assert_difference("Mesh: a key is valid in only one world");
}
END_TEST

START_TEST(what_decides_the_future_is_hashed)
{
    const char *future = "the worlds hold the same, but will issue different handles or slots from now on";
    make_twins();
    kit_entity_destroy(other, kit_entity_create(other));
    assert_difference(future);
    kit_string_intern(other, "unused");
    assert_difference("the worlds have interned different texts, or in another order");
    kit_string_intern(w, "ours");
    kit_string_intern(other, "theirs");
    assert_difference("the worlds have interned different texts, or in another order");
    kit_world_tidy(other);
    assert_difference("Bag: its values are packed in another order");
    kit_bag_remove(w, first);
    kit_bag_remove(w, second);
    kit_bag_remove(other, second);
    kit_bag_remove(other, first);
    assert_difference(future);
}
END_TEST

START_TEST(a_value_of_hundreds_of_padded_parts_is_hashed_and_saved_whole)
{
    KitBoardKey key = kit_board_insert(w, kit_board_default());
    KitSlot *cells = kit_board_edit(w, key)->cells;
    for (uint8_t i = 0; i < 200; i++) {
        uint64_t before = kit_world_hash(w);
        cells[i].count = (uint8_t)(i + 2);
        require(kit_world_hash(w) != before);
    }
    static unsigned char save[16384];
    assert_ok(kit_world_save_memory(w, save, sizeof save));
    assert_ok(kit_world_load_memory(other, save, kit_world_save_size(w)));
    for (int i = 0; i < 200; i++)
        require(kit_board_get(other, key)->cells[i].count == i + 2);
}
END_TEST

TCase *hash_tests(void)
{
    return kit_case("hash", TESTS(a_value_of_hundreds_of_padded_parts_is_hashed_and_saved_whole,
                                  what_is_not_saved_is_not_hashed, the_first_entity_type_and_field_are_named,
                                  differences_of_structure_are_named, what_decides_the_future_is_hashed));
}
