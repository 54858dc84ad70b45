/* What random changes do not show: refusals, the limits on hooks, and loops that are open. */
#include <stdlib.h>

#include "fixture.h"
#include "mixed.h"

FIXTURE(create_worlds, destroy_worlds);

// Each test that uses this runs once for a sync and once for a patch.
static void follow(int by_patch)
{
    if (by_patch)
        follow_by_patch(follower, leader);
    else
        assert_ok(mirror_world_sync(follower, leader));
}

static void try_every_change(MirrorWorld *w, MrtEntity e, MirrorBody *body, void *calls)
{
    ++*(int *)calls;
    ck_assert(mirror_world_restoring(w) && !mirror_world_validate(w));
    body->cache = HOOKED_CACHE;
    assert_refused(mirror_entity_destroy(w, e), MRT_BUSY);
    assert_said("the hooks of a sync or a patch may only write unsaved fields");
    assert_refused(mirror_entity_destroy_later(w, e), MRT_BUSY);
    assert_refused(mirror_body_remove(w, e), MRT_BUSY);
    assert_refused(mirror_hit_send(w, (MirrorHit){0}), MRT_BUSY);
    assert_said("only write unsaved fields");
    mirror_hit_send_by(w, e, (MirrorHit){0});
    ck_assert(claim_error(MRT_BUSY));
    assert_refused(mirror_hit_clear(w), MRT_BUSY);
    assert_refused(mirror_likes_link(w, e, e), MRT_BUSY);
    assert_refused(mirror_path_push(w, e, (MirrorSlot){0}), MRT_BUSY);
    assert_refused(mirror_tree_set_parent(w, e, MRT_NULL), MRT_BUSY);
    assert_refused(mirror_world_sync(w, leader), MRT_BUSY);
    assert_refused(mirror_world_apply_patch(w, "", 0), MRT_BUSY);
    assert_refused(mirror_world_make_patch(leader, w, NULL, 0, &(size_t){0}), MRT_BUSY);
    assert_fails(!mirror_plain_set(w, e, (MirrorPlain){9}), MRT_BUSY);
    assert_fails(mrt_is_null(mirror_entity_create(w)), MRT_BUSY);
    assert_fails(mirror_string_intern(w, "new") == 0, MRT_BUSY);
}

LOOP_TEST(hooks_see_a_sound_world_and_cannot_change_its_state, 2)
{
    MrtEntity e = mirror_crowd_spawn(leader, NULL);
    mirror_body_add(leader, e);
    mirror_hit_send(leader, (MirrorHit){0});
    follow(_i);
    int calls = 0;
    mirror_body_set_hooks(follower, (MirrorBodyHooks){try_every_change, try_every_change, &calls});
    mirror_body_edit(leader, e)->value++;
    follow(_i);
    ck_assert_int_eq(calls, 2);
    ck_assert_int_eq(mirror_body_get(follower, e)->cache, HOOKED_CACHE);
    require_equal(follower, leader);
    mirror_body_set_hooks(follower, (MirrorBodyHooks){0});
}

static void note_restoring(MirrorWorld *w, MrtEntity e, void *count)
{
    (void)e;
    *(int *)count += mirror_world_restoring(w);
}

TEST(a_load_is_restoring_too_and_play_is_not)
{
    int count = 0;
    mirror_lit_set_hooks(follower, (MirrorLitHooks){note_restoring, note_restoring, &count});
    mirror_lit_add(follower, mirror_entity_create(follower));
    ck_assert_int_eq(count, 0);
    size_t size = mirror_world_save_size(follower);
    void *save = malloc(size);
    assert_ok(mirror_world_save_memory(follower, save, size));
    assert_ok(mirror_world_load_memory(follower, save, size));
    free(save);
    ck_assert_int_eq(count, 2);
    mirror_world_clear(follower);
    ck_assert_int_eq(count, 2);
}

