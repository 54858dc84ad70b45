/* Spawning from prefabs: one entity, many, and by name. */
#include "fixture.h"

#include <math.h>

FIXTURE(create_world, destroy_world);

#define ORC_IDS ARMY_ID_POS, ARMY_ID_HEALTH, ARMY_ID_HOSTILE, ARMY_ID_NAME

static bool is_named(MrtEntity e, const char *text)
{
    return strcmp(army_string_text(w, army_name_get(w, e)->text), text) == 0;
}

TEST(what_a_prefab_does_not_name_is_as_in_its_base_or_its_type)
{
    ArmyOrc orc = army_orc_default();
    ck_assert(orc.health.points == 50 && orc.health.armour == 1);
    ArmyCaptain captain = army_captain_default();
    ck_assert(captain.health.points == 50 && captain.health.armour == 3 && captain.banner.colour == 7);
    ck_assert_str_eq(army_string_text(w, captain.name.text), "captain");
    ck_assert_str_eq(captain.name.initials, "O");
    ArmyPorter porter = army_porter_default();
    ck_assert(porter.health.points == 50 && porter.count_.value == 3 && porter.cargo.weights[8] == 2.5);
    ArmyHerald herald = army_herald_default();
    ck_assert(herald.health.armour == 3 && herald.pose.scale.z == 1 && herald.flat.scale.y == 1);
}

TEST(a_spawn_has_the_types_and_values_of_its_prefab)
{
    ArmyOrc orc = army_orc_default();
    orc.pos.x = 4;
    MrtEntity given = army_orc_spawn(w, &orc), plain = army_orc_spawn(w, NULL);
    ck_assert(army_mask_same(army_mask_of(w, given), ARMY_MASK(ORC_IDS)));
    ck_assert(army_pos_get(w, given)->x == 4 && army_pos_get(w, plain)->x == 0);
    ck_assert(army_health_get(w, plain)->points == 50 && is_named(plain, "orc"));

    MrtEntity captain = army_captain_spawn(w, NULL);
    ck_assert(army_mask_same(army_mask_of(w, captain), ARMY_MASK(ORC_IDS, ARMY_ID_BANNER)));
    ck_assert(army_health_get(w, captain)->armour == 3 && is_named(captain, "captain"));
    ck_assert(army_mask_same(army_mask_of(w, army_sleeper_spawn(w, NULL)), ARMY_MASK(ARMY_ID_ASLEEP)));
    MrtEntity nothing = army_nothing_spawn(w, NULL);
    ck_assert(army_entity_alive(w, nothing) && army_mask_same(army_mask_of(w, nothing), ARMY_MASK_NONE));
}

TEST(a_prefab_shares_its_indexes_with_spawns_of_the_same_mask)
{
    // Enough to make the mask common, and to leave the first word, which every mask shares.
    assert_ok(army_orc_spawn_many(w, NULL, 70, NULL));
    MrtEntity by_mask, other = army_entity_create(w), first = army_orc_spawn(w, NULL);
    assert_ok(army_entity_spawn(w, ARMY_MASK(ORC_IDS), 1, &by_mask));
    ck_assert_uint_ne(first.index, other.index + 1);
    ck_assert_uint_eq(by_mask.index, first.index + 1);
}

// The holes make the claims neither whole words nor runs.
LOOP_TEST(many_at_once_are_the_same_as_one_at_a_time, 2)
{
    static ArmyPorter porters[1500];
    static MrtEntity many[COUNT_OF(porters)];
    assert_ok(army_porter_spawn_many(w, NULL, _i ? 300 : 0, many));
    for (size_t i = 0; _i && i < 300; i += 1 + i % 3)
        assert_ok(army_entity_destroy(w, many[i]));
    ArmyWorld *twin = army_world_create(NULL);
    assert_ok(army_world_copy(twin, w));
    for (int i = 0; i < (int)COUNT_OF(porters); i++) {
        porters[i] = army_porter_default();
        porters[i].pos.y = (float)i;
        porters[i].health.points = -i;
        porters[i].count_.value = (uint8_t)i;
        porters[i].cargo.weights[4] = i;
    }
    assert_ok(army_porter_spawn_many(w, porters, COUNT_OF(porters), many));
    for (size_t i = 0; i < COUNT_OF(porters); i++) {
        require(mrt_same(army_porter_spawn(twin, &porters[i]), many[i]));
        require(army_health_get(w, many[i])->points == -(int)i);
    }
    MrtDifference difference;
    ck_assert_msg(!army_world_differs(w, twin, &difference), "%s", difference.message);
    army_world_destroy(twin);
}

