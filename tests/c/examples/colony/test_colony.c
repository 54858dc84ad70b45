/* The example colony, on a small map with short days and waves: its rules, and that it always replays. */
#include "game.h"
#include "history.h"
#include "support.h"

#include <mortise/threads.h>
#include <stdio.h>

enum { WAVE = 300 };

static ColonyWorld *w, *other;

static ColonyWorld *create(MrtThreadPool *pool)
{
    return colony_world_create(
        &(MrtWorldDesc){.tasks = mrt_thread_pool_tasks(pool), .on_error = record_error});
}

static void begin(ColonyWorld *world)
{
    ck_assert_pstr_eq(game_begin(world, ISLAND, 40, 0), NULL);
    colony_rules_edit(world)->wave_frames = WAVE;
    colony_rules_edit(world)->day_frames = 2 * WAVE;
}

static void set_up(void)
{
    w = create(NULL);
    other = create(NULL);
    begin(w);
}

static void tear_down(void)
{
    ck_assert_msg(claim_error(MRT_OK), "%s", errors.message);
    ck_assert_pstr_eq(colony_world_validate(w), NULL);
    colony_world_destroy(w);
    colony_world_destroy(other);
}

FIXTURE(set_up, tear_down);
TIMEOUT(60);

static void run_to(ColonyWorld *world, int frame)
{
    while (now(world) < frame)
        game_step(world);
}

static void assert_equal(const ColonyWorld *a, const ColonyWorld *b)
{
    MrtDifference difference;
    ck_assert_msg(!colony_world_differs(a, b, &difference), "%s", difference.message);
    ck_assert_uint_eq(colony_world_hash(a), colony_world_hash(b));
}

/* Each comparison begins in a battle, and goes on past a compaction and into the next wave. */
TEST(the_hash_is_the_same_on_four_threads_after_a_load_and_after_a_rewind)
{
    const int middle = WAVE - 95, end = WAVE + 40;
    History history;
    ck_assert(history_open(&history));
    run_to(w, middle);
    ck_assert(colony_targets_count(w) > 0 && colony_effects_count(w) > 0 && colony_trader_count(w) > 0);
    assert_ok(colony_world_save(w, "colony-test.sav"));
    while (now(w) < end) {
        history_record(&history, w);
        game_step(w);
    }

    ck_assert_pstr_eq(game_load(other, "colony-test.sav"), NULL);
    remove("colony-test.sav");
    ck_assert_int_eq(now(other), middle);
    run_to(other, end);
    assert_equal(w, other);

    ck_assert(history_rewind(&history, other, 100));
    ck_assert_int_eq(now(other), 240);
    ck_assert(history_rewind(&history, other, 100)); // The oldest copy is nearer than that.
    ck_assert_int_eq(now(other), 210);
    ck_assert(!history_rewind(&history, other, 100));
    run_to(other, end);
    assert_equal(w, other);
    history_forget(&history);
    ck_assert(!history_rewind(&history, other, 100));
    history_close(&history);

    MrtThreadPool *pool = mrt_thread_pool_create(4);
    ck_assert_ptr_nonnull(pool);
    ColonyWorld *threaded = create(pool);
    begin(threaded);
    run_to(threaded, end);
    assert_equal(w, threaded);
    colony_world_destroy(threaded);
    mrt_thread_pool_destroy(pool);
}

/* Frame 260 of a map 32 wide, saved when Health.full was named `most`, Rules had `band_size` in place of
 * `greed`, Good had a fifth value, and there was no Weapon.kills, Resource.load or Veteran. */
TEST(a_save_of_an_earlier_schema_loads_and_plays_on)
{
    assert_refused(colony_world_load_with(w, &(MrtLoadDesc){.path = EARLIER_SAVE, .refuse_drops = true}),
                   MRT_INVALID);
    ck_assert_ptr_nonnull(strstr(errors.message, "band_size"));

    ck_assert_pstr_eq(game_load(w, EARLIER_SAVE), NULL);
    ck_assert(now(w) == 260 && map_width(w) == 32 && colony_entity_count(w) == 1390);
    ck_assert(colony_rules_get(w)->greed == colony_rules_default().greed);
    MrtEntity brute = colony_name_find_by_text(w, "Brute");
    ck_assert(colony_health_get(w, brute)->full == 130 && colony_weapon_get(w, brute)->kills == 0);
    ck_assert_uint_gt(colony_targets_count(w), 0);
    run_to(w, 400);
    int kills = 0;
    for (ColonyFighters it = colony_fighters_begin(w); colony_fighters_next(&it);)
        kills += it.weapon->kills;
    ck_assert_int_gt(kills, 0);
}