LOOP_TEST(open_loops_end, 2)
{
    mirror_crowd_spawn_many(leader, NULL, 3, NULL);
    for (int i = 0; i < 3; i++) {
        mirror_hit_send(leader, (MirrorHit){0});
        mirror_sound_send(follower, (MirrorSound){0});
    }
    follow(_i);
    MirrorQuery entities = mirror_query_begin(follower, MIRROR_MASK_NONE, MIRROR_MASK_NONE);
    MirrorHitIter hits = mirror_hit_begin(follower);
    MirrorSoundIter sounds = mirror_sound_begin(follower);
    ck_assert(mirror_query_next(&entities) && mirror_hit_next(&hits) && mirror_sound_next(&sounds));
    follow(_i);
    ck_assert(!mirror_query_next(&entities) && !mirror_hit_next(&hits) && !mirror_sound_next(&sounds));
}

LOOP_TEST(a_string_with_the_same_number_and_another_text_has_changed, 2)
{
    MrtEntity e[2];
    for (int world = 0; world < 2; world++) {
        MirrorWorld *w = world ? leader : follower;
        mirror_crowd_spawn_many(w, NULL, 2, e);
        mirror_name_set(w, e[0], (MirrorName){mirror_string_intern(w, world ? "Ann" : "Bob")});
        mirror_name_set(w, e[1], (MirrorName){mirror_string_intern(w, "Eve")});
    }
    MrtTick since = mirror_world_tick(follower);
    follow(_i);
    ck_assert(mirror_name_changed(follower, e[0], since) && !mirror_name_changed(follower, e[1], since));
    ck_assert_str_eq(mirror_string_text(follower, mirror_name_get(follower, e[0])->value), "Ann");
}

LOOP_TEST(an_unsaved_string_keeps_its_text_or_becomes_empty, 2)
{
    MrtEntity e = mirror_entity_create(leader);
    mirror_note_add(leader, e);
    mirror_calls_link(leader, e, e);
    follow(_i);
    MrtString both = mirror_string_intern(follower, "both"), own = mirror_string_intern(follower, "own");
    mirror_note_edit(follower, e)->words = (MirrorWords){{own, both}};
    mirror_notes_push(follower, e, both);
    mirror_prompt_edit(follower)->text = mirror_calls_edit(follower, e, e)->nickname = both;
    mirror_said_send(follower, (MirrorSaid){both});
    mirror_string_intern(leader, "first");
    both = mirror_string_intern(leader, "both");
    follow(_i);
    ck_assert_uint_eq(mirror_note_get(follower, e)->words.both[0], 0);
    ck_assert_uint_eq(mirror_note_get(follower, e)->words.both[1], both);
    ck_assert_uint_eq(mirror_notes_get(follower, e).values[0], both);
    ck_assert_uint_eq(mirror_prompt_get(follower)->text, both);
    ck_assert_uint_eq(mirror_calls_get(follower, e, e)->nickname, both);
    ck_assert_uint_eq(*(const MrtString *)mirror_world_get_event(follower, MIRROR_EVENT_SAID, 0), both);
}

LOOP_TEST(a_pointer_in_a_union_stays_and_never_comes_from_the_source, 2)
{
    MrtEntity e = mirror_entity_create(leader);
    mirror_bag_set(leader, e, (MirrorBag){.kind = MIRROR_KIND_SLOT, .slot = {5, 5}});
    follow(_i);
    mirror_bag_set(leader, e, (MirrorBag){.kind = MIRROR_KIND_ADDRESS, .address = leader});
    follow(_i);
    ck_assert_ptr_null(mirror_bag_get(follower, e)->address);
    mirror_bag_edit(follower, e)->address = follower;
    mirror_bag_edit(leader, e)->used = 1;
    follow(_i);
    ck_assert_ptr_eq(mirror_bag_get(follower, e)->address, follower);
}

LOOP_TEST(what_becomes_live_inside_a_struct_gets_default_unsaved_fields, 2)
{
    MirrorItemKey item = mirror_item_insert(leader, (MirrorItem){0});
    mirror_coat_edit(follower)->pocket = (MirrorPocket){.slots = {{1, 100}, {2, 200}}, .used = 1};
    mirror_coat_edit(leader)->pocket = (MirrorPocket){.slots = {{3, 300}, {4, 400}}, .used = 2, .item = item};
    follow(_i);
    const MirrorPocket *pocket = &mirror_coat_get(follower)->pocket;
    ck_assert_int_eq(pocket->slots[0].cache, 100);
    ck_assert_int_eq(pocket->slots[1].cache, DEFAULT_CACHE);
    ck_assert(mirror_item_same(pocket->item, item));
}

