/* Saves of before.ecs, loaded by after.ecs. */
#include <stdio.h>

#include "after.h"
#include "before.h"
#include "fixture.h"

static BeforeWorld *old;
static AfterWorld *now;
static MrtEntity hero, pet;
static char drops[2048];

static void set_up(void)
{
    old = before_world_create(&(MrtWorldDesc){.on_error = record_error});
    now = after_world_create(&(MrtWorldDesc){.on_error = record_error});
    hero = before_entity_create(old);
    pet = before_entity_create(old);
    drops[0] = '\0';
}

static void tear_down(void)
{
    ck_assert_pstr_eq(after_world_validate(now), NULL);
    before_world_destroy(old);
    after_world_destroy(now);
    ck_assert_msg(claim_error(MRT_OK), "Unclaimed: %s", errors.message);
}

FIXTURE(set_up, tear_down);

static void note_drop(const MrtDrop *drop, void *context)
{
    char start[256], *list = context;
    (void)snprintf(start, sizeof start, "%s%s%s: ", drop->type, *drop->field ? "." : "", drop->field);
    require(strncmp(drop->message, start, strlen(start)) == 0);
    (void)snprintf(list + strlen(list), sizeof drops - strlen(list), "%s\n", drop->message);
}

static MrtStatus upgrade_with(MrtLoadDesc desc)
{
    size_t size = before_world_save_size(old);
    void *data = malloc(size);
    assert_ok(before_world_save_memory(old, data, size));
    desc.data = data;
    desc.size = size;
    MrtStatus status = after_world_load_with(now, &desc);
    free(data);
    return status;
}

static MrtStatus upgrade(void)
{
    return upgrade_with((MrtLoadDesc){.on_drop = note_drop, .context = drops});
}

// A singleton always has a value, so every load drops this one.
#define CHEATS "Cheats: the type is gone\n"
#define FIELD_GONE ": the field is gone, or is no longer saved\n"

TEST(fields_follow_their_names)
{
    before_stats_set(old, hero, (BeforeStats){-300, 0.1f, 200, 1, 2, before_string_intern(old, "rookie")});
    before_stats_add(old, pet);
    before_options_edit(old)->volume = 0.5f;
    assert_ok(upgrade());
    const AfterAttributes *stats = after_attributes_get(now, hero);
    ck_assert(stats->health == -300 && stats->speed == (double)0.1f && stats->level == 200);
    ck_assert_int_eq(stats->cache, 4);
    ck_assert_uint_eq(stats->title, after_attributes_default().title);
    ck_assert_str_eq(after_string_text(now, stats->guild), "none");
    ck_assert_str_eq(after_string_text(now, after_attributes_get(now, pet)->title), "novice");
    ck_assert_str_eq(after_string_text(now, after_shiny_add(now, pet)->finish), "gloss");
    ck_assert(after_settings_get(now)->muted && after_settings_get(now)->volume == 0.5);
    ck_assert(after_weather_get(now)->wind == 2);
    ck_assert_str_eq(drops, "Attributes.cache" FIELD_GONE "Attributes.luck" FIELD_GONE CHEATS);
}

TEST(a_string_that_was_never_issued_stays_empty)
{
    before_stats_add(old, hero)->title = 2;
    assert_ok(upgrade());
    ck_assert_str_eq(after_string_text(now, after_attributes_get(now, hero)->title), "");
}

TEST(arrays_keep_what_still_has_a_place)
{
    before_bag_set(old, hero,
                   (BeforeBag){.items = {{BEFORE_KIND_POTION, 250, 1, "abc"}, {BEFORE_KIND_SHIELD, 2, 1, ""}},
                               .grid = {{1, 2, 3}, {4, 5, -6}},
                               .one = 7,
                               .many = {5, 6},
                               .name = "Zoé Li",
                               .motto = {'g', 'o', 'g', 'o'}});
    BeforeItem lost = {BEFORE_KIND_SCROLL, 1, 1, "ancient"};
    before_bag_set(old, pet, (BeforeBag){.items = {lost, lost}});
    assert_ok(upgrade());

    const AfterBag *bag = after_bag_get(now, hero);
    ck_assert(bag->items[0].kind == AFTER_SORT_ELIXIR && bag->items[1].kind == AFTER_SORT_SHIELD);
    ck_assert(bag->items[0].amount == 250 && bag->items[1].amount == 2 && bag->items[1].wear == 3);
    ck_assert_mem_eq(bag->grid, ((int64_t[3][2]){{1, 2}, {4, 5}, {-1, -2}}), sizeof bag->grid);
    ck_assert(bag->one[0] == 7 && bag->one[1] == 9 && bag->many == 5);
    ck_assert_str_eq(bag->items[0].note, "abc");
    ck_assert_str_eq(bag->name, "Zo");
    ck_assert_str_eq(bag->motto, "gogo");
    ck_assert_int_eq(after_bag_get(now, pet)->items[1].kind, AFTER_SORT_NOTHING);
    ck_assert_str_eq(drops,
                     "Bag.many: the array is shorter now\n"
                     "Bag.grid[]: the array is shorter now\n"
                     "Bag.items: the array is shorter now\n"
                     "Bag.items[].weight" FIELD_GONE "Bag.name: a text was cut to fit the shorter array\n"
                     "Bag.items[].kind: the value 'scroll' is gone, so the default takes its place\n"
                     "Bag.items[].note: a text was cut to fit the shorter array\n" CHEATS);
}

