/* Two peers, the links between them, and a referee that compares every frame that both have confirmed. */
#ifndef ROLLBACK_MATCH_H
#define ROLLBACK_MATCH_H

#include "link.h"

typedef struct Match {
    Peer peers[PLAYERS];
    Link links[PLAYERS];      /* Each carries that player's inputs to the other. */
    int checked;              /* The latest frame that was compared, */
    uint64_t hashes[PLAYERS]; /* and each peer's hash of it. */
    bool desynced;            /* Whether those differ, */
    MrtDifference difference; /* and if so, where. */
} Match;

/* Returns false if there is no memory. Either way, close it afterwards. */
bool match_open(Match *match, int delay, int jitter);
void match_close(Match *match);

/* Plays one frame on both peers, unless they have desynced. */
void match_step(Match *match, const Input inputs[PLAYERS]);

/* Lets the second peer award itself a kill, to show what a desync looks like. */
void match_cheat(Match *match);

#endif
