#include "peer.h"

bool peer_open(Peer *peer, int player)
{
    *peer = (Peer){.player = player};
    for (int i = 0; i < HISTORY; i++) {
        peer->worlds[i] = tanks_world_create(NULL);
        if (!peer->worlds[i])
            return false;
    }
    battle_begin(peer_world(peer, 0));
    return true;
}

void peer_close(Peer *peer)
{
    for (int i = 0; i < HISTORY; i++)
        tanks_world_destroy(peer->worlds[i]);
}

void peer_receive(Peer *peer, Input theirs)
{
    int frame = peer->confirmed++;
    Input *guessed = &peer->inputs[frame % HISTORY][1 - peer->player];
    if (*guessed != theirs && frame < peer->replay_from)
        peer->replay_from = frame;
    *guessed = peer->guess = theirs;
}

static void play(Peer *peer, int frame)
{
    Input *inputs = peer->inputs[frame % HISTORY];
    if (frame >= peer->confirmed)
        inputs[1 - peer->player] = peer->guess;

    /* This copy is both the snapshot and, in a replay, the rollback. */
    TanksWorld *next = peer_world(peer, frame + 1);
    tanks_world_copy(next, peer_world(peer, frame));
    battle_step(next, inputs);
}

void peer_advance(Peer *peer, Input ours)
{
    int depth = peer->frame - peer->replay_from;
    peer->rollbacks += depth > 0;
    if (depth > peer->deepest_rollback)
        peer->deepest_rollback = depth;

    peer->inputs[peer->frame % HISTORY][peer->player] = ours;
    for (int frame = peer->replay_from; frame <= peer->frame; frame++)
        play(peer, frame);
    peer->replay_from = ++peer->frame;
}
