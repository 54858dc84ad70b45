/* What comes across beside what a load brings. */
#include "fixture.h"

FIXTURE(create_old, destroy_both);

static void do_nothing(void)
{
}

static OldSocket socket_of(int number)
{
    return (OldSocket){number, &things[number], do_nothing};
}

static void assert_socket(NextSocket socket, int number)
{
    ck_assert(socket.number == number && socket.device == &things[number]);
    ck_assert(socket.volts == 5 && !socket.on_plug);
}

TEST(pointers_and_transient_fields_stay_but_not_those_into_code)
{
    *old_body_add(old, e) = (OldBody){.mass = 2,
                                      .native = &things[1],
                                      .on_hit = do_nothing,
                                      .label = "mine",
                                      .buffer = &things[2],
                                      .born = {.tv_sec = 30},
                                      .texture = 40,
                                      .sockets = {{socket_of(0), socket_of(1)}, {socket_of(2), socket_of(3)}},
                                      .cache = {5, old_string_intern(old, "warm"), "mine"}};
    adopt();
    const NextBody *body = next_body_get(next, e);
    ck_assert(body->mass == 2 && body->native == &things[1] && body->buffer == &things[2]);
    ck_assert(body->born.tv_sec == 30 && body->texture == 40 && !body->on_hit);
    ck_assert_str_eq(body->label, "new label");
    for (int i = 0; i < 4; i++)
        assert_socket(body->sockets[i / 2][i % 2], i);
    ck_assert(!body->sockets[0][2].device && !body->sockets[1][2].device);
    ck_assert(body->cache.hits == 5 && body->cache.misses == 3);
    ck_assert_str_eq(next_string_text(next, body->cache.key), "warm");
    ck_assert_str_eq(body->cache.note, "new cache");
    ck_assert_str_eq(drops, "");
}

TEST(transient_fields_keep_their_meaning)
{
    OldMeshKey mesh = old_mesh_insert(old, (OldMesh){old_string_intern(old, "a.obj"), &things[3]});
    MrtString nickname = old_string_intern(old, "Al");
    old_notes_set(old, e, (OldNotes){1, nickname, OLD_MOOD_ANGRY, e, mesh, 3, 4, 5, 6});
    adopt();
    const NextNotes *notes = next_notes_get(next, e);
    ck_assert(notes->nickname != nickname);
    ck_assert_str_eq(next_string_text(next, notes->nickname), "Al");
    ck_assert_str_eq(next_string_text(next, notes->name), "old name");
    ck_assert(notes->mood == NEXT_MOOD_FURIOUS && mrt_same(notes->friend_of, e));
    ck_assert(next_mesh_get(next, notes->mesh)->buffer == &things[3]);
    ck_assert(notes->whole == 3 && notes->new_name == 4 && notes->now_saved == 5 &&
              notes->now_transient == 6);
    ck_assert_str_eq(drops, "");
}

LOOP_TEST(a_transient_enum_is_matched_as_in_a_load, 4)
{
    static const int cases[][3] = {
        {OLD_MOOD_CALM | OLD_MOOD_ANGRY, NEXT_MOOD_CALM | NEXT_MOOD_FURIOUS, false},
        {OLD_MOOD_CALM | OLD_MOOD_BORED, NEXT_MOOD_CALM, true},
        {OLD_MOOD_BORED, NEXT_MOOD_GLAD, true},
        {17, 17, false}};
    old_notes_add(old, e)->mood = (OldMood)cases[_i][0];
    adopt();
    ck_assert_int_eq(next_notes_get(next, e)->mood, cases[_i][1]);
    ck_assert_str_eq(drops, cases[_i][2] ? "Notes.mood: a value of its enum is gone\n" : "");
}

TEST(only_the_live_member_of_a_union_is_carried)
{
    MrtEntity other = old_entity_create(old);
    old_collider_set(old, e, (OldCollider){.shape = OLD_SHAPE_CIRCLE, .circle = &things[1]});
    old_collider_set(old, other, (OldCollider){.shape = OLD_SHAPE_BOX, .box = socket_of(2)});
    adopt();
    ck_assert(next_collider_get(next, e)->circle == &things[1]);
    assert_socket(next_collider_get(next, other)->box, 2);
}

TEST(singletons_lists_links_and_events_keep_their_pointers)
{
    MrtEntity other = old_entity_create(old);
    *old_engine_edit(old) = (OldEngine){60, &things[1]};
    assert_ok(old_joint_link(old, other, other));
    old_joint_set(old, e, other, (OldJoint){1, &things[2]});
    old_joint_set(old, other, e, (OldJoint){2, &things[3]});
    assert_ok(old_joint_unlink(old, other, other)); // So that the links get other numbers.
    for (int i = 0; i < 4; i++) {
        assert_ok(old_sockets_push(old, i % 2 ? e : other, socket_of(i)));
        assert_ok(old_hit_send(old, (OldHit){i, &things[i]}));
    }
    assert_ok(old_hit_drop(old, 1));
    adopt();
    ck_assert(next_engine_get(next)->frame == 60 && next_engine_get(next)->renderer == &things[1]);
    ck_assert(next_joint_get(next, e, other)->native == &things[2]);
    ck_assert(next_joint_get(next, other, e)->native == &things[3]);
    for (int i = 0; i < 4; i++)
        assert_socket(next_sockets_get(next, i % 2 ? e : other).values[i / 2], i);
    ck_assert_uint_eq(next_hit_count(next), 3);
    for (NextHitIter it = next_hit_begin(next); next_hit_next(&it);)
        ck_assert(it.value->source == &things[it.value->amount]);
}

