/* One player's machine. It never waits for the other player's input: it guesses, and when a guess proves
 * wrong it goes back to that frame's world and plays the frames since then again.
 *
 *     ... ---- confirmed ------------------------ frame
 *     both inputs known | the other's is a guess |
 */
#ifndef ROLLBACK_PEER_H
#define ROLLBACK_PEER_H

#include "battle.h"

/* How many frames a peer remembers. The other's input must come within fewer. */
enum { HISTORY = 64 };

typedef struct Peer {
    int player;
    int frame;       /* How many frames it has played. */
    int confirmed;   /* For how many it has the other's input. */
    int replay_from; /* The first frame that was played with a wrong guess, or else `frame`. */
    Input guess;     /* The other's latest input: most of the time, buttons stay as they are. */

    TanksWorld *world;              /* The one that is played and drawn. */
    TanksWorld *snapshots[HISTORY]; /* At n % HISTORY, the world after n frames, */
    Input inputs[HISTORY][PLAYERS]; /* and the inputs that lead on from it. */

    int rollbacks, deepest_rollback;
} Peer;

/* Returns false if there is no memory. Either way, close it afterwards. */
bool peer_open(Peer *peer, int player);
void peer_close(Peer *peer);

/* Takes the other's inputs in order, each no sooner than just before its frame is played. */
void peer_receive(Peer *peer, Input theirs);

/* Replays what was guessed wrong, and plays one new frame. All snapshots up to `confirmed` are then final. */
void peer_advance(Peer *peer, Input ours);

static inline TanksWorld *peer_snapshot(const Peer *peer, int frame)
{
    return peer->snapshots[frame % HISTORY];
}

#endif