TEST(types_come_go_and_change_their_role)
{
    MrtEntity boss;
    assert_ok(before_entity_spawn(old, BEFORE_MASK(BEFORE_ID_BOSS, BEFORE_ID_CURSED), 1, &boss));
    before_legacy_add(old, hero);
    before_marker_add(old, pet);
    before_health_part_add(old, pet)->health.points = 12;
    before_script_insert(old, (BeforeScript){1});
    before_texture_insert(old, before_texture_default());
    BeforeTextureKey fur = before_texture_insert(old, (BeforeTexture){before_string_intern(old, "fur")});
    before_skin_set(old, pet, (BeforeSkin){fur, hero});
    assert_ok(upgrade());

    ck_assert_str_eq(drops, "Cursed: the type is gone\nLegacy: the type is gone\n"
                            "Marker.colour" FIELD_GONE CHEATS "Script: the type is gone\n");
    ck_assert(after_boss_get(now, boss)->phase == 1 && after_marker_has(now, pet));
    ck_assert_int_eq(after_health_get(now, pet)->health.points, 12);
    ck_assert(after_shiny_count(now) == 0 && after_font_count(now) == 0 && after_image_count(now) == 2);
    const AfterSkin *skin = after_skin_get(now, pet);
    ck_assert(mrt_same(skin->wearer, hero) && after_image_get(now, skin->texture)->width == 16);
    ck_assert_str_eq(after_string_text(now, after_image_get(now, skin->texture)->path), "fur");
    MrtEntity next;
    assert_ok(after_entity_spawn(now, AFTER_MASK(AFTER_ID_BOSS), 1, &next));
    ck_assert_uint_eq(next.index, boss.index + 1);
}