// So many that the pages are asked for ahead, twice, and right up to the end of each array.
TEST(a_large_spawn_fills_a_world_with_values_of_each_common_size)
{
    static ArmySizes rows[21000];
    static MrtEntity e[COUNT_OF(rows)];
    for (int i = 0; i < (int)COUNT_OF(rows); i++)
        rows[i] = (ArmySizes){.four = {i}, .twelve = {{i, 1, -i}}, .sixteen = {{-i, 2, 3, i}}};
    army_world_destroy(w);
    w = army_world_create(&(MrtWorldDesc){.capacity = COUNT_OF(rows)});
    assert_ok(army_sizes_spawn_many(w, rows, COUNT_OF(rows), e));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        require(e[i].index == i && army_four_get(w, e[i])->a == rows[i].four.a);
        require(memcmp(army_twelve_get(w, e[i]), &rows[i].twelve, sizeof(ArmyTwelve)) == 0);
        require(memcmp(army_sixteen_get(w, e[i]), &rows[i].sixteen, sizeof(ArmySixteen)) == 0);
    }
}

// The holes that these entities leave are in the reverse order of their indexes.
TEST(a_whole_word_may_have_scattered_slots)
{
    static ArmySizes rows[64];
    MrtEntity e[65];
    assert_ok(army_entity_spawn(w, ARMY_MASK_NONE, 65, e));
    for (int i = 65; i-- > 0;)
        army_four_add(w, e[i]);
    MrtEntity keeper = army_sleeper_spawn(w, NULL);
    army_four_add(w, keeper)->a = -1;
    for (int i = 0; i < 65; i++)
        assert_ok(army_entity_destroy(w, e[i]));
    for (int i = 0; i < 64; i++)
        rows[i].four.a = i;
    assert_ok(army_sizes_spawn_many(w, rows, 64, e));
    ck_assert(e[0].index == 0 && army_four_get(w, e[1]) < army_four_get(w, e[0]));
    for (int i = 0; i < 64; i++)
        require(army_four_get(w, e[i])->a == i);
    ck_assert_int_eq(army_four_get(w, keeper)->a, -1);
}

TEST(many_need_neither_values_nor_handles)
{
    assert_ok(army_orc_spawn_many(w, NULL, 200, NULL));
    assert_ok(army_orc_spawn_many(w, NULL, 0, NULL));
    ck_assert_uint_eq(army_hostile_count(w), 200);
    for (ArmyQuery it = army_query_begin(w, ARMY_MASK_NONE, ARMY_MASK_NONE); army_query_next(&it);)
        require(army_health_get(w, it.entity)->points == 50 && is_named(it.entity, "orc"));
}

TEST(tracked_values_count_as_changed)
{
    army_orc_spawn(w, NULL);
    MrtTick since = army_world_tick(w);
    army_orc_spawn(w, NULL);
    army_captain_spawn(w, NULL);
    assert_ok(army_orc_spawn_many(w, NULL, 70, NULL));
    ck_assert_uint_eq(army_renamed_count(w, since), 72);
}

TEST(a_loop_does_not_visit_what_it_spawns)
{
    assert_ok(army_orc_spawn_many(w, NULL, 3, NULL));
    int visits = 0;
    for (ArmyRenamed it = army_renamed_begin(w, 0); army_renamed_next(&it); visits++) {
        army_orc_spawn(w, NULL);
        assert_ok(army_orc_spawn_many(w, NULL, 2, NULL));
    }
    ck_assert_int_eq(visits, 3);
}

TEST(transforms_are_normalised_and_start_as_roots)
{
    ArmyHerald heralds[2] = {army_herald_default(), army_herald_default()};
    heralds[1].flat.degrees = -90;
    MrtEntity e[2];
    assert_ok(army_herald_spawn_many(w, heralds, 2, e));
    ck_assert(army_pose_local(w, e[0]).rotation.w == 1 && army_flat_local(w, e[1]).degrees == 270);
    ck_assert(army_pose_world_position(w, e[1]).z == 3);
    assert_ok(army_scene_set_parent(w, e[1], e[0]));
    ck_assert(army_pose_world_position(w, e[1]).z == 6);
}

TEST(a_prefab_is_found_by_its_name_or_its_former_name)
{
    const char *names[] = {"Captain", "Chief", "Herald", "Orc", "Porter"};
    const int armour[] = {3, 3, 3, 1, 1};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_int_eq(army_health_get(w, army_entity_spawn_prefab(w, names[i]))->armour, armour[i]);
    ck_assert(army_asleep_has(w, army_entity_spawn_prefab(w, "Sleeper")));
    assert_fails(mrt_is_null(army_entity_spawn_prefab(w, "Health")), MRT_INVALID);
    assert_said("\"Health\": no prefab has that name");
    assert_fails(mrt_is_null(army_entity_spawn_prefab(w, "Orc\n\033[0m")), MRT_INVALID);
    assert_said("\"Orc??[0m\"");
    assert_fails(mrt_is_null(army_entity_spawn_prefab(w, NULL)), MRT_INVALID);
}

