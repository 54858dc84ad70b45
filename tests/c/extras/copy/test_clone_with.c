/* Cloning several trees in one call. */
#include "mixed_fixture.h"

FIXTURE(create_worlds, destroy_worlds);

static MixedWorld *destination(int round)
{
    assert_ok(mixed_entity_spawn(other, MIXED_MASK_NONE, 9, NULL));
    return round == 0 ? w : other;
}

static MrtEntity owner_of(const MixedWorld *world, MrtEntity e)
{
    return mixed_bag_get(world, e)->slots[0].owner;
}

LOOP_TEST(references_among_all_the_trees_are_remapped, 2)
{
    MixedWorld *dst = destination(_i);
    MrtEntity outsider = child_of(w, MRT_NULL), roots[] = {child_of(w, outsider), child_of(w, MRT_NULL)};
    MrtEntity leaf = child_of(w, roots[1]), clones[2];
    mixed_bag_add(w, roots[0])->slots[0].owner = leaf;
    mixed_bag_add(w, leaf)->slots[0].owner = roots[0];
    mixed_bag_add(w, roots[1])->slots[0].owner = outsider;
    assert_ok(mixed_follows_set_parent(w, roots[1], roots[0]));
    size_t before = mixed_entity_count(dst);

    assert_ok(
        mixed_entity_clone_with(dst, w, &(MrtCloneDesc){.roots = roots, .root_count = 2, .out = clones}));
    ck_assert_uint_eq(mixed_entity_count(dst), before + 3);
    MrtEntity new_leaf = mixed_scene_first_child(dst, clones[1]);
    ck_assert(mrt_same(owner_of(dst, clones[0]), new_leaf) && mrt_same(owner_of(dst, new_leaf), clones[0]));
    ck_assert(mrt_same(owner_of(dst, clones[1]), dst == w ? outsider : MRT_NULL));
    ck_assert(!mixed_scene_has_parent(dst, clones[0]));
    ck_assert(mrt_same(mixed_follows_parent(dst, clones[1]), clones[0]));
}

TEST(a_root_that_is_repeated_or_in_another_tree_is_cloned_once)
{
    MrtEntity top = child_of(w, MRT_NULL), child = child_of(w, top), list[] = {child, top, child};
    assert_ok(
        mixed_entity_clone_with(other, w, &(MrtCloneDesc){.roots = list, .root_count = 3, .out = list}));
    ck_assert(mixed_entity_count(other) == 2 && mrt_same(list[0], list[2]));
    ck_assert(mrt_same(mixed_scene_parent(other, list[0]), list[1]));
}

typedef struct Calls {
    MixedWorld *dst;
    int pairs, hooks;
} Calls;

static int by_mood(const MixedNote *a, const MixedNote *b, void *context)
{
    (void)context;
    return (int)a->mood - (int)b->mood;
}

static void adjust(MrtEntity source, MrtEntity clone, void *context)
{
    Calls *calls = context;
    MixedWorld *dst = calls->dst;
    require(calls->hooks == 0 && mixed_sound_count(dst) == (dst == w ? 4 : 2));
    require(mixed_sound_get(dst, clone)->volume == mixed_sound_get(w, source)->volume);
    mixed_sound_edit(dst, clone)->volume += 100;
    require(mixed_pose_set_local_position(dst, clone, (MrtVec2){1, 0}) == MRT_OK);
    require(mixed_frozen_add(dst, clone) == MRT_OK && mixed_string_intern(dst, "copy") != 0);
    // A sort needs working memory, as the clone does.
    require(mixed_note_sort(dst, by_mood, NULL) == MRT_OK);
    assert_fails(mrt_is_null(mixed_entity_clone(dst, w, source)), MRT_BUSY);
    assert_refused(mixed_world_clear(dst), MRT_BUSY);
    calls->pairs++;
}

static void count_hook(MixedWorld *world, MrtEntity e, MixedSound *sound, void *context)
{
    Calls *calls = context;
    require(calls->pairs == 2 && sound->volume > 100 && mixed_frozen_has(world, e));
    calls->hooks++;
}

LOOP_TEST(on_clone_is_told_of_each_pair_before_any_hook_and_may_change_it, 2)
{
    Calls calls = {destination(_i), 0, 0};
    MrtEntity top = child_of(w, MRT_NULL), child = child_of(w, top), clone;
    mixed_sound_add(w, top)->volume = 1;
    mixed_sound_add(w, child)->volume = 2;
    mixed_note_add(w, top);
    mixed_note_add(w, child);
    mixed_sound_set_hooks(calls.dst, (MixedSoundHooks){.added = count_hook, .context = &calls});
    MrtCloneDesc desc = {
        .roots = &top, .root_count = 1, .out = &clone, .on_clone = adjust, .context = &calls};
    assert_ok(mixed_entity_clone_with(calls.dst, w, &desc));
    ck_assert(calls.pairs == 2 && calls.hooks == 2);
    ck_assert(mixed_pose_world_position(calls.dst, mixed_scene_first_child(calls.dst, clone)).x == 2);
}

static void destroy_clone(MrtEntity source, MrtEntity clone, void *calls)
{
    (void)source;
    require(mixed_entity_destroy(other, clone) == MRT_OK);
    ++*(int *)calls;
}

TEST(a_destroy_in_on_clone_completes_when_the_clone_does)
{
    MrtEntity top = child_of(w, MRT_NULL);
    child_of(w, top);
    int calls = 0;
    MrtCloneDesc desc = {.roots = &top, .root_count = 1, .on_clone = destroy_clone, .context = &calls};
    assert_ok(mixed_entity_clone_with(other, w, &desc));
    ck_assert(calls == 2 && mixed_entity_count(other) == 0);
}

TEST(one_root_that_cannot_be_cloned_fails_them_all)
{
    MrtEntity roots[3], out[3] = {{7, 7}};
    assert_ok(mixed_entity_spawn(w, MIXED_MASK(MIXED_ID_SOUND), 3, roots));
    MrtCloneDesc desc = {.roots = roots, .root_count = 3, .out = out};
    uint64_t before = mixed_world_hash(w);
    assert_refused(mixed_entity_clone_with(w, w, &desc), MRT_FULL);
    roots[2].generation += 2;
    assert_refused(mixed_entity_clone_with(other, w, &desc), MRT_DEAD);
    assert_refused(mixed_entity_clone_with(w, w, &(MrtCloneDesc){.root_count = 1}), MRT_INVALID);
    assert_refused(mixed_entity_clone_with(w, w, NULL), MRT_INVALID);
    assert_ok(mixed_entity_clone_with(w, w, &(MrtCloneDesc){0}));
    ck_assert(mixed_world_hash(w) == before && mixed_entity_count(other) == 0 && out[0].index == 7);
}