TEST(hierarchies_follow_their_names)
{
    before_tree_set_parent(old, pet, hero);
    before_squad_set_parent(old, hero, pet);
    before_follows_set_parent(old, hero, pet);
    before_follows_set_parent(old, pet, hero);
    before_pose_add(old, hero);
    before_pose_add(old, pet);
    before_pose_set_local(old, hero, (MrtTrs3){{1, 2, 3}, {0, 0, 1, 1}, {2, 2, 2}});
    before_pose_set_local(old, pet, (MrtTrs3){{1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
    assert_ok(upgrade());
    ck_assert(mrt_same(after_scene_parent(now, pet), hero) && mrt_same(after_follows_parent(now, hero), pet));
    ck_assert(!after_follows_has_parent(now, pet) && !after_layers_has_parent(now, pet));
    MrtDVec3 at = after_pose_world(now, pet).position;
    ck_assert_double_eq_tol(at.x, 1, 1e-12);
    ck_assert_double_eq_tol(at.y, 4, 1e-12);
    ck_assert_str_eq(drops, CHEATS "Follows: loops are refused now, so its suspended links are gone\n"
                                   "Squad: the hierarchy is gone\n");
}

static int upgraded_powers(int powers)
{
    before_gifts_add(old, hero)->powers = (BeforePower)powers;
    drops[0] = '\0';
    assert_ok(upgrade());
    return (int)after_gifts_get(now, hero)->powers;
}

TEST(each_flag_of_a_set_follows_its_name)
{
    ck_assert_int_eq(upgraded_powers(BEFORE_POWER_FLY | BEFORE_POWER_BURN),
                     AFTER_POWER_FLY | AFTER_POWER_BURN);
    ck_assert_str_eq(drops, CHEATS);
    ck_assert_int_eq(upgraded_powers(BEFORE_POWER_SWIM | BEFORE_POWER_DIG), AFTER_POWER_SWIM);
    ck_assert_str_eq(drops,
                     "Gifts.powers: the value 'dig' is gone, so it is cleared from sets of flags\n" CHEATS);
    // With a bit that had no name, it is no set of flags.
    ck_assert_int_eq(upgraded_powers(BEFORE_POWER_FLY | 64), BEFORE_POWER_FLY | 64);
    ck_assert_int_eq(upgraded_powers(-1), -1);
}

TEST(a_former_transform_tells_of_its_pins)
{
    before_anchor_add(old, hero);
    before_anchor_set_local(old, hero, (MrtTrs2){{3, 4}, 90, {1, 1}});
    assert_ok(upgrade());
    ck_assert_str_eq(drops, CHEATS);
    before_anchor_pin(old, hero);
    assert_ok(upgrade());
    ck_assert_str_eq(drops, CHEATS "Anchor: it is no longer a transform, so its pins are gone\n" CHEATS);
    ck_assert(after_anchor_get(now, hero)->position.y == 4 && after_anchor_get(now, hero)->degrees == 90);
}

TEST(a_smaller_capacity_takes_the_values_if_they_fit)
{
    MrtEntity third = before_entity_create(old);
    before_rare_set(old, hero, (BeforeRare){1});
    before_rare_set(old, pet, (BeforeRare){2});
    before_rare_set(old, third, (BeforeRare){3});
    assert_refused(upgrade(), MRT_FULL);
    assert_said("Rare needs a capacity of at least 3, and has 2");
    before_rare_remove(old, hero);
    assert_ok(upgrade());
    ck_assert(after_rare_get(now, pet)->value == 2 && after_rare_get(now, third)->value == 3);
    assert_fails(!after_rare_add(now, hero), MRT_FULL);
}

TEST(a_smaller_pool_must_hold_every_key_ever_issued)
{
    BeforeClipKey first = before_clip_insert(old, (BeforeClip){1});
    before_clip_insert(old, (BeforeClip){2});
    assert_ok(upgrade());
    before_clip_insert(old, (BeforeClip){3});
    before_clip_erase(old, first);
    assert_refused(upgrade(), MRT_FULL);
    assert_said("Clip needs a capacity of at least 3, and has 2");
    ck_assert_int_eq(after_clip_get(now, (AfterClipKey){first.index, first.generation})->length, 1);
}

TEST(narrowed_fields_keep_values_that_fit)
{
    before_narrowed_set(old, hero, (BeforeNarrowed){{-128, 127}, 5, -3, 0.1, 1, {0, 0}});
    assert_ok(upgrade());
    const AfterNarrowed *n = after_narrowed_get(now, hero);
    ck_assert(n->small[0] == -128 && n->small[1] == 127 && n->sign == 5 && n->whole == -3);
    ck_assert(n->single == 0.1f && n->flag);
}

static void assert_unconvertible(const char *cause)
{
    uint64_t hash = after_world_hash(now);
    assert_refused(upgrade(), MRT_INVALID);
    assert_said(cause);
    ck_assert_uint_eq(after_world_hash(now), hash);
    ck_assert_str_eq(drops, "");
}

TEST(a_value_that_cannot_be_converted_is_named)
{
    static const struct {
        BeforeNarrowed value;
        const char *cause;
    } cases[] = {
        {{.small = {0, 128}}, "Narrowed.small cannot hold the saved value 128"},
        {{.small = {-129}}, "Narrowed.small cannot hold the saved value -129"},
        {{.sign = -1}, "Narrowed.sign cannot hold the saved value -1"},
        {{.whole = 1.5f}, "Narrowed.whole cannot hold the saved value 1.5"},
        {{.single = 1e300}, "Narrowed.single cannot hold the saved value 1e+300"},
        {{.flag = 2}, "Narrowed.flag cannot hold the saved value 2"},
        {{.key = {0, 1}}, "Narrowed.key was saved as a key of Script, and is one of Font now"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        before_narrowed_set(old, hero, cases[i].value);
        assert_unconvertible(cases[i].cause);
    }
    before_narrowed_remove(old, hero);
    before_flattened_add(old, hero);
    assert_unconvertible("Flattened.value was saved as a struct, and is a floating number now");
    before_retyped_add(old, hero);
    assert_unconvertible("Retyped.value was saved as a string, and is an integer now");
}

TEST(a_load_can_refuse_to_drop_anything)
{
    uint64_t hash = after_world_hash(now);
    assert_refused(upgrade_with((MrtLoadDesc){.on_drop = note_drop, .context = drops, .refuse_drops = true}),
                   MRT_INVALID);
    assert_said("it would drop Cheats: the type is gone");
    ck_assert(after_world_hash(now) == hash && *drops == '\0');

    size_t size = after_world_save_size(now);
    void *data = malloc(size);
    assert_ok(after_world_save_memory(now, data, size));
    assert_ok(after_world_load_with(now, &(MrtLoadDesc){.data = data, .size = size, .refuse_drops = true}));
    free(data);
}
