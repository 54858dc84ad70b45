/* The example tank game: its rules, and two peers that must agree however late their inputs are. */
#include "autopilot.h"
#include "match.h"
#include "support.h"

#include <string.h>

/* A world that is played once, with no guesses and no copies. */
static TanksWorld *plain;

static void set_up(void)
{
    plain = tanks_world_create(&(MrtWorldDesc){.on_error = record_error});
    battle_begin(plain);
}

static void tear_down(void)
{
    ck_assert(claim_error(MRT_OK));
    ck_assert_ptr_null(tanks_world_validate(plain));
    tanks_world_destroy(plain);
}

FIXTURE(set_up, tear_down);

static void step_by_autopilot(Match *match, Input inputs[PLAYERS])
{
    for (int player = 0; player < PLAYERS; player++)
        inputs[player] = autopilot(match->peers[player].world, player);
    match_step(match, inputs);
}

/* Plays until that many frames are confirmed, and holds each against the plain world. Returns how often a
 * peer showed a world that later proved wrong. */
static int play_beside_plain(Match *match, int frames)
{
    Input inputs[PLAYERS];
    uint64_t truth[HISTORY] = {0};
    int wrong_worlds = 0;
    for (int frame = 1, compared = 0; compared < frames; frame++) {
        step_by_autopilot(match, inputs);
        require(!match->desynced && frame - match->checked < HISTORY);
        battle_step(plain, inputs);
        truth[frame % HISTORY] = tanks_world_hash(plain);
        wrong_worlds += tanks_world_hash(peer_snapshot(&match->peers[0], frame)) != truth[frame % HISTORY];

        while (compared < match->checked) {
            compared++;
            require(tanks_world_hash(peer_snapshot(&match->peers[0], compared)) == truth[compared % HISTORY]);
        }
    }
    return wrong_worlds;
}

TEST(ten_thousand_frames_agree_with_each_other_and_with_a_plain_run)
{
    Match match;
    ck_assert(match_open(&match, 3, 3));
    ck_assert_int_gt(play_beside_plain(&match, 10000), 1000);
    for (int player = 0; player < PLAYERS; player++) {
        ck_assert_int_gt(match.peers[player].rollbacks, 1000);
        ck_assert_int_eq(match.peers[player].deepest_rollback, 6);
        ck_assert_int_gt(tanks_battle_get(plain)->players[player].shots, 100);
        ck_assert_int_ge(tanks_battle_get(plain)->players[player].kills, 5);
    }
    match_close(&match);
}

TEST(the_slowest_link_agrees_too)
{
    Match match;
    ck_assert(match_open(&match, MAX_DELAY, MAX_JITTER));
    ck_assert_int_gt(play_beside_plain(&match, 200), 100);
    ck_assert_int_gt(match.peers[0].deepest_rollback, MAX_DELAY);
    match_close(&match);
}

TEST(an_instant_link_never_rolls_back)
{
    Match match;
    ck_assert(match_open(&match, 0, 0));
    ck_assert_int_eq(play_beside_plain(&match, 200), 0);
    ck_assert_int_eq(match.peers[0].rollbacks + match.peers[1].rollbacks, 0);
    match_close(&match);
}

TEST(a_desync_is_caught_at_once_and_named)
{
    Match match;
    ck_assert(match_open(&match, 6, 4));
    play_beside_plain(&match, 100);
    int confirmed = match.peers[1].confirmed;
    match_cheat(&match);
    for (int i = 0; i < 20; i++)
        step_by_autopilot(&match, (Input[PLAYERS]){0});

    ck_assert(match.desynced);
    ck_assert(match.checked == confirmed || match.checked == confirmed + 1);
    ck_assert_msg(strstr(match.difference.message, "Battle.players[1].kills"), "%s",
                  match.difference.message);
    match_close(&match);
}

static void hold(Input input, int frames)
{
    for (int i = 0; i < frames; i++)
        battle_step(plain, (Input[PLAYERS]){input, 0});
}

TEST(a_turret_rides_on_its_hull_and_a_wall_stops_both)
{
    hold(0, 1);
    MrtEntity hull = tanks_battle_get(plain)->players[0].tank, turret = tanks_tank_get(plain, hull)->turret;
    hold(INPUT_BACK, 100);
    float x = tanks_pose_world_position(plain, hull).x;
    ck_assert_float_eq_tol(x, 12 + TANK_RADIUS + 1, 1);
    ck_assert_float_eq_tol(tanks_pose_world_position(plain, turret).x, x - 3, 1e-4);

    hold(INPUT_RIGHT | INPUT_AIM_RIGHT, 10);
    ck_assert_float_eq(tanks_pose_world_degrees(plain, hull), 25);
    ck_assert_float_eq(tanks_pose_world_degrees(plain, turret), 25 + 35);
}

TEST(three_hits_destroy_a_whole_tank_and_a_new_one_comes)
{
    hold(0, 1);
    const TanksPlayer *players = tanks_battle_get(plain)->players;
    MrtEntity target = players[1].tank, muzzle = tanks_tank_get(plain, target)->muzzle;
    tanks_pose_set_local_position(plain, players[0].tank, (MrtVec2){60, 50});
    tanks_pose_set_local_position(plain, target, (MrtVec2){160, 50});

    hold(INPUT_FIRE, 80);
    ck_assert_int_eq(players[0].shots, 3);
    ck_assert_int_eq(players[0].kills, 1);
    ck_assert(!tanks_entity_alive(plain, target) && !tanks_entity_alive(plain, muzzle));
    ck_assert_int_eq(tanks_bullets_count(plain), 0);

    hold(0, 80);
    ck_assert_int_eq(tanks_tank_get(plain, players[1].tank)->armour, 3);
    ck_assert_int_eq(tanks_sparks_count(plain), 0);
}

TEST(more_hits_in_one_frame_than_a_tank_can_take_are_one_kill)
{
    hold(0, 1);
    const TanksPlayer *players = tanks_battle_get(plain)->players;
    TanksShot shot = {.pose = tanks_pose_world(plain, players[1].tank), .bullet = {.player = 0}};
    for (int i = 0; i < 5; i++)
        tanks_shot_spawn(plain, &shot);

    hold(0, 1);
    ck_assert_int_eq(players[0].kills, 1);
    ck_assert(tanks_entity_alive(plain, players[0].tank) && !tanks_entity_alive(plain, players[1].tank));
    ck_assert_uint_eq(tanks_bullets_count(plain), 0);
    ck_assert_uint_eq(tanks_hit_count(plain), 0);
}
