#include "link.h"

void link_send(Link *link, int now, Input input)
{
    int arrival = now + link->delay + next_random(&link->random, link->jitter + 1);
    link->packets[link->sent++ % HISTORY] = (struct Packet){input, arrival};
}

bool link_receive(Link *link, int now, Input *input)
{
    const struct Packet *oldest = &link->packets[link->received % HISTORY];
    if (link->received == link->sent || oldest->arrival > now)
        return false;
    *input = oldest->input;
    link->received++;
    return true;
}
