#include "peer.h"

bool peer_open(Peer *peer, int player)
{
    *peer = (Peer){.player = player, .world = tanks_world_create(NULL)};
    for (int i = 0; i < HISTORY; i++) {
        peer->snapshots[i] = tanks_world_create(NULL);
        if (!peer->world || !peer->snapshots[i])
            return false;
    }
    battle_begin(peer->world);
    tanks_world_copy(peer_snapshot(peer, 0), peer->world);
    return true;
}

void peer_close(Peer *peer)
{
    tanks_world_destroy(peer->world);
    for (int i = 0; i < HISTORY; i++)
        tanks_world_destroy(peer->snapshots[i]);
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

    battle_step(peer->world, inputs);
    tanks_world_copy(peer_snapshot(peer, frame + 1), peer->world);
}

void peer_advance(Peer *peer, Input ours)
{
    int depth = peer->frame - peer->replay_from;
    if (depth > 0) {
        /* Unlike a copy, this marks only what differs, so whatever watches the world redoes only that. */
        tanks_world_sync(peer->world, peer_snapshot(peer, peer->replay_from));
        peer->rollbacks++;
    }
    if (depth > peer->deepest_rollback)
        peer->deepest_rollback = depth;

    peer->inputs[peer->frame % HISTORY][peer->player] = ours;
    for (int frame = peer->replay_from; frame <= peer->frame; frame++)
        play(peer, frame);
    peer->replay_from = ++peer->frame;
}
