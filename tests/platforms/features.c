/* Prefabs, lists, relations, indexes, events and tags. */
#include "scene.h"

enum { GUESTS = 400 };

static MrtEntity invite(PortWorld *w, int number)
{
    static const char *const towns[] = {"Bern", "Gen\xc3\xa8ve", "Sion"};
    PortGuest guest = port_guest_default();
    guest.badge.number = -1 - number;
    mrt_text_copy(guest.badge.town, sizeof guest.badge.town, towns[number % 3]);
    MrtEntity e = port_guest_spawn(w, &guest);
    for (int step = 0; step < number % 9; step++) {
        PortSlot slot = {(short)-step, port_string_intern(w, towns[step % 3])};
        SUCCEED(port_route_push(w, e, slot));
    }
    return e;
}

static void greet(const PortGuestsSpan *span, void *w)
{
    for (size_t i = 0; i < span->count; i++) {
        PortGreeting greeting = {port_guests_span_entity(span, i), (long double)span->badge[i].number};
        port_greeting_send_by((PortWorld *)w, greeting.from, greeting);
    }
}

void play_features(PortWorld *w)
{
    static MrtEntity guests[GUESTS];
    for (int i = 0; i < GUESTS; i++)
        guests[i] = invite(w, i);
    for (int i = 0; i < GUESTS; i++) {
        for (int other = 1; other <= 3; other++) {
            PortKnows knows = {(size_t)(i + other)};
            REQUIRE(port_knows_set(w, guests[i], guests[(i * other + 7) % GUESTS], knows));
        }
        SUCCEED(port_spouse_link(w, guests[i], guests[i * 31 % GUESTS]));
        SUCCEED(port_team_set_parent(w, guests[i], i % 10 != 0 ? guests[i - 1] : MRT_NULL));
        if (i % 4 != 0)
            SUCCEED(port_seated_add(w, guests[i]));
        if (i % 26 == 0)
            SUCCEED(port_away_add(w, guests[i]));
    }
    for (int i = 5; i < GUESTS; i += 13)
        SUCCEED(port_entity_destroy(w, guests[i]));
    port_guests_parallel(w, greet, w);
    REQUIRE(port_greeting_count(w) == port_guests_count(w) && port_greeting_count(w) > GUESTS / 2);
    REQUIRE(mrt_same(port_badge_find_by_number(w, -3), guests[2]));
}