TEST(a_typed_name_and_an_id_outlast_a_compaction)
{
    MrtEntity town = game_find(w, "Midvale"),
              ada = settle(w, colony_villager_spawn(w, NULL), town, place_of(w, town));
    char number[16];
    snprintf(number, sizeof number, "#%lu", (unsigned long)colony_id_get(w, ada)->number);
    ck_assert_pstr_eq(game_rename(w, ada, "Adèle"), NULL);
    ck_assert_pstr_eq(game_rename(w, ada, "Midvale"), "That name is taken");
    ck_assert(claim_error(MRT_TAKEN));
    ck_assert(game_rename(w, ada, "") && game_rename(w, ada, "#7") &&
              game_rename(w, ada, "Twenty-four bytes long.."));

    for (ColonyIdlers it = colony_idlers_begin(w); colony_idlers_next(&it);)
        if (colony_weapon_has(w, it.entity))
            colony_entity_destroy(w, it.entity); // So that the compaction has gaps to close.
    colony_clock_edit(w)->frame = WAVE - 1;
    game_step(w);
    ck_assert(!colony_entity_alive(w, ada) && colony_worker_has(w, game_find(w, "Adèle")));
    ck_assert(mrt_same(game_find(w, number), game_find(w, "Adèle")));
    const char *const absent[] = {"", "#", "#0", "#6x", "#4294967302", "Nowhere", "Brute", "Sea Raiders"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        ck_assert_msg(mrt_is_null(game_find(w, absent[i])), "%s", absent[i]);
}

TEST(a_town_sleeps_at_night_until_it_is_attacked)
{
    MrtEntity town = game_find(w, "Eastmere");
    colony_rules_edit(w)->wave_frames = colony_rules_edit(w)->day_frames = 100000;
    while (darkness(w, place_of(w, town).x) < 1)
        colony_clock_edit(w)->frame += 1000;
    run_to(w, now(w) + 20);
    MrtEntity sleeper = colony_realm_last_child(w, town);
    ck_assert(colony_asleep_has(w, sleeper) && !colony_asleep_has(w, game_find(w, "Gullhaven")));
    MrtVec2 bed = place_of(w, sleeper);
    run_to(w, now(w) + 20);
    ck_assert(colony_mover_has(w, sleeper) && distance(bed, place_of(w, sleeper)) == 0);

    MrtEntity band = colony_warband_spawn(w, NULL);
    colony_realm_set_parent(w, band, colony_hordes_first(w));
    colony_errand_link(w, band, town);
    recruit(w, band, bed);
    run_to(w, now(w) + 60);
    ck_assert(!colony_asleep_has(w, town));
}

TEST(only_enemies_are_targeted_and_a_dead_one_is_let_go)
{
    run_to(w, 150);
    MrtEntity fighter = MRT_NULL;
    for (ColonyFighters it = colony_fighters_begin(w); colony_fighters_next(&it);) {
        MrtEntity target = colony_targets_target(w, it.entity);
        if (!mrt_is_null(target)) {
            require(colony_war_has(w, faction_of(w, it.entity), faction_of(w, target)));
            fighter = it.entity;
        }
    }
    MrtEntity victim = colony_targets_target(w, fighter);
    colony_hit_send(w, (ColonyHit){victim, fighter, 1000, COLONY_STATUS_BURNING});
    for (int i = 0; i < 2; i++)
        game_step(w);
    ck_assert(!colony_entity_alive(w, victim) && !mrt_same(colony_targets_target(w, fighter), victim));
}

TEST(a_caravan_follows_the_road_and_its_town_is_paid)
{
    colony_rules_edit(w)->wave_frames = 100000;
    MrtEntity caravan = MRT_NULL;
    while (mrt_is_null(caravan) && now(w) < 100) {
        game_step(w);
        caravan = colony_query_first(w, COLONY_MASK(COLONY_ID_TRADER), COLONY_MASK_NONE);
    }
    MrtEntity home = colony_trader_get(w, caravan)->home, market = colony_errand_target(w, caravan);
    ColonyPathView path = colony_path_get(w, caravan);
    ck_assert(path.count > 5 && distance(path.values[0], place_of(w, market)) == 0);
    for (size_t i = 0; i < path.count; i++)
        ck_assert_int_eq(tile_at(w, path.values[i])->ground, COLONY_GROUND_ROAD);

    int gold = 0;
    while (colony_entity_alive(w, caravan) && now(w) < 500) {
        gold = amount_of(w, home, COLONY_GOOD_GOLD);
        game_step(w);
    }
    ck_assert_int_ge(amount_of(w, home, COLONY_GOOD_GOLD), gold + 10);
}

TEST(it_plays_on_with_what_the_inspector_spawns_outside_any_faction)
{
    MrtWorld *base = colony_world_base(w);
    for (int i = 0; mrt_world_prefab(base, i); i++)
        ck_assert(!mrt_is_null(mrt_entity_spawn_prefab(base, mrt_world_prefab(base, i)->name)));
    MrtEntity stray = colony_villager_spawn(w, NULL);
    run_to(w, 30);
    ck_assert(distance(place_of(w, stray), (MrtVec2){0, 0}) > 0);
}
