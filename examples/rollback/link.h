/* A pretend network, in one direction. Inputs arrive in order and none is lost, but each is late. */
#ifndef ROLLBACK_LINK_H
#define ROLLBACK_LINK_H

#include "peer.h"

enum { MAX_DELAY = 30, MAX_JITTER = 30 };
_Static_assert(MAX_DELAY + MAX_JITTER + 1 < HISTORY, "a peer must remember every frame that is in flight");

typedef struct Link {
    int delay, jitter; /* An input takes from `delay` to `delay + jitter` frames. */
    uint32_t random;
    int sent, received;
    struct Packet {
        Input input;
        int arrival;
    } packets[HISTORY];
} Link;

void link_send(Link *link, int now, Input input);

/* Returns the oldest input, if it has arrived. */
bool link_receive(Link *link, int now, Input *input);

#endif
