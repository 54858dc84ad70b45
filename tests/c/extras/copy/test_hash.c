/* What the hash covers, and that the comparison agrees with it and names the place. */
#include "mixed_fixture.h"

FIXTURE(create_worlds, destroy_worlds);

static MrtEntity root, first, second;
static MixedMeshKey mesh;

static void make_twins(void)
{
    root = child_of(w, MRT_NULL);
    first = child_of(w, root);
    second = child_of(w, root);
    mixed_body_add(w, first);
    mixed_note_add(w, first);
    mixed_bag_add(w, second);
    mixed_bag_add(w, first);
    mesh = mixed_mesh_insert(w, (MixedMesh){3});
    assert_ok(mixed_world_copy(other, w));
}

// Expects this difference, and then makes the worlds equal again.
static MrtDifference assert_difference(const char *message)
{
    MrtDifference difference;
    ck_assert(mixed_world_differs(w, other, &difference) && mixed_world_differs(other, w, NULL));
    ck_assert_str_eq(difference.message, message);
    ck_assert_uint_ne(mixed_world_hash(w), mixed_world_hash(other));
    assert_ok(mixed_world_copy(other, w));
    return difference;
}

TEST(what_is_not_saved_is_not_hashed)
{
    make_twins();
    unsigned char *body = (unsigned char *)mixed_body_edit(other, first);
    ck_assert_uint_gt(sizeof(MixedBody), offsetof(MixedBody, solid) + 1);
    body[sizeof(MixedBody) - 1] ^= 0xff;
    mixed_bag_edit(other, first)->slots[1].cache = 99;
    mixed_note_edit(other, first)->user = other;
    mixed_note_edit(other, first)->split.rem = 4;
    mixed_pose_flush(other);
    mixed_world_tick(other);
    ck_assert_uint_eq(mixed_world_hash(w), mixed_world_hash(other));
    ck_assert(!mixed_world_differs(w, other, NULL));
}

TEST(the_first_entity_type_and_field_are_named)
{
    make_twins();
    mixed_bag_edit(other, second)->slots[0].count = 9;
    mixed_note_edit(other, first)->mood = MIXED_MOOD_ANGRY;
    mixed_bag_edit(other, first)->grid[0][0] = root;
    mixed_bag_edit(other, first)->slots[1].count = 2;
    MrtDifference difference = assert_difference("entity 1:1, Bag.slots[1].count: 1 against 2");
    assert_same(difference.entity, first);
    ck_assert_str_eq(difference.type, "Bag");
    ck_assert_str_eq(difference.field, "slots[1].count");

    mixed_bag_edit(other, first)->grid[1][0] = root;
    assert_difference("entity 1:1, Bag.grid[1][0]: null against entity 0:1");
    mixed_note_edit(other, first)->mood = MIXED_MOOD_ANGRY;
    assert_difference("entity 1:1, Note.mood: calm against angry");
    mixed_body_edit(other, first)->position.y = -0.0f;
    assert_difference("entity 1:1, Body.position.y: 0 against -0");
    mixed_pose_set_local_position(other, second, (MrtVec2){0.5f, 0});
    assert_difference("entity 2:1, Pose.position.x: 0 against 0.5");
    mixed_clock_edit(other)->frame = 1;
    ck_assert(mrt_is_null(assert_difference("Clock.frame: 0 against 1").entity));
    mixed_mesh_edit(other, mesh)->triangles = 4;
    assert_difference("Mesh.triangles: 3 against 4");
}

TEST(a_difference_quotes_text_as_one_line_of_utf8)
{
    make_twins();
    MrtString name = mixed_string_intern(w, "a\n\302\233\351é");
    mixed_bag_edit(w, first)->slots[0].name = 0;
    assert_ok(mixed_world_copy(other, w));
    mixed_bag_edit(other, first)->slots[0].name = name;
    assert_difference("entity 1:1, Bag.slots[0].name: \"\" against \"a\\n???é\"");
}

TEST(differences_of_structure_are_named)
{
    make_twins();
    mixed_entity_destroy(other, root);
    assert_difference("entity 0:1: it is alive in only one world");
    mixed_frozen_add(other, root);
    assert_difference("entity 0:1, Frozen: only the second world has it");
    mixed_pose_pin(other, first);
    assert_difference("entity 1:1, Pose: it is pinned in only one world");
    mixed_follows_set_parent(other, second, first);
    assert_difference("entity 2:1, Follows: its parent differs");
    mixed_scene_insert_before(other, second, first);
    assert_difference("entity 1:1, Scene: its next sibling differs");
    mixed_entity_destroy_later(other, first);
    assert_difference("entity 1:1: it awaits the sweep in only one world");
    mixed_mesh_erase(other, mesh);
    assert_difference("Mesh: a key is valid in only one world");
}

TEST(what_decides_the_future_is_hashed)
{
    const char *future = "the worlds hold the same, but will issue different handles or slots from now on";
    make_twins();
    mixed_entity_destroy(other, mixed_entity_create(other));
    assert_difference(future);
    mixed_string_intern(other, "unused");
    assert_difference("the worlds have interned different texts, or in another order");
    mixed_string_intern(w, "ours");
    mixed_string_intern(other, "theirs");
    assert_difference("the worlds have interned different texts, or in another order");
    mixed_world_tidy(other);
    assert_difference("Bag: its values are packed in another order");
    mixed_bag_remove(w, first);
    mixed_bag_remove(w, second);
    mixed_bag_remove(other, second);
    mixed_bag_remove(other, first);
    ck_assert_uint_eq(mixed_world_hash(w), mixed_world_hash(other)); // Each hole is kept for its own index.
    MrtEntity third = mixed_entity_create(w);
    mixed_world_copy(other, w);
    mixed_bag_add(other, third);
    mixed_bag_remove(other, third);
    assert_difference(future);
}

TEST(a_value_of_hundreds_of_padded_parts_is_hashed_and_saved_whole)
{
    MixedBoardKey key = mixed_board_insert(w, mixed_board_default());
    MixedSlot *cells = mixed_board_edit(w, key)->cells;
    for (uint8_t i = 0; i < 200; i++) {
        uint64_t before = mixed_world_hash(w);
        cells[i].count = (uint8_t)(i + 2);
        require(mixed_world_hash(w) != before);
    }
    static unsigned char save[16384];
    assert_ok(mixed_world_save_memory(w, save, sizeof save));
    assert_ok(mixed_world_load_memory(other, save, mixed_world_save_size(w)));
    for (int i = 0; i < 200; i++)
        require(mixed_board_get(other, key)->cells[i].count == i + 2);
}
