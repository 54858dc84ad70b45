#include "match.h"

bool match_open(Match *match, int delay, int jitter)
{
    *match = (Match){0};
    for (int player = 0; player < PLAYERS; player++) {
        match->links[player] = (Link){.delay = delay, .jitter = jitter, .random = 77u + (uint32_t)player};
        if (!peer_open(&match->peers[player], player))
            return false;
    }
    return true;
}

void match_close(Match *match)
{
    for (int player = 0; player < PLAYERS; player++)
        peer_close(&match->peers[player]);
}

static void check_confirmed_frames(Match *match)
{
    const Peer *one = &match->peers[0], *two = &match->peers[1];
    while (!match->desynced && match->checked < one->confirmed && match->checked < two->confirmed) {
        match->checked++;
        const TanksWorld *ours = peer_snapshot(one, match->checked),
                         *theirs = peer_snapshot(two, match->checked);
        match->hashes[0] = tanks_world_hash(ours);
        match->hashes[1] = tanks_world_hash(theirs);
        match->desynced = match->hashes[0] != match->hashes[1];
        if (match->desynced)
            tanks_world_differs(ours, theirs, &match->difference);
    }
}

void match_step(Match *match, const Input inputs[PLAYERS])
{
    if (match->desynced)
        return;
    int now = match->peers[0].frame;
    for (int player = 0; player < PLAYERS; player++)
        link_send(&match->links[player], now, inputs[player]);

    for (int player = 0; player < PLAYERS; player++) {
        for (Input theirs; link_receive(&match->links[1 - player], now, &theirs);)
            peer_receive(&match->peers[player], theirs);
        peer_advance(&match->peers[player], inputs[player]);
    }
    check_confirmed_frames(match);
}

void match_cheat(Match *match)
{
    /* In every world that it may yet return to, or else a rollback would undo the cheat. */
    const Peer *peer = &match->peers[1];
    tanks_battle_edit(peer->world)->players[1].kills++;
    for (int frame = peer->confirmed; frame <= peer->frame; frame++)
        tanks_battle_edit(peer_snapshot(peer, frame))->players[1].kills++;
}