LOOP_TEST(floats_keep_every_bit, 2)
{
    static const uint32_t bits[3] = {0x80000000u, 0x7fa00001u, 0xffc12345u};
    MrtEntity e = mirror_crowd_spawn(leader, NULL);
    follow(_i);
    memcpy(mirror_spot_edit(leader, e), bits, sizeof bits);
    follow(_i);
    ck_assert_mem_eq(mirror_spot_get(follower, e), bits, sizeof bits);
}

LOOP_TEST(links_keep_their_unsaved_fields_when_they_get_new_numbers, 2)
{
    MrtEntity e[40];
    mirror_crowd_spawn_many(leader, NULL, COUNT_OF(e), e);
    for (size_t i = 0; i < COUNT_OF(e); i++)
        mirror_likes_link(leader, e[0], e[i]);
    follow(_i);
    mirror_likes_edit(follower, e[0], e[38])->cache = 38;
    for (size_t i = 0; i < 38; i++)
        mirror_likes_unlink(leader, e[0], e[i]);
    follow(_i);
    ck_assert_int_eq(mirror_likes_get(follower, e[0], e[38])->cache, 38);
    ck_assert_int_eq(mirror_likes_get(follower, e[0], e[39])->cache, DEFAULT_CACHE);
}

LOOP_TEST(transient_values_survive_a_world_that_shrinks, 2)
{
    static MrtEntity e[2500];
    mirror_crowd_spawn_many(follower, NULL, COUNT_OF(e), e);
    for (size_t i = COUNT_OF(e); i-- > 0;)
        mirror_scratch_set(follower, e[i], (MirrorScratch){(int32_t)i, 0});
    mirror_crowd_spawn_many(leader, NULL, 100, NULL);
    follow(_i);
    require_equal(follower, leader);
    ck_assert_uint_eq(mirror_scratch_count(follower), 100);
    ck_assert_int_eq(mirror_scratch_get(follower, e[99])->value, 99);
}

TEST(a_world_that_is_too_small_is_refused_and_unchanged)
{
    MirrorWorld *small = create_world(10);
    uint64_t hash = mirror_world_hash(small);
    mirror_crowd_spawn_many(leader, NULL, 11, NULL);
    assert_refused(mirror_world_sync(small, leader), MRT_FULL);
    assert_said("cannot sync a world: the world needs a capacity of 11, and has 10");
    Patch patch = make_patch(small, leader);
    assert_refused(mirror_world_apply_patch(small, patch.data, patch.size), MRT_FULL);
    assert_said("the world needs a capacity of at least 11, and has 10");
    ck_assert_uint_eq(mirror_world_hash(small), hash);
    free(patch.data);
    mirror_world_destroy(small);
}

TEST(a_world_may_be_synced_to_itself_but_not_to_another_schema)
{
    MixedWorld *mixed = mixed_world_create(NULL);
    MrtWorld *base = mirror_world_base(leader);
    mirror_crowd_spawn(leader, NULL);
    assert_ok(mrt_world_sync(base, base));
    assert_refused(mrt_world_sync(base, mixed_world_base(mixed)), MRT_MISMATCH);
    assert_refused(mrt_world_make_patch(base, mixed_world_base(mixed), NULL, 0, &(size_t){0}), MRT_MISMATCH);
    ck_assert_uint_eq(mirror_entity_count(leader), 1);
    mixed_world_destroy(mixed);
}

TEST(the_calls_without_a_schema_do_the_same)
{
    Random random = {3};
    for (int i = 0; i < 400; i++)
        change_something(leader, &random);
    MrtWorld *from = mirror_world_base(follower), *to = mirror_world_base(leader);
    Patch typed = make_patch(follower, leader), untyped = {malloc(typed.size), 0};
    assert_ok(mrt_world_make_patch(from, to, untyped.data, typed.size, &untyped.size));
    ck_assert_mem_eq(untyped.data, typed.data, typed.size);
    assert_ok(mrt_world_apply_patch(from, untyped.data, untyped.size));
    require_equal(follower, leader);
    for (int i = 0; i < 400; i++)
        change_something(leader, &random);
    assert_ok(mrt_world_sync(from, to));
    require_equal(follower, leader);
    ck_assert(!mrt_world_restoring(from));
    free(typed.data);
    free(untyped.data);
}