TEST(transient_types_stay)
{
    MrtEntity child = old_entity_create(old);
    assert_ok(old_scene_set_parent(old, child, e));
    assert_ok(old_selected_add(old, e));
    old_sprite_set(old, e, (OldSprite){7, do_nothing, OLD_SHAPE_BOX, {.box = socket_of(4)}, {5, 6}, 2});
    assert_ok(old_trail_set(old, child, (const int[]){1, 2, 3}, 3));
    old_input_edit(old)->keys = 12;
    assert_ok(old_click_send(old, (OldClick){8}));
    assert_ok(old_ping_send(old));
    adopt();
    ck_assert(next_chosen_has_own(next, e) && next_chosen_has(next, child) &&
              !next_chosen_has_own(next, child));
    const NextSprite *sprite = next_sprite_get(next, e);
    ck_assert(sprite->layer == 7 && !sprite->draw && sprite->shape == NEXT_SHAPE_BOX);
    ck_assert(sprite->used == 2 && sprite->frames[1] == 6 && next_sprite_count(next) == 1);
    assert_socket(sprite->as.box, 4);
    ck_assert(next_trail_get(next, child).count == 3 && next_trail_get(next, child).values[2] == 3);
    ck_assert(next_input_get(next)->keys == 12 && next_ping_count(next) == 1);
    NextClickIter it = next_click_begin(next);
    ck_assert(next_click_next(&it) && it.value->x == 8 && it.value->y == 9 && !next_click_next(&it));
    ck_assert_str_eq(drops, "");
}

static int by_layer(const OldSprite *a, const OldSprite *b, void *context)
{
    (void)context;
    return a->layer - b->layer;
}

TEST(a_sorted_transient_type_keeps_its_order)
{
    for (int i = 0; i < 70; i++)
        old_sprite_add(old, old_entity_create(old))->layer = 70 - i;
    old_sprite_add(old, e);
    assert_ok(old_sprite_sort(old, by_layer, NULL));
    assert_ok(old_sprite_remove(old, e));
    adopt();
    NextSpritePack pack = next_sprite_pack(next);
    ck_assert_uint_eq(pack.count, 70);
    for (int i = 0; i < 70; i++)
        require(pack.values[i].layer == i + 1);
}

TEST(a_type_may_become_transient_or_saved)
{
    old_cached_add(old, e)->value = 1;
    old_stored_add(old, e)->value = 2;
    ck_assert(try_adopt(NULL, &(MrtLoadDesc){.refuse_drops = true}));
    ck_assert(next_cached_get(next, e)->value == 1 && next_stored_get(next, e)->value == 2);
}

TEST(whatever_cannot_come_across_is_reported)
{
    old_lossy_set(old, e, (OldLossy){1, {2, 3}, things, 4});
    old_body_add(old, e)->native = old_lossy_edit(old, e);
    assert_ok(old_knows_link(old, e, e));
    assert_ok(old_entity_spawn(old, OLD_MASK(OLD_ID_HOVERED, OLD_ID_PRESSED, OLD_ID_FORGOTTEN), 1, NULL));
    adopt();
    const NextLossy *lossy = next_lossy_get(next, e);
    ck_assert(lossy->narrow == 7 && lossy->few[0] == 0 && lossy->code == 0 &&
              !next_body_get(next, e)->native);
    ck_assert(next_hovered_count(next) == 1 && next_pressed_count(next) == 0);
    ck_assert_str_eq(drops, "Knows: the relation is gone\n"
                            "Pressed: some entities have another tag of its group\n"
                            "Lossy.narrow: the field has another type or size now\n"
                            "Lossy.few: the field has another type or size now\n"
                            "Lossy.code: it is a key, a count or a tag now, and was not saved\n"
                            "Lossy.gone: the field is gone\n"
                            "Body.native: it pointed into the old world\n"
                            "Forgotten: the type is gone, or is another kind of type now\n");
}

TEST(the_same_schema_gives_the_same_world)
{
    assert_ok(old_entity_destroy(old, old_entity_create(old)));
    old_notes_add(old, e)->nickname = old_string_intern(old, "Al");
    old_lossy_set(old, e, (OldLossy){1, {2, 3}, things, 4});
    assert_ok(old_forgotten_add(old, e));
    uint64_t hash = old_world_hash(old);
    old = old_world_adopt(old_world_base(old), NULL, &(MrtLoadDesc){.refuse_drops = true});
    ck_assert(old && !old_world_validate(old) && old_world_hash(old) == hash && old_forgotten_has(old, e));
    ck_assert(old_notes_get(old, e)->nickname == old_string_find(old, "Al"));
    ck_assert(old_lossy_get(old, e)->few[1] == 3 && old_lossy_get(old, e)->gone == things);
}