/* ---- Hooks ---- */

static int voices;

static void check_final_values(ArmyWorld *world, MrtEntity e, ArmyVoice *voice, void *context)
{
    require(army_entity_count(world) == *(size_t *)context);
    require(army_flat_local(world, e).position.x == (float)voice->pitch && army_hostile_has(world, e));
    voices++;
}

TEST(added_hooks_see_the_final_values_of_all_the_entities)
{
    static ArmyHerald heralds[70];
    for (int i = 0; i < 70; i++) {
        heralds[i] = army_herald_default();
        heralds[i].flat.position.x = (float)(heralds[i].voice.pitch = i + 1);
    }
    size_t expected = 70;
    army_voice_set_hooks(w, (ArmyVoiceHooks){.added = check_final_values, .context = &expected});
    assert_ok(army_herald_spawn_many(w, heralds, 70, NULL));
    expected++;
    army_herald_spawn(w, &heralds[5]);
    ck_assert_int_eq(voices, 71);
}

static void replace_by_orc(ArmyWorld *world, MrtEntity e, ArmyVoice *voice, void *context)
{
    (void)voice, (void)context;
    require(army_entity_destroy(world, e) == MRT_OK && !mrt_is_null(army_orc_spawn(world, NULL)));
}

TEST(an_added_hook_may_spawn_and_destroy)
{
    army_voice_set_hooks(w, (ArmyVoiceHooks){.added = replace_by_orc});
    assert_ok(army_herald_spawn_many(w, NULL, 5, NULL));
    ck_assert(!army_entity_alive(w, army_herald_spawn(w, NULL)));
    ck_assert(army_entity_count(w) == 6 && army_voice_count(w) == 0);
}

/* ---- Failures ---- */

TEST(a_prefab_that_does_not_fit_changes_nothing)
{
    assert_ok(army_captain_spawn_many(w, NULL, 99, NULL));
    uint64_t before = army_world_hash(w);
    MrtEntity out[2] = {{7, 7}, {7, 7}};
    assert_refused(army_herald_spawn_many(w, NULL, 2, out), MRT_FULL);
    assert_said("Banner");
    assert_refused(army_orc_spawn_many(w, NULL, 4902, NULL), MRT_FULL);
    assert_refused(army_orc_spawn_many(w, NULL, SIZE_MAX, out), MRT_FULL);
    ck_assert(army_world_hash(w) == before && out[0].index == 7);

    army_captain_spawn(w, NULL);
    before = army_world_hash(w);
    assert_fails(mrt_is_null(army_herald_spawn(w, NULL)), MRT_FULL);
    assert_fails(mrt_is_null(army_entity_spawn_prefab(w, "Captain")), MRT_FULL);
    ck_assert(army_world_hash(w) == before);

    assert_ok(army_orc_spawn_many(w, NULL, 4900, NULL));
    before = army_world_hash(w);
    assert_fails(mrt_is_null(army_porter_spawn(w, NULL)), MRT_FULL);
    ck_assert(army_world_hash(w) == before);
}

TEST(one_invalid_transform_fails_the_whole_spawn)
{
    uint64_t before = army_world_hash(w);
    ArmyHerald heralds[3] = {army_herald_default(), army_herald_default(), army_herald_default()};
    heralds[2].flat.position.y = NAN;
    assert_refused(army_herald_spawn_many(w, heralds, 3, NULL), MRT_INVALID);
    assert_said("cannot spawn Herald: Flat in values[2]");
    heralds[0].pose.rotation.w = 0;
    assert_fails(mrt_is_null(army_herald_spawn(w, heralds)), MRT_INVALID);
    ck_assert(army_world_hash(w) == before);
}

static void spawn_in_parallel(const ArmyRenamedSpan *span, void *context)
{
    (void)span, (void)context;
    assert_fails(mrt_is_null(army_orc_spawn(w, NULL)), MRT_BUSY);
    assert_fails(mrt_is_null(army_herald_spawn(w, NULL)), MRT_BUSY);
    assert_refused(army_orc_spawn_many(w, NULL, 2, NULL), MRT_BUSY);
    voices++;
}

TEST(a_parallel_loop_cannot_spawn)
{
    army_orc_spawn(w, NULL);
    army_renamed_parallel(w, 0, spawn_in_parallel, NULL);
    ck_assert(voices == 1 && army_entity_count(w) == 1);
}
